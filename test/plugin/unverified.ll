; Clang does not verify what its optimiser leaves, so the backend does.
; RUN: rm -f %t
; RUN: not %llc -disable-verify --filetype=obj %s -o %t 2>&1 | FileCheck %s
; RUN: not test -e %t

; CHECK: error: in function main: the backend was given invalid IR
; CHECK-SAME: Instruction does not dominate all uses
; CHECK-NEXT: %late = add

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %early = add <2 x i32> %late, splat (i32 1)
  %late = add <2 x i32> %early, splat (i32 1)
  ret void
}
