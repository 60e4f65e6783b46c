// Structured buffers have DXC's layout: each member is aligned to its scalars, and no more.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// RUN: dxil-clang -T cs_6_0 %s | FileCheck %s
// The runner takes a stride from the shader, so the metadata is checked too.
// CHECK-DAG: !{i32 1, i32 52}
// CHECK-DAG: !{i32 1, i32 24}
// BUFFER t0 StructuredBuffer stride=52 int32: 0 1 2 3 4 5 6 7 8 9 10 11 12   20 21 22 23 24 25 26 27 28 29 30 31 32
// BUFFER t1 StructuredBuffer stride=24 int32: 0 0 0 0 0 0   2 0 40 0 81 0
// BUFFER u0 RWStructuredBuffer stride=52 count=26 int32: 99
// BUFFER u1 RWStructuredBuffer stride=4 count=9 int32: 99
// EXPECT u0 int32: 20 21 22 -1 24 25 26 27 28 29 30 31 32   0 1 2 3 99 99 99 99 -2 99 99 99 99
// EXPECT u1 int32: 52 12 28 23 1 40 1 10 31

struct Body { int3 position; int mass; };
struct Orbit { Body body; int3 path[2]; row_major int2x1 ends; int last; };
struct Odd { bool set; int64_t wide; uint low : 3; uint high : 5; };
StructuredBuffer<Orbit> In : register(t0);
StructuredBuffer<Odd> Odds : register(t1);
StructuredBuffer<float3> Points : register(t1, space1);
// BUFFER t1 StructuredBuffer space=1 stride=12 float32: 0 0 0
RWStructuredBuffer<Orbit> Out : register(u0);
RWStructuredBuffer<int> Seen : register(u1);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Orbit copy = In[zero + 1];
  copy.body.mass = -1;
  Out[zero] = copy;
  Out[1].body = In[zero].body;
  Out[1].path[zero + 1].y = -2;

  uint count, stride;
  In.GetDimensions(count, stride);
  Seen[0] = stride;
  Points.GetDimensions(count, stride);
  Seen[1] = stride;
  Seen[2] = In[1].path[zero + 1].y;
  Body chosen = In[zero].body;
  if (zero == 0)
    chosen = In[1].body;
  Seen[3] = chosen.mass;
  Seen[4] = Odds[1].set;
  Seen[5] = (int)Odds[1].wide;
  Seen[6] = Odds[1].low;
  Seen[7] = Odds[1].high;
  Seen[8] = In[1].ends[1][0];
}
