// `?:` on vectors, as before HLSL 2021, takes each lane that is not zero as true.
// RUN: %S/Inputs/check %s %t -T cs_6_0 -HV 2018
// BUFFER t0 StructuredBuffer stride=4 int32: 1
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0 0
// EXPECT u0 uint32: 0 1

#include "Inputs/same.hlsli"

[numthreads(1, 1, 1)]
void main() {
  int3 lanes = int3(-1, 0, 2) * one;
  SAME(lanes > 0 ? lanes : 7, int3(7, 7, 2));
  SAME(lanes ? lanes : 7, int3(-1, 7, 2));
  DONE;
}
