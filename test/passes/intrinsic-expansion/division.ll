; The divisions that raising writes are instructions again, and defined for every constant.
; RUN: %opt -passes=dxil-intrinsic-expansion -S %s | FileCheck %s

; CHECK: [[UDIV:%.*]] = udiv i32 %x, %y
; CHECK: [[SREM:%.*]] = srem i32 %x, %y
; CHECK: @use(i32 [[UDIV]], i32 [[SREM]], i32 -1, i32 -1, i32 -2147483648, i32 0)
define void @divide(i32 %x, i32 %y) {
  %a = call i32 @llvm.dx.udiv.i32(i32 %x, i32 %y)
  %b = call i32 @llvm.dx.srem.i32(i32 %x, i32 %y)
  %c = call i32 @llvm.dx.udiv.i32(i32 %x, i32 0)
  %d = call i32 @llvm.dx.urem.i32(i32 %x, i32 0)
  %e = call i32 @llvm.dx.sdiv.i32(i32 -2147483648, i32 -1)
  %f = call i32 @llvm.dx.srem.i32(i32 -2147483648, i32 -1)
  call void @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f)
  ret void
}

declare void @use(i32, i32, i32, i32, i32, i32)
declare i32 @llvm.dx.udiv.i32(i32, i32)
declare i32 @llvm.dx.sdiv.i32(i32, i32)
declare i32 @llvm.dx.urem.i32(i32, i32)
declare i32 @llvm.dx.srem.i32(i32, i32)
