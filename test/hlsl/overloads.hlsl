// Mixed arguments take the widest element type and the shortest vector.
// RUN: %S/Inputs/check %s %t -T cs_6_2 -enable-16bit-types -DT=1 -DN=2 -DA=3
// BUFFER t0 StructuredBuffer stride=4 int32: 1
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0 0
// EXPECT u0 uint32: 0 1

#include "Inputs/same.hlsli"

struct Span { float from, to; };
float length(Span span) { return span.to - span.from; }

// Here these are all of 16 bits, and still four overloads.
int which(half) { return 1; }
int which(min16float) { return 2; }
int which(int16_t) { return 3; }
int which(min16int) { return 4; }

[numthreads(1, 1, 1)]
void main() {
  SAME(max(-one, 1u), 0xffffffffu);
  SAME(max(-one, 1), 1);
  SAME(min(one, 0.5), 0.5);
  SAME(max(int2(one, 5), float3(1.5, 2, 9)), float2(1.5, 5));
  SAME(clamp(uint3(0, 5, 9) * one, 1, 6), uint3(1, 5, 6));
  SAME(abs(int2(-3, 4) * one), int2(3, 4));
  SAME(abs(0xfffffff0u * one), 0xfffffff0u);
  SAME(sign(uint2(0, 0x80000000u) * one), int2(0, 1));
  NEAR(sqrt(4 * one), 2);
  SAME(dot(int3(1, -2, 3) * one, int3(4, 5, 6)), 12);

  int64_t big = (int64_t)one << 40;
  SAME(max(-big, big), big);
  SAME(min((uint64_t)-big, (uint64_t)big), (uint64_t)big);
  SAME(mad(big, 3, -big), big * 2);
  double close = 1 + 1e-12l * one;
  HOLDS(max(close, 1.0l) > 1.0l);
  HOLDS(fma(close, close, -1.0l) > 1e-12l);
  SAME(saturate(-close), 0.0l);

  half2 small = half2(0.25, 4) * (half)one;
  SAME(sizeof(sqrt(small)), 4);
  SAME(sqrt(small), half2(0.5, 2));
  SAME(max(int16_t2(-3, 3) * (int16_t)one, (int16_t)1), int16_t2(1, 3));
  SAME(asuint16(small), uint16_t2(0x3400, 0x4400));

  min16float least = small.x;
  min16int few = one;
  SAME(int4(which(small.x), which(least), which(least * 2), which(least + small.y)), int4(1, 2, 2, 1));
  SAME(int3(which((int16_t)few), which(few), sizeof(least)), int3(3, 4, 2));

  bool3 mixed = int3(0, 1, 2) * one;
  HOLDS(any(mixed) && !all(mixed) && all(mixed.yz) && !any(0.0 * one));
  SAME(select(mixed, 1.5, int3(7, 8, 9)), float3(7, 1.5, 1.5));
  SAME((int3)and(mixed, bool3(true, false, true)), int3(0, 0, 1));
  SAME((int3)or(mixed, false), int3(0, 1, 1));

  float3 ramp = float3(1, 2, 3) * one;
  SAME((ramp > 1.5) * ramp, float3(0, 2, 3));
  SAME(dot(ramp > 1.5, 1), 2);

  Span span = {1, 4 * one};
  SAME(length(span), 3);
  DONE;
}
