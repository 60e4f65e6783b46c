; A hint or a mark that the validator would refuse is dropped.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %decode %t.dxil | FileCheck %s --implicit-check-not=dx.nonuniform

target triple = "dxil-pc-shadermodel6.6-library"

; CHECK: br i1 %{{.*}}, label %{{[0-9]+$}}
; CHECK: br i1 %{{.*}}, label %{{[0-9]+$}}
; CHECK: br i1 %{{.*}}, !dx.controlflow.hints
define i32 @hinted(i32 %x, i1 %a, i1 %b, i1 %c) "hlsl.export" {
entry:
  %sum = add i32 %x, 1, !dx.nonuniform !{i32 1}
  br i1 %a, label %second, label %exit, !dx.controlflow.hints !0
second:
  br i1 %b, label %third, label %exit, !dx.controlflow.hints !1
third:
  br i1 %c, label %fourth, label %exit, !dx.controlflow.hints !2
fourth:
  ret i32 %sum
exit:
  ret i32 0
}

!0 = distinct !{!0, !"dx.controlflow.hints", i32 4096}
!1 = distinct !{!1, !"dx.controlflow.hints", i32 1, i32 2}
!2 = distinct !{!2, !"dx.controlflow.hints", i32 2}
