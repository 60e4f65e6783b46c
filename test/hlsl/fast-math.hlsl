// Drivers may refactor arithmetic, unless -Gis says not to.
// RUN: dxil-clang -T cs_6_0 %s | FileCheck %s --check-prefix=FAST
// RUN: dxil-clang -T cs_6_0 %s -Gis | FileCheck %s --check-prefix=STRICT
// FAST: fmul {{fast|reassoc nnan ninf nsz arcp}}
// STRICT: fmul float

RWBuffer<float> Out;
[numthreads(1, 1, 1)] void main() { Out[0] *= 3; }
