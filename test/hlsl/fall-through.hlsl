// A case that branches and then falls through, which dxil-spirv reads rightly only as plain branches.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer int32: 0 0 1 2 0 5 6 7
// BUFFER u0 RWStructuredBuffer count=4 int32: 0
// EXPECT u0 int32: 10 1515 16 0

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  int sum = 0, value = In[thread + 4];
  switch (In[thread]) {
  case 0:
    if (value != 0) sum = In[value] * 301 - 5;
  case 1:
    sum += In[thread + 4] + 10;
  }
  Out[thread] = sum;
}
