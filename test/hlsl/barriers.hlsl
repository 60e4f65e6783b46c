// No access to group-shared memory crosses a barrier, or touches more than it names.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer stride=4 int32: 1
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0 0
// EXPECT u0 uint32: 0 64

#include "Inputs/same.hlsli"

static groupshared uint slots[64];
groupshared uint4x4 grid;

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex) {
  slots[id] = id;
  GroupMemoryBarrierWithGroupSync();
  uint before = slots[63 - id];
  AllMemoryBarrierWithGroupSync();
  slots[id] = 2 * id;
  GroupMemoryBarrier();
  DeviceMemoryBarrier();
  AllMemoryBarrier();
  GroupMemoryBarrierWithGroupSync();
  SAME(uint2(before, slots[63 - id]), uint2(1, 2) * (63 - id));

  if (id < 12)
    grid[id / 4][id % 4] = id;
  else if (id == 12)
    grid[3] = uint4(12, 13, 14, 15);
  GroupMemoryBarrierWithGroupSync();
  SAME(grid[id / 16], id / 16 * 4 + uint4(0, 1, 2, 3));
  DONE;
}
