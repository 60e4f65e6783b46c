; RUN: %opt -passes=dxil-op-lower -S %s | FileCheck %s

target triple = "dxil-pc-shadermodel6.6-library"

; An entry point of a library has its own stage.
; CHECK-LABEL: @entry(
; CHECK-NEXT: call i32 @dx.op.threadId.i32(i32 93, i32 0)
; CHECK-NEXT: call float @dx.op.unary.f32(i32 85, float 1.000000e+00)
; CHECK-NEXT: call void @dx.op.barrier(i32 80, i32 11)
define void @entry() "hlsl.shader"="compute" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %slope = call float @llvm.dx.ddx.fine(float 1.0)
  call void @dxil.all.memory.barrier.with.group.sync()
  ret void
}

; CHECK-LABEL: @split(
; CHECK-NEXT: [[X:%.*]] = extractelement <2 x i32> %v, i64 0
; CHECK-NEXT: call i32 @dx.op.quadReadLaneAt.i32(i32 122, i32 [[X]], i32 %lane)
; CHECK-NEXT: [[Y:%.*]] = extractelement <2 x i32> %v, i64 1
; CHECK-NEXT: [[READ:%.*]] = call i32 @dx.op.quadReadLaneAt.i32(i32 122, i32 [[Y]], i32 %lane)
; CHECK-NEXT: ret i32 [[READ]]
define i32 @split(<2 x i32> %v, i32 %lane) {
  %read = call <2 x i32> @llvm.dx.quad.read.lane.at.v2i32(<2 x i32> %v, i32 %lane)
  %second = extractelement <2 x i32> %read, i32 1
  ret i32 %second
}

; CHECK-LABEL: @chosen_struct(
; CHECK: [[HALVES:%.*]] = call %dx.types.splitdouble @dx.op.splitDouble.f64(i32 102, double %x)
; CHECK: extractvalue %dx.types.splitdouble [[HALVES]], 0
; CHECK: select i1 %which, { i32, i32 }
define i32 @chosen_struct(double %x, i1 %which) {
  %halves = call { i32, i32 } @llvm.dx.splitdouble(double %x)
  %chosen = select i1 %which, { i32, i32 } %halves, { i32, i32 } zeroinitializer
  %low = extractvalue { i32, i32 } %chosen, 0
  ret i32 %low
}

declare void @dxil.all.memory.barrier.with.group.sync()
declare <2 x i32> @llvm.dx.quad.read.lane.at.v2i32(<2 x i32>, i32)
