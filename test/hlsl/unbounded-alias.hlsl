// An array of resources with no end may be given another name.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer int32: 1
// BUFFER t1 StructuredBuffer int32: 20
// BUFFER u0 RWStructuredBuffer count=2 int32: 0
// EXPECT u0 int32: 20 1

StructuredBuffer<int> All[] : register(t0);
RWStructuredBuffer<int> Out : register(u0);

static const StructuredBuffer<int> Tables[] = All;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Tables[All[0][0]][0];
  StructuredBuffer<int> local[] = Tables;
  Out[1] = local[0][0];
}
