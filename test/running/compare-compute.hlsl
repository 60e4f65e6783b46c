// Two builds of one shader are the same, and each planted fault shows.
// REQUIRES: llvm-22
// DEFINE: %{build} = dxil-clang -T cs_6_0 %s
// DEFINE: %{compare} = %root/scripts/compare %t.right %t.other
// RUN: %{build} -Fo %t.right
// RUN: dxil-clang -T cs_6_6 -Od %s -Fo %t.other
// RUN: %{compare} | FileCheck %s --check-prefix=SAME
// SAME: SAME: {{[1-9][0-9]+}} values in 3 of 3 rounds

// Only a count that is seeded as a small integer lets the loop show this.
// RUN: %{build} -DFIRST=1 -Fo %t.other
// RUN: not %{compare} | FileCheck %s --check-prefix=FLOAT
// FLOAT: DIFFERENT: {{[0-9]+}} values differ in round {{.}}: u0[{{[0-9]*[02468]}}] is

// A control that differs too takes the blame off the second container.
// RUN: not %{compare} --control %t.other --rounds 2 --seed 1 | FileCheck %s --check-prefix=CONTROL
// CONTROL: the control differs from the first, too

// Floats have a tolerance.
// RUN: %{build} -DSCALE=1.0001 -Fo %t.other
// RUN: %{compare} | FileCheck %s --check-prefix=SAME
// RUN: not %{compare} --tolerance 1e-5 | FileCheck %s --check-prefix=FLOAT

// Integers have none, however large they are.
// RUN: %{build} -DMARK=0x3f800001 -Fo %t.other
// RUN: not %{compare} | FileCheck %s --check-prefix=INTEGER
// INTEGER: DIFFERENT: {{[0-9]+}} values differ in round 0: u0[1] is {{.*}} (0x3f80000{{.}}) against

// Nothing is called the same for want of output.
// RUN: %{build} -DTHREADS=0 -Fo %t.idle
// RUN: not %root/scripts/compare %t.idle %t.idle | FileCheck %s --check-prefix=IDLE
// IDLE: CANNOT JUDGE: the shader writes no finite value on this data

// RUN: %{build} -DSTEPS=0xfffffff -Fo %t.slow
// RUN: not %root/scripts/compare %t.slow %t.slow --seconds 1 --rounds 1 | FileCheck %s --check-prefix=SLOW
// SLOW: CANNOT JUDGE: {{.*}}.slow does not end in 1 s

// RUN: not %root/scripts/compare %t.right %s | FileCheck %s --check-prefix=TEXT
// TEXT: CANNOT JUDGE: {{.*}}compare-compute.hlsl is not a whole DXIL container

#ifndef FIRST
#define FIRST 0
#endif
#ifndef SCALE
#define SCALE 1
#endif
#ifndef MARK
#define MARK 0x3f800000
#endif
#ifndef THREADS
#define THREADS 16
#endif
#ifndef STEPS
#define STEPS 1
#endif

struct Item {
  float weight;
  uint next;
};

cbuffer Settings : register(b0) {
  float Gain;
  uint Count;
};
StructuredBuffer<Item> Items : register(t0);
RWStructuredBuffer<Item> Sums : register(u0);

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Item sum = {0.5, id.x};
  for (uint i = FIRST; i <= Count; i++)
    for (uint j = 0; j < STEPS; j++)
      for (uint k = 0; k < STEPS; k++) {
        Item item = Items[sum.next % 64];
        sum.weight += item.weight * Gain;
        sum.next += item.next;
      }
  sum.weight *= SCALE;
  sum.next = MARK + sum.next % 8;
  if (id.x < THREADS)
    Sums[id.x] = sum;
}
