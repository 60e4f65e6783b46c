// A root signature is the same from its own profile, an attribute or a flag.
// RUN: dxil-clang -T rootsig_1_1 -E ROOT %s -Fo %t.alone
// RUN: dxil-raise %t.alone | FileCheck %s -D#VERSION=2 -D#ROOT=0 -D#RANGE=0
// RUN: dxil-clang -T cs_6_0 -E marked %s -Frs %t.attribute && cmp %t.alone %t.attribute
// RUN: dxil-clang -T cs_6_0 -rootsig-define ROOT %s -Fo %t.with && dxil-clang -dumpbin %t.with -Frs %t.flag
// RUN: cmp %t.alone %t.flag

// RUN: dxil-clang -T rootsig_1_0 -E ROOT %s -Fo %t.old
// RUN: dxil-raise %t.old | FileCheck %s -D#VERSION=1 -D#ROOT=2 -D#RANGE=3
// RUN: dxil-clang -T cs_6_0 -E marked -force-rootsig-ver rootsig_1_0 %s -Frs %t.forced && cmp %t.old %t.forced

// RUN: dxil-clang -T cs_6_0 -rootsig-define ROOT -Qstrip_rootsignature %s -Fo %t.stripped
// RUN: dxil-clang -T cs_6_0 %s -Fo %t.without && cmp %t.stripped %t.without

// RUN: not dxil-clang -T rootsig_1_1 -E WRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG

#define SAMPLER "StaticSampler(s2, filter = FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT, maxLOD = 4.f)"
#define ROOT "RootFlags(DENY_MESH_SHADER_ROOT_ACCESS | allow_stream_output), " \
             "RootConstants(b1, num32BitConstants = 3, visibility = SHADER_VISIBILITY_PIXEL), " \
             "UAV(u4, space = 5), DescriptorTable(SRV(t6, numDescriptors = unbounded, offset = 8)), " SAMPLER
// CHECK: !{null, !{{[0-9]+}}, i32 [[#VERSION]]}
// CHECK-DAG: !{!"RootFlags", i32 576}
// CHECK-DAG: !{!"RootConstants", i32 5, i32 1, i32 0, i32 3}
// CHECK-DAG: !{!"RootUAV", i32 0, i32 4, i32 5, i32 [[#ROOT]]}
// CHECK-DAG: !{!"SRV", i32 -1, i32 6, i32 0, i32 8, i32 [[#RANGE]]}
// CHECK-DAG: !{!"StaticSampler", i32 148, i32 1, i32 1, i32 1, float 0.0{{.*}}, i32 16, i32 4, i32 2, float 0.0{{.*}}, float 4.0{{.*}}, i32 2, i32 0, i32 0, i32 0}

#define WRONG "CBV(t0)"
// WRONG: error: CBV in the root signature needs a register such as b0

[numthreads(1, 1, 1)] void main() {}
[RootSignature(ROOT)] [numthreads(1, 1, 1)] void marked() {}
