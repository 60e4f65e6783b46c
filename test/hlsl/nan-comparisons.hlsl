// A comparison with a NaN is false, however the optimiser turns it around.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// RUN: dxil-clang -T cs_6_0 %s -Fo %t.dxil
// RUN: %decode %t.dxil | FileCheck %s
// BUFFER t0 StructuredBuffer hex32: 0x7fc00000 0x3f800000
// BUFFER u0 RWStructuredBuffer count=3 int32: 0
// EXPECT u0 int32: 0 2 0

// CHECK: fcmp u
// CHECK-NOT: fcmp fast u

StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  float nan = In[0], one = In[1];
  if (nan >= one)
    Out[0] = 1;
  if (!(nan < one))
    Out[1] = 2;
  if (one <= nan)
    Out[2] = 3;
}
