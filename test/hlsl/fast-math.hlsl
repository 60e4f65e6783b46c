// Drivers may refactor arithmetic, unless -Gis says not to.
// RUN: dxil-clang -T cs_6_0 %s -Fo %t.fast && %decode %t.fast | FileCheck %s --check-prefix=FAST
// RUN: dxil-clang -T cs_6_0 %s -Gis -Fo %t.strict && %decode %t.strict | FileCheck %s --check-prefix=STRICT
// FAST: fmul fast float
// STRICT: fmul float

RWBuffer<float> Out;
[numthreads(1, 1, 1)] void main() { Out[0] *= 3; }
