; A vector of booleans lies in memory as bits, lane 0 lowest.
; RUN: %opt -passes=dxil-split-values,dxil-memory,dxil-integers,instcombine -S %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-library"

@mask = internal constant <4 x i1> <i1 false, i1 false, i1 true, i1 false>

; CHECK: ret <4 x i1> <i1 false, i1 false, i1 true, i1 false>
define <4 x i1> @lanes() {
  %x = load <4 x i1>, ptr @mask
  ret <4 x i1> %x
}

; CHECK: ret i32 4
define i32 @bits() {
  %x = load i4, ptr @mask
  %y = zext i4 %x to i32
  ret i32 %y
}
