; Threads that chose different slots of an array share the access, so its index is not uniform.
; RUN: %opt -passes='function(dxil-resource-access),dxil-op-lower' -S %s | FileCheck %s

target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: [[SLOT:%.*]] = select i1 %which, i32 0, i32 1
; CHECK: [[REGISTER:%.*]] = add i32 [[SLOT]], 4
; CHECK: @dx.op.createHandleFromBinding({{.*}}, i32 [[REGISTER]], i1 true)
; CHECK-NOT: br
; CHECK: @dx.op.rawBufferStore.i32
define void @f(i1 %which) {
  %first = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 2, i32 0, ptr null)
  %second = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 2, i32 1, ptr null)
  %a = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %first, i32 0)
  %b = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %second, i32 0)
  %p = select i1 %which, ptr %a, ptr %b
  store i32 1, ptr %p
  ret void
}
