// To test the lowest bit of a lane, LLVM's optimiser loads the vector as packed bits.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer stride=4 int32: 1
// BUFFER t1 StructuredBuffer stride=16 uint32: 2 2 2 2 4 7 8 6
// BUFFER t2 Buffer channels=2 uint32: 2 2 6 9
// BUFFER b0 ConstantBuffer uint32: 2 4 5 8
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0 0
// EXPECT u0 uint32: 0 1

#include "Inputs/same.hlsli"

StructuredBuffer<uint4> Quads : register(t1);
Buffer<uint2> Pairs : register(t2);
cbuffer Constants : register(b0) { uint4 flags; };

[numthreads(1, 1, 1)]
void main() {
  uint4 quad = Quads[(uint)one];
  uint2 pair = Pairs[(uint)one];
  uint4 copy = flags;
  SAME((quad.y & 1) * 5 + one, 6);
  SAME((pair.y & 1) * 5 + one, 6);
  SAME((copy.z & 1) * 5 + one, 6);
  DONE;
}
