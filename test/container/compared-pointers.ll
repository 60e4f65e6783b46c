; The two sides of a comparison have one type, or else no reader takes the bitcode.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: llvm-objcopy --dump-section=DXIL=%t.bc %t.dxil %t.copy && rm %t.copy
; RUN: llvm-dis %t.bc -o - | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-library"

@table = internal global [4 x i32] zeroinitializer

; CHECK-LABEL: @with_null(
; CHECK: icmp ne ptr null, %0
define i1 @with_null(ptr %x) {
  store i32 1, ptr %x
  %differ = icmp ne ptr null, %x
  ret i1 %differ
}

; CHECK-LABEL: @with_other_type(
; CHECK: bitcast ptr
; CHECK: icmp eq ptr %0, %1
define i1 @with_other_type(ptr %x, ptr %y) {
  store i32 1, ptr %x
  store float 1.0, ptr %y
  %same = icmp eq ptr %x, %y
  ret i1 %same
}

; CHECK-LABEL: @with_variable(
; CHECK: icmp eq ptr %0, @table
define i1 @with_variable(ptr %x) {
  store i32 1, ptr @table
  %same = icmp eq ptr %x, @table
  ret i1 %same
}
