; A driver may refactor an op unless it is marked, so each call without `fast` is.
; RUN: %llc --filetype=obj %s -o %t.dxil && %decode %t.dxil | FileCheck %s

target triple = "dxil-pc-shadermodel6.6-compute"

%Floats = type target("dx.RawBuffer", float, 1, 0)

; CHECK: @dx.op.tertiary.f32(i32 46, {{.*}}), !dx.precise [[SET:![0-9]+]]
; CHECK: @dx.op.tertiary.f32(i32 46, {{[^!]*$}}
; CHECK: @dx.op.unary.f32(i32 24, {{.*}}), !dx.precise [[SET]]
; CHECK: [[SET]] = !{i32 1}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call %Floats @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Floats %h, i32 0)
  %x = load float, ptr %p
  %precise = call float @llvm.fmuladd(float %x, float %x, float 1.0)
  %fast = call fast float @llvm.fmuladd(float %precise, float %x, float 1.0)
  %partly = call nsz float @llvm.sqrt(float %fast)
  store float %partly, ptr %p
  ret void
}
