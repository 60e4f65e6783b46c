; A library's 16-bit sum with a carry compiles.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %decode %t.dxil | FileCheck %s --implicit-check-not=binaryWithCarry
; CHECK: [[SUM:%.*]] = add i32 [[X:%.*]], %
; CHECK: [[CUT:%.*]] = and i32 [[SUM]], 65535
; CHECK: icmp ult i32 [[CUT]], [[X]]
target triple = "dxil-pc-shadermodel6.3-library"

define i32 @carry(i32 %x, i32 %y) "hlsl.export" {
  %a = trunc i32 %x to i16
  %b = trunc i32 %y to i16
  %sum = call { i16, i1 } @llvm.uadd.with.overflow(i16 %a, i16 %b)
  %carry = extractvalue { i16, i1 } %sum, 1
  %result = zext i1 %carry to i32
  ret i32 %result
}
