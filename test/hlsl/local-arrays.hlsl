// Clang copies an array of three-lane vectors as if they had four, over what follows it.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer stride=4 int32: 1
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0 0
// EXPECT u0 uint32: 0 1

#include "Inputs/same.hlsli"

[numthreads(1, 1, 1)]
void main() {
  float3 rows[2][2] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  float3 pair[2] = {one.xxx, 2 * one.xxx};
  rows[one - 1] = pair;
  SAME(rows[0][one], float3(2, 2, 2));
  SAME(rows[one][0], float3(7, 8, 9));
  const float3 table[2] = {1, 2, 3, 4, 5, 6};
  SAME(table[one].y, 5);
  DONE;
}
