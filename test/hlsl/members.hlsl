// Resources in structs and cbuffers are bound one by one, and take open registers last.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// RUN: dxil-clang -T cs_6_0 %s | FileCheck %s
// CHECK-DAG: ; Plain {{.*}} t0 1
// CHECK-DAG: ; Loose.1 {{.*}} t1 1
// CHECK-DAG: ; Sets.0.second {{.*}} t5 1
// CHECK-DAG: ; Sets.1.first {{.*}} t6 1
// CHECK-DAG: ; Sets.1.second {{.*}} t7 1
// BUFFER t0 StructuredBuffer int32: 1
// BUFFER t1 StructuredBuffer int32: 11
// BUFFER t5 StructuredBuffer int32: 15
// BUFFER t6 StructuredBuffer int32: 16
// BUFFER t7 StructuredBuffer int32: 17
// BUFFER u0 RWStructuredBuffer count=3 int32: 0
// EXPECT u0 int32: 11 16 17

struct Set { StructuredBuffer<int> first, second; };
cbuffer Holder { StructuredBuffer<int> Loose[2]; }
Set Sets[2] : register(t4);
StructuredBuffer<int> Plain;
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)] void main() {
  Out[0] = Loose[1][0];
  Out[1] = Sets[1].first[0];
  Out[2] = Sets[Plain[0]].second[0];
}
