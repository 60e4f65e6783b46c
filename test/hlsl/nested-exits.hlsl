// An inner loop with several ways out, which dxil-spirv reads only if they meet in a block of their own.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer int32: 3 1 -1 2 200 3 4 50 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// BUFFER u0 RWStructuredBuffer count=4 int32: 0
// EXPECT u0 int32: 7 7 7 -1

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  uint at = 1 + thread * 3, steps = In[0];
  [loop] for (uint round = 0; round < 4; round++) {
    for (uint step = 0; step < steps; step++) {
      if (In[at] < 0) break;
      if (In[at] > 100) break;
      if (In[at] == 50) {
        Out[thread] = at;
        return;
      }
      at++;
    }
    at++;
  }
  Out[thread] = -1;
}
