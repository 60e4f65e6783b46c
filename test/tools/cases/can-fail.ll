; scripts/cases tries each way to compile, and passes nothing that it has not checked.
; RUN: %root/scripts/cases %s | FileCheck %s --check-prefix=RIGHT
; RIGHT: cases: 2 passed, 0 failed

; RUN: sed 's/int32: 21$/int32: 22/' %s > %t.wrong.ll
; RUN: not %root/scripts/cases %t.wrong.ll | FileCheck %s --check-prefix=WRONG
; WRONG: through llc alone: lavapipe:
; WRONG: after opt -O2: lavapipe:
; WRONG: cases: 0 passed, 2 failed

; RUN: not %root/scripts/cases -passes=dxil-resource-access -passes=no-such-pass %s | FileCheck %s --check-prefix=PASSES
; PASSES: after opt -passes=no-such-pass: refused: {{.*}}unknown pass name
; PASSES: cases: 1 passed, 1 failed

; RUN: sed '/^; EXPECT/d' %s > %t.silent.ll
; RUN: not %root/scripts/cases %t.silent.ll | FileCheck %s --check-prefix=SILENT
; SILENT: it must state either EXPECT or VALID, or else ERROR

; RUN: sed 's/^; EXPECT.*/; ERROR: any cause/' %s > %t.error.ll
; RUN: not %root/scripts/cases %t.error.ll | FileCheck %s --check-prefix=KEPT
; KEPT: accepted, but it must be refused

; RUN: sed 's/^; EXPECT.*/; VALID/' %s > %t.valid.ll
; RUN: %root/scripts/cases %t.valid.ll
; RUN: not env DXV=false %root/scripts/cases %t.valid.ll | FileCheck %s --check-prefix=INVALID
; INVALID: through llc alone: the validator: status 1

; A crash is no refusal, nor is an error that leaves a file behind.
; RUN: env PYTHONPATH=%root/test/tools python3 %S/Inputs/bad_llc.py %t.error.ll | FileCheck %s --check-prefix=BAD
; BAD:      llc crashed with status -9: any cause
; BAD-NEXT: llc crashed with status 1: internal error: any cause
; BAD-NEXT: llc refused, but left an output file: any cause
; BAD-NEXT: passed

; BUFFER u0 RWStructuredBuffer stride=4 int32: 7
; EXPECT u0 int32: 21

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 0)
  %number = load i32, ptr %place
  %triple = mul i32 %number, 3
  store i32 %triple, ptr %place
  ret void
}
