// Bit casts, bit counts, packed data, and the values that fast math must not lose.
// RUN: %S/Inputs/check %s %t -T cs_6_6
// BUFFER t0 StructuredBuffer stride=4 int32: 1
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0 0
// EXPECT u0 uint32: 0 1

#include "Inputs/same.hlsli"

float least(float a, float b) { return a < b ? a : b; }

[numthreads(1, 1, 1)]
void main() {
  uint4 words = uint4(0, 1, 0x12000, 0x80000000) * one;
  SAME(countbits(words), uint4(0, 1, 2, 1));
  SAME(firstbitlow(words), uint4(~0u, 0, 13, 31));
  SAME(firstbithigh(words), uint4(~0u, 0, 16, 31));
  SAME(firstbithigh(int3(-1, -256, 5) * one), uint3(~0u, 7, 2));
  SAME(firstbithigh((uint64_t)one << 40), 40);
  SAME(reversebits(words), uint4(0, 0x80000000, 0x48000, 1));
  SAME(asuint(1.0 * one), 0x3f800000);
  SAME(asint(-2.0 * one), (int)0xc0000000);
  SAME(f32tof16(float2(1, -2) * one), uint2(0x3c00, 0xc000));
  SAME(f16tof32(0x3800 * one), 0.5);

  uint low, high;
  asuint(asdouble(5u * one, 0x40000000u), low, high);
  SAME(uint2(low, high), uint2(5, 0x40000000));
  SAME(AddUint64(uint4(~0u, 1, 2, 3) * one, uint4(2, 1, 1, 1)), uint4(1, 3, 3, 4));

  uint packed = 0x80ff0201 * one;
  SAME(unpack_u8u32(packed), uint4(1, 2, 255, 128));
  SAME(unpack_s8s32(packed), int4(1, 2, -1, -128));
  SAME((uint)pack_s8(int4(1, 0x102, -1, -128) * one), packed);
  SAME((uint)pack_clamp_s8(int4(1, 2, -1, -999) * one), packed);
  SAME((uint)pack_clamp_u8(int4(-1, 2, 999, 128) * one), packed - 1);
  SAME(dot4add_i8packed(packed, 0x01010101, 1000), 874);
  SAME(dot4add_u8packed(packed, 0x01010101, 1000), 1386);
  SAME(msad4(0x0a00b2c3 * one, uint2(0xd7b0c372, 0x4f57c2a3), uint4(1, 2, 3, 4)), uint4(304, 157, 243, 116));
  SAME(D3DCOLORtoUBYTE4(float4(0, 0.5, 1, 1) * one), int4(255, 127, 0, 255));

  float3 odd = asfloat(uint3(0x7f800000, 0x7fc00000, 0x3f800000) * one);
  SAME((int3)isinf(odd), int3(1, 0, 0));
  SAME((int3)isnan(odd), int3(0, 1, 0));
  SAME((int3)isfinite(odd), int3(0, 0, 1));
  SAME(least(asfloat(0x7f800000), 3 * one), 3);
  HOLDS(asfloat(0x7f800000) * 2 > one && isnan(asfloat(0x7fc00000) + one));
  DONE;
}
