; Undefined lanes, frozen poison and undefined indices do not reach an operation that refuses them.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %opt -passes=dxil-backend -S %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle {{%.*}}, i32 0, i32 0,
; CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 0, i32 {{%.*}}, i32 0, i32 undef, i8 7,
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.RawBuffer", <3 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <3 x i32>, 1, 0) %h, i32 undef)
  %x = load i32, ptr %from
  %any = freeze i32 poison
  %one = insertelement <3 x i32> poison, i32 %x, i32 1
  %two = insertelement <3 x i32> %one, i32 %any, i32 2
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <3 x i32>, 1, 0) %h, i32 1)
  store <3 x i32> %two, ptr %to
  ret void
}
