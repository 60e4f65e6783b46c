; RUN: %opt -passes=dxil-optimize -S %s | FileCheck %s

target triple = "dxil-pc-shadermodel6.6-library"

; CHECK: @table = internal constant [2 x i32] [i32 7, i32 9]

; CHECK-LABEL: @chain
; CHECK-NEXT: ret float 2.500000e-01
define float @chain() {
  %dot = call float @llvm.dx.dot2.f32(float 1.0, float 3.0, float 4.0, float 4.0)
  %root = call float @llvm.dx.rsqrt.f32(float %dot)
  %saturated = call float @llvm.dx.saturate.f32(float %root)
  ret float %saturated
}

; A division by zero is the device's to answer.
; CHECK-LABEL: @divisions
; CHECK-NEXT: lshr i32 %x, 3
; CHECK-NEXT: call i32 @llvm.dx.udiv
define i32 @divisions(i32 %x) {
  %eighth = call i32 @llvm.dx.udiv(i32 %x, i32 8)
  %unknown = call i32 @llvm.dx.udiv(i32 %eighth, i32 0)
  ret i32 %unknown
}

; Only a fast product with zero is zero.
; CHECK-LABEL: @products
; CHECK-NEXT: %precise = fmul float %y, 0.0
; CHECK-NEXT: ret float %precise
define float @products(float %x, float %y) "dxil-withheld-fast-math" {
  %fast = fmul reassoc nsz float %x, 0.0
  %precise = fmul float %y, 0.0
  %sum = fadd reassoc nsz float %fast, %precise
  ret float %sum
}

; CHECK-LABEL: @tables
; CHECK-NEXT: %changing = alloca
; CHECK-NOT: alloca
; CHECK: getelementptr {{.*}} @table
define i32 @tables(i32 %i, i32 %j) {
  %fixed = alloca [2 x i32]
  %changing = alloca [2 x i32]
  %fixed1 = getelementptr i32, ptr %fixed, i32 1
  %changing1 = getelementptr i32, ptr %changing, i32 1
  store i32 7, ptr %fixed
  store i32 9, ptr %fixed1
  store i32 1, ptr %changing
  store i32 2, ptr %changing1
  %p = getelementptr i32, ptr %fixed, i32 %i
  %q = getelementptr i32, ptr %changing, i32 %j
  %a = load i32, ptr %p
  %b = load i32, ptr %q
  store i32 3, ptr %changing
  %c = load i32, ptr %q
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  ret i32 %abc
}

declare i32 @llvm.dx.udiv(i32, i32) memory(none) nounwind willreturn

; Four rounds are unrolled, and forty are left to the driver.
; CHECK-LABEL: @short
; CHECK-NOT: phi
; CHECK-LABEL: @long
; CHECK: phi
define float @short(float %x) {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = phi float [ %x, %entry ], [ %sine, %loop ]
  %sine = call float @llvm.sin.f32(float %value)
  %next = add i32 %round, 1
  %goes_on = icmp ult i32 %next, 4
  br i1 %goes_on, label %loop, label %done
done:
  ret float %sine
}

define float @long(float %x) {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = phi float [ %x, %entry ], [ %sine, %loop ]
  %sine = call float @llvm.sin.f32(float %value)
  %next = add i32 %round, 1
  %goes_on = icmp ult i32 %next, 40
  br i1 %goes_on, label %loop, label %done
done:
  ret float %sine
}
