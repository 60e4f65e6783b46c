; A handle that a block has just stored needs no number, unless a call may have replaced it.
; RUN: %opt -passes=dxil-promote -S %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-library"

@current = internal global target("dx.RawBuffer", i32, 1, 0) poison

; CHECK-LABEL: define void @bind_and_use(
; CHECK: %first = call
; CHECK-NOT: load i32
; CHECK: @llvm.dx.resource.updatecounter{{.*}} %first, i8 1)
; CHECK: call void @rebind()
; CHECK: load i32, ptr @current
; CHECK: [[EITHER:%.*]] = select
; CHECK: @llvm.dx.resource.updatecounter{{.*}} [[EITHER]], i8 1)
define void @bind_and_use() {
  %first = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %first, ptr @current
  %same = load target("dx.RawBuffer", i32, 1, 0), ptr @current
  call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %same, i8 1)
  call void @rebind()
  %other = load target("dx.RawBuffer", i32, 1, 0), ptr @current
  call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %other, i8 1)
  ret void
}

define void @rebind() {
  %second = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %second, ptr @current
  ret void
}
