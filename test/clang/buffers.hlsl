// RUN: %clang-hlsl -T cs_6_6 -O3 %s -Fo %t.fast.dxil && %root/scripts/lavapipe %s %t.fast.dxil
// RUN: %clang-hlsl -T cs_6_0 -Od %s -Fo %t.plain.dxil && %root/scripts/lavapipe %s %t.plain.dxil

// A vector is aligned as its lanes are, so an item takes 16 bytes. `spare` takes no register.
// BUFFER b0 ConstantBuffer float32: 2 0 0 0   10 20 30 0
// BUFFER t0 StructuredBuffer stride=16 float32: 1 2 3 4   5 6 7 8
// BUFFER u0 RWStructuredBuffer stride=16 count=8 float32: 0
// EXPECT u0 float32: 5 14 26 38   1 22 34 46
#include "types.hlsli"

struct Item {
  float weight;
  float3 place;
};

cbuffer Settings {
  float scale;
  float3 shifts[1];
};
RWBuffer<float> spare;
StructuredBuffer<Item> items;
RWStructuredBuffer<Item> results;
groupshared float weights[2];

void move(inout Item item) { item.place = item.place * scale + shifts[0]; }

[numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Item item = items[id.x];
  weights[id.x] = item.weight;
  __builtin_hlsl_group_memory_barrier_with_group_sync();
  move(item);
  item.weight = weights[1 - id.x];
  results[id.x] = item;
}
