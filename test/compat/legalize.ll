; RUN: %opt -passes=dxil-legalize -S %s | FileCheck %s --implicit-check-not=freeze
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK-LABEL: @negate(
; CHECK: fsub nnan float -0.000000e+00, %x
define float @negate(float %x) {
  %frozen = freeze float %x
  %y = fneg nnan float %frozen
  ret float %y
}

; CHECK-LABEL: @high(
; CHECK-NEXT: lshr i64 %x, 32
; CHECK-NEXT: trunc i64
; CHECK-NEXT: ret
define i32 @high(i64 %x) {
  %halves = bitcast i64 %x to <2 x i32>
  %y = extractelement <2 x i32> %halves, i64 1
  ret i32 %y
}

; CHECK-LABEL: @first(
; CHECK: [[P:%.*]] = getelementptr inbounds nuw [2 x i32], ptr %array, i32 0, i32 0
; CHECK: [[SUM:%.*]] = add nsw i32 %x, 1
; CHECK: store i32 [[SUM]]
define void @first(i32 %x) {
  %array = alloca [2 x i32]
  %old = load i32, ptr %array
  %byte = trunc nsw i32 %x to i8
  %sum = add nsw i8 %byte, 1
  %wide = sext i8 %sum to i32
  store i32 %wide, ptr %array
  ret void
}
