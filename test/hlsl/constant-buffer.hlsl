// `ConstantBuffer<T>` has DXC's layout, and is read in place. Each word holds its own position.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// RUN: dxil-clang -T cs_6_0 %s | FileCheck %s --implicit-check-not=alloca --implicit-check-not='internal global'
// CHECK: dx.op.cbufferLoadLegacy
// BUFFER b0 ConstantBuffer int32: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
// BUFFER b1 ConstantBuffer int32: 100 101 102 103
// BUFFER b2 ConstantBuffer int32: 200 201 202 203
// BUFFER u0 RWStructuredBuffer stride=4 count=8 int32: 0
// EXPECT u0 int32: 2 12 21 24 34 40 203 303

struct Pair {
  int first;
  int3 rest;
  int sum() { return first + rest.z + 100; }
};
struct Scene {
  int3 origin;   // 0
  int steps[3];  // 4, 8, 12
  int2x2 turn;   // 16, 20
  int3 path[3];  // 24, 28, 32
  Pair pairs[2]; // 36, 40
};
ConstantBuffer<Scene> World : register(b0);
ConstantBuffer<Pair> Pairs[2] : register(b1);
RWStructuredBuffer<int> Seen : register(u0);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Seen[0] = World.origin.z;
  Seen[1] = World.steps[zero + 2];
  Seen[2] = World.turn[1][1];
  Seen[3] = World.path[zero].x;
  Seen[4] = World.path[zero + 2].z;
  Pair copy = World.pairs[zero + 1];
  Seen[5] = copy.first;
  ConstantBuffer<Pair> chosen = Pairs[zero + 1];
  Seen[6] = chosen.rest.z;
  Seen[7] = Pairs[zero].sum();
}
