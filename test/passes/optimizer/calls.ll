; What the optimiser must not do to calls and comparisons.
; RUN: %opt -O2 -S %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-library"

; A flushed denormal equals zero, but is not in the class of zeros.
; CHECK-LABEL: @is_zero(
; CHECK-NEXT: call i1 @llvm.is.fpclass
define i1 @is_zero(float %x) {
  %result = call i1 @llvm.is.fpclass(float %x, i32 96)
  ret i1 %result
}

; CHECK-LABEL: @is_preserved_zero(
; CHECK-NEXT: fcmp oeq
define i1 @is_preserved_zero(float %x) "fp32-denorm-mode"="preserve" {
  %result = call i1 @llvm.is.fpclass(float %x, i32 96)
  ret i1 %result
}

; CHECK-LABEL: @derivative_stays_before_branch(
; CHECK-NEXT: call float @llvm.dx.ddx.coarse
define float @derivative_stays_before_branch(float %x, i1 %wanted) {
  %slope = call float @llvm.dx.ddx.coarse(float %x)
  br i1 %wanted, label %use, label %skip
use:
  call void @opaque(float %slope)
  ret float 1.0
skip:
  ret float 0.0
}

; CHECK-LABEL: @sums_around_discard(
; CHECK-COUNT-2: call i32 @llvm.dx.wave.reduce.sum
define i32 @sums_around_discard(i32 %x, i1 %leaves) {
  %before = call i32 @llvm.dx.wave.reduce.sum(i32 %x)
  call void @llvm.dx.discard(i1 %leaves)
  %after = call i32 @llvm.dx.wave.reduce.sum(i32 %x)
  %lost = sub i32 %before, %after
  ret i32 %lost
}

; CHECK-LABEL: @constants_stay_constant(
; CHECK-DAG: updatecounter{{.*}}, i8 1)
; CHECK-DAG: updatecounter{{.*}}, i8 -1)
define i32 @constants_stay_constant(i1 %up) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  br i1 %up, label %more, label %less
more:
  %high = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %buffer, i8 1)
  br label %join
less:
  %low = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %buffer, i8 -1)
  br label %join
join:
  %count = phi i32 [ %high, %more ], [ %low, %less ]
  ret i32 %count
}

declare void @opaque(float)
