; RUN: split-file %s %t

; An unknown name is an external function only in a listing.
; RUN: %llc %t/unknown.ll -o - | FileCheck %s --check-prefix=LISTING
; RUN: not %llc --filetype=obj %t/unknown.ll -o /dev/null 2>&1 | FileCheck %s --check-prefix=CONTAINER
; LISTING: call i32 @dx.nothing.like.it(i32 %x)
; CONTAINER: Unsupported intrinsic llvm.dx.nothing.like.it

; An unused variable stays only where there is no code.
; RUN: %llc --filetype=obj %t/variable.ll -o %t/unsigned
; RUN: %decode %t/unsigned | FileCheck %s --check-prefix=KEPT
; RUN: llvm-link %t/variable.ll %t/code.ll | %llc -o - | not grep @spare
; KEPT: @spare = common global i32 0

;--- unknown.ll
target triple = "dxil-pc-shadermodel6.6-library"
declare i32 @llvm.dx.nothing.like.it(i32)
define i32 @f(i32 %x) {
  %y = call i32 @llvm.dx.nothing.like.it(i32 %x)
  ret i32 %y
}

;--- variable.ll
target triple = "dxil-pc-shadermodel6.6-library"
@spare = common global i32 0

;--- code.ll
target triple = "dxil-pc-shadermodel6.6-library"
define i32 @f(i32 %x) {
  ret i32 %x
}
