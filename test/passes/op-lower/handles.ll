; RUN: %opt -passes=dxil-op-lower -mtriple=dxil-pc-shadermodel6.0-compute -S %s | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: %opt -passes=dxil-op-lower -mtriple=dxil-pc-shadermodel6.6-compute -S %s | FileCheck %s --check-prefixes=CHECK,NEW

; CHECK-NOT: @name
@name = private constant [2 x i8] c"b\00"

; The mark reaches the handle through casts and a loop, and the index counts from the lower bound.
; CHECK-LABEL: @non_uniform(
; CHECK: [[REGISTER:%.*]] = add i32 %slot, 5
; OLD: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 [[REGISTER]], i1 true)
; NEW: @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 5, i32 8, i32 0, i8 1 }, i32 [[REGISTER]], i1 true)
; NEW: @dx.op.annotateHandle({{.*}} { i32 36876, i32 4 })
; CHECK: @dx.op.bufferUpdateCounter(i32 70, {{.*}}, i8 1)
; OLD: @dx.op.bufferStore.i32(i32 69, {{.*}}, i32 0, i32 0, i32 %count, i32 undef, i32 undef, i32 undef, i8 1)
; NEW: @dx.op.rawBufferStore.i32(i32 140, {{.*}}, i32 0, i32 0, i32 %count, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
define void @non_uniform(i32 %index) {
entry:
  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %index)
  %narrow = trunc i32 %marked to i16
  br label %loop
loop:
  %at = phi i16 [ %narrow, %entry ], [ 0, %loop ]
  %slot = zext i16 %at to i32
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 4, i32 %slot, ptr @name)
  %count = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %h, i8 1)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0, i32 0, i32 %count)
  br label %loop
}

; The older spellings, with a handle that is made in a later block than its use.
; CHECK-LABEL: @older(
; CHECK: [[DATA:%.*]] = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, {{.*}}, i32 3, i32 undef)
; CHECK-NEXT: [[LANE:%.*]] = extractvalue %dx.types.ResRet.f32 [[DATA]], 1
; CHECK-NEXT: ret float [[LANE]]
; CHECK: @dx.op.createHandle{{.*}}, i1 true)
define float @older() {
  br label %bind
use:
  %data = call <2 x float> @llvm.dx.typedBufferLoad.v2f32(target("dx.TypedBuffer", <2 x float>, 0, 0, 0) %h, i32 3)
  %lane = extractelement <2 x float> %data, i32 1
  ret float %lane
bind:
  %h = call target("dx.TypedBuffer", <2 x float>, 0, 0, 0) @llvm.dx.handle.fromBinding(i32 0, i32 0, i32 2, i32 1, i1 true)
  br label %use
}

; CHECK-NOT: @llvm.dx
declare target("dx.TypedBuffer", <2 x float>, 0, 0, 0) @llvm.dx.handle.fromBinding(i32, i32, i32, i32, i1)
declare <2 x float> @llvm.dx.typedBufferLoad.v2f32(target("dx.TypedBuffer", <2 x float>, 0, 0, 0), i32)
