; RUN: split-file %s %t
; RUN: not %opt -passes=dxil-op-lower -mtriple=x86_64-linux-gnu -S %t/empty.ll 2>&1 | FileCheck %s --check-prefix=TRIPLE
; RUN: not %opt -passes=dxil-op-lower -mtriple=dxil-pc-shadermodel5.0-pixel -S %t/empty.ll 2>&1 | FileCheck %s --check-prefix=MODEL
; RUN: not %opt -passes=dxil-op-lower -mtriple=dxil-pc-shadermodel6.5 -S %t/empty.ll 2>&1 | FileCheck %s --check-prefix=STAGE
; RUN: not %opt -passes=dxil-op-lower -S %t/bindings.ll 2>&1 | FileCheck %s

; TRIPLE: error: the target triple is "x86_64{{.*}}", expected one like dxil-pc-shadermodel6.6-compute
; MODEL: error: the target triple {{.*}} names no shader model from 6.0 to 6.9
; STAGE: error: {{.*}} must end in a stage
; CHECK-DAG: error: in function f: a binding takes a constant space, register and size
; CHECK-DAG: error: in function f: a typed resource holds one to four integers or floats, not <5 x float>
; CHECK-DAG: error: in function f: target("dx.Other") is not a resource handle type

;--- empty.ll
;--- bindings.ll
target triple = "dxil-pc-shadermodel6.6-compute"

define void @f(i32 %register) {
  %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 %register, i32 1, i32 0, ptr null)
  %b = call target("dx.TypedBuffer", <5 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %c = call target("dx.Other") @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}
