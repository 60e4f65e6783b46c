; A refusal must have the stated cause, in scripts/cases and in the oracle.
; RUN: %root/scripts/cases %s | FileCheck %s --check-prefix=RIGHT
; RUN: oracle %s
; RIGHT: cases: 2 passed, 0 failed

; RUN: sed 's/^; ERROR.*/; ERROR: a sine of a double/' %s > %t.reworded.ll
; RUN: not %root/scripts/cases %t.reworded.ll | FileCheck %s --check-prefix=UNKNOWN
; RUN: not oracle %t.reworded.ll | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: refused, but the message lacks "a sine of a double"

; A table gives our words for it, and all of them must be there.
; RUN: printf 'sine of\tSin\tgot double\n' > %t.right.tsv
; RUN: %root/scripts/cases --causes %t.right.tsv %t.reworded.ll
; RUN: oracle --causes %t.right.tsv %t.reworded.ll
; RUN: printf 'sine of\tSin\tgot half\n' > %t.wrong.tsv
; RUN: not %root/scripts/cases --causes %t.wrong.tsv %t.reworded.ll | FileCheck %s --check-prefix=OTHER
; RUN: not oracle --causes %t.wrong.tsv %t.reworded.ll | FileCheck %s --check-prefix=OTHER
; OTHER: refused, but the message lacks "got half"

; RUN: sed 's/^; ERROR.*/; ERROR:/' %s > %t.empty.ll
; RUN: not %root/scripts/cases %t.empty.ll | FileCheck %s --check-prefix=EMPTY
; RUN: not oracle %t.empty.ll | FileCheck %s --check-prefix=EMPTY
; EMPTY: an ERROR comment states no cause

; RUN: sed 's/^; ERROR.*/; VALID/' %s > %t.valid.ll
; RUN: not %root/scripts/cases %t.valid.ll | FileCheck %s --check-prefix=REFUSED
; REFUSED: through llc alone: refused: {{.*}}got double

; ERROR: Invalid overload type: got double

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("dx.RawBuffer", double, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", double, 1, 0) %buffer, i32 0)
  %angle = load double, ptr %place
  %sine = call double @llvm.sin(double %angle)
  store double %sine, ptr %place
  ret void
}
