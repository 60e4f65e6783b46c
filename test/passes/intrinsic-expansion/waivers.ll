; Fast-math flags waive the care for zeros, infinities and negative bases.
; RUN: %opt -passes=dxil-intrinsic-expansion,dxil-op-lower -S %s | FileCheck %s

target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK-LABEL: @waived(
; CHECK-NOT: {{bitcast|i32 6, float}}
; CHECK: fadd nsz float
; CHECK-NEXT: ret
define void @waived(float %x, <2 x float> %v) {
  %angle = call ninf nsz float @llvm.atan2(float %x, float %x)
  %power = call afn float @llvm.pow(float %x, float %x)
  %sum = call nsz float @llvm.vector.reduce.fadd(float 0.0, <2 x float> %v)
  ret void
}

; CHECK-LABEL: @sum_of_negative_zeros(
; CHECK: fadd float %{{.*}}, 0.000000e+00
define float @sum_of_negative_zeros(<2 x float> %v) {
  %sum = call float @llvm.vector.reduce.fadd(float 0.0, <2 x float> %v)
  ret float %sum
}

; CHECK-LABEL: @ballot(
; CHECK-NEXT: [[MASK:%.*]] = call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 %vote)
; CHECK: [[WORD:%.*]] = extractvalue %dx.types.fouri32 [[MASK]], 1
; CHECK: ret i32 [[WORD]]
define i32 @ballot(i1 %vote) {
  %mask = call <4 x i32> @llvm.dxil.wave.ballot(i1 %vote)
  %word = extractelement <4 x i32> %mask, i32 1
  ret i32 %word
}

declare <4 x i32> @llvm.dxil.wave.ballot(i1)
