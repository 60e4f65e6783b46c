; RUN: not %opt -passes=dxil-embed -S %s 2>&1 | FileCheck %s
; CHECK: error: in function main: an address is an offset from null
; CHECK-NEXT: %either = select

target triple = "dxil-pc-shadermodel6.6-library"

define i32 @main(i1 %which) {
  %local = alloca i32
  %either = select i1 %which, ptr %local, ptr getelementptr (i32, ptr null, i32 1)
  %value = load i32, ptr %either
  ret i32 %value
}
