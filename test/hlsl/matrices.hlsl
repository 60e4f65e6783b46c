// Matrix functions, and the operators and casts that clang gets wrong.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer stride=4 int32: 1
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0 0
// EXPECT u0 uint32: 0 1

#include "Inputs/same.hlsli"

float2 twice(float2 v) { return v + v; }
void corner(float4x4 m, out float2 xy) { xy = m[3].xy; }
void flip(inout bool b, out bool2 was, inout bool2x2 m) { was = b; b = !b; m[0][1] = b; }

[numthreads(1, 1, 1)]
void main() {
  float2x2 a = float2x2(1, 2, 3, 4) * one, b = {5, 6, 7, 8};
  float2x3 wide = float2x3(1, 2, 3, 4, 5, 6) * one;
  float4x4 big = float4x4(2, 0, 1, 3, 1, 4, 0, 2, 5, 1, 3, 0, 7, 6, 8, 9) * one;

  float2x2 each = a * b;
  SAME(float4(each[0], each[1]), float4(5, 12, 21, 32));
  each *= a;
  SAME(each[1], float2(63, 128));
  float2x3 product = mul(a, wide);
  SAME(product[0], float3(9, 12, 15));
  SAME(product[1], float3(19, 26, 33));
  SAME(mul(wide, float3(1, 0, -1)), float2(-2, -2));
  SAME(mul(float2(1, 2), wide), float3(9, 12, 15));
  SAME(mul(2, wide)[1], float3(8, 10, 12));
  SAME(mul(wide[0], wide[1]), 32);
  SAME(transpose(wide)[2], float2(3, 6));
  SAME(float3(determinant(a), determinant((float3x3)big), determinant(big)), float3(-2, 5, 309));

  SAME(max(wide, 3)[0], float3(3, 3, 3));
  NEAR(sqrt(wide)[1][0], 2);
  SAME(asuint(a)[0][1], 0x40000000);

  float2x3 top = (float2x3)big;
  SAME(top[0], float3(2, 0, 1));
  SAME(top[1], float3(1, 4, 0));
  float3x4 most = (float3x4)big;
  SAME(most[2], float4(5, 1, 3, 0));
  float2x2 left = (float2x2)wide;
  SAME(left[1], float2(4, 5));

  // A scalar of another type fills a matrix.
  float2x2 zeros = 0, ones = 1, twos = (float2x2)2, sum = a + (float2x2)-1, halves = 0.5h * one;
  int2x2 threes = 3u, fours = (int2x2)4.5;
  SAME(float4(zeros[1][1], ones[1][1], twos[1][1], sum[1][1]), float4(0, 1, 2, 3));
  SAME(float3(halves[0][1], threes[0][1], fours[0][1]), float3(0.5, 3, 4));
  struct Posed { float2x2 turn; int count; } posed = (Posed)5;
  SAME(float2(posed.turn[1][1], posed.count), 5);

  bool2x2 flags = bool2x2(one, 0, 0, one), copy = flags;
  HOLDS(any(copy) && !all(copy) && copy[1][1] && !copy[0][1]);
  SAME(int2(!copy[0][0], !copy[1].x), int2(0, 1));
  if (!copy[1][1]) HOLDS(false);
  struct Pair { bool first, second; } held = {copy[1].y, copy[1].x};
  bool last = copy[0].y;
  last = copy[1].y;
  SAME(int3(held.first, held.second, last), int3(1, 0, 1));
  copy[0] = bool2(false, true);
  bool lit = !one;
  bool2 was;
  bool2x2 marks = flags;
  flip(lit, was, marks);
  SAME(float4(lit, was, marks[0][1]), float4(1, 0, 0, 1));
  SAME((int2)marks[1], int2(0, 1));
  SAME((int2)or(copy, flags)[0], int2(1, 1));

  // Swizzles of a constant row.
  float3 position = big[3].xyz;
  SAME(position, float3(7, 6, 8));
  SAME(twice(big[2].zx) * big[0].x + big[1].xy, float2(13, 24));
  SAME(int2((int)(big * -1.0)[2][0], (int)big[one].y) + (int)big[3].z, int2(3, 12));
  SAME(big[3].y * position - big[0].x, float3(40, 34, 46));
  SAME(big[3].w + position / big[0].x, float3(12.5, 12, 13));
  SAME(float4(big[0].x, big[1].x, big[2].x, 8), float4(2, 1, 5, 8));
  SAME(float4(position.z, big[1].x + 2, -big[3].y, 1), float4(8, 3, -6, 1));
  SAME(float4(9, a[1].y, position.x, a[0].y), float4(9, 4, 7, 2));
  SAME(int3(wide[1].y, position.yz), int3(5, 6, 8));
  SAME(float2(big[3].w, big[2].z), float2(9, 3));
  SAME((big[3].y + 1).xxx, float3(7, 7, 7));
  SAME(float4(big[3].x, (big[0] + big[1]).y, 2, big[2].y), float4(7, 4, 2, 1));
  SAME(float4((big[0] + big[1]).y, big[3].x, 2, 3), float4(4, 7, 2, 3));
  SAME((a * big[0].x)[1], float2(6, 8));
  SAME((-big[0].w * big)[1], float4(-3, -12, 0, -6));
  SAME((wide + (a[1].x + 1) - a[0].y)[1], float3(6, 7, 8));
  SAME((big / big[0].x)[1], float4(0.5, 2, 0, 1));
  uint2x2 order = uint2x2(0, 2, 1, 3) * one;
  float list[3] = {4, 5, 6};
  list[order[1].x] = list[order[0].y % 3] + position[order[0].y];
  float3 moved = position;
  moved[order[1].x] = big[order[1].y][order[0].y];
  SAME(float2(list[1], moved.y), float2(14, 8));
  switch (order[0].y) { case 2: break; default: HOLDS(false); }
  float2x2 picked = {position.y, big[1].y, big[0].w, 1};
  SAME(float4(picked[0], picked[1]), float4(6, 4, 3, 1));
  float2 pair = 0, other;
  pair.x = big[3].w;
  corner(big, other);
  SAME(float4(pair, other), float4(9, 0, 7, 6));
  big[1].wy = other;
  big[0].z = other.x;
  SAME(big[0], float4(2, 0, 7, 3));
  SAME(big[1], float4(1, 6, 0, 7));
  SAME(big[2], float4(5, 1, 3, 0));
  big[2].xy = big[3].wz;
  SAME(big[2], float4(9, 8, 3, 0));
  SAME(big[0], float4(2, 0, 7, 3));
  DONE;
}
