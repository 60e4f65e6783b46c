; Resources are numbered as they were declared, and the code reaches each by its new number.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: dxil-raise --describe %t.dxil | FileCheck %s
; RUN: dxil-raise %t.dxil | %llc --filetype=obj -o %t.again.dxil
; RUN: dxil-raise --describe %t.again.dxil | FileCheck %s
; RUN: %root/scripts/lavapipe %s %t.dxil
; CHECK: "name": "high"
; CHECK: "name": "low"
; BUFFER u0 RWByteAddressBuffer uint32: 0
; BUFFER u5 RWByteAddressBuffer uint32: 0
; EXPECT u0 uint32: 1
; EXPECT u5 uint32: 2
target triple = "dxil-pc-shadermodel6.0-compute"

@low = private constant [4 x i8] c"low\00"
@high = private constant [5 x i8] c"high\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %low = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @low)
  %high = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 1, i32 0, ptr @high)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %low, i32 0)
  %q = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %high, i32 0)
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret void
}

!dx.reflection = !{!0, !1}
!0 = !{!"high"}
!1 = !{!"low"}
