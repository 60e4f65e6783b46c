// Structs in group-shared memory are copied whole, have methods, and take DXC's space.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER u0 RWStructuredBuffer stride=16 float32: 1 2 3 4   5 6 7 8
// EXPECT u0 float32: 5 6 7 16   0 0 0 6

struct Body {
  float3 position;
  float mass;
  void scale(float by) { mass *= by; }
};
RWStructuredBuffer<Body> Bodies : register(u0);
groupshared Body tile[2048]; // All 32 KB.

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
  tile[id * 2047] = Bodies[id];
  tile[id * 2047].scale(2);
  GroupMemoryBarrierWithGroupSync();
  Body local = (Body)0;
  local.mass = (id ? tile[0] : local).position.y + 4;
  Bodies[id] = id == 0 ? tile[2047] : local;
}
