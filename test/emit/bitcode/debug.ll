; Debug information is left out of the DXIL part, and errors still have their source line.
; RUN: cat %s | %bitcode | llvm-dis | FileCheck %s --implicit-check-not=dbg --implicit-check-not=!DI
; RUN: sed 's/add i32 %%x, 1/ptrtoint ptr null to i32/' %s | not %opt -passes=dxil-embed -disable-output 2>&1 \
; RUN:   | FileCheck %s --check-prefix=ERROR
target triple = "dxil-pc-shadermodel6.6-library"

; ERROR: error: a.hlsl:3:7: in function f: DXIL has no such instruction
; CHECK: br i1 %1, label %3, label %5, !llvm.loop !0
; CHECK: !0 = distinct !{!0}
define i32 @f(i32 %x, i1 %again) !dbg !3 {
  br label %loop
loop:
  %y = add i32 %x, 1, !dbg !5
    #dbg_value(i32 %y, !6, !DIExpression(), !5)
  br i1 %again, label %loop, label %exit, !llvm.loop !7
exit:
  ret i32 %y
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 3, column: 7, scope: !3)
!6 = !DILocalVariable(name: "y", scope: !3)
!7 = distinct !{!7, !5, !5}
