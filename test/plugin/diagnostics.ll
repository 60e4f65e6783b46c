; An error has its source line, fails the tool, and leaves no output file.
; RUN: rm -f %t.out
; RUN: not %opt -passes=dxil-op-lower -S %s -o %t.out 2>&1 | FileCheck %s
; RUN: not ls %t.out
; RUN: not %llc --filetype=obj %s -o %t.out 2>&1 | FileCheck %s
; RUN: not ls %t.out

; CHECK: error: blur.hlsl:7:3: in function main: Cannot create Discard operation
; CHECK-NEXT: call void @llvm.dx.discard(i1 true)
; CHECK-NOT: error

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" !dbg !3 {
  call void @llvm.dx.discard(i1 true), !dbg !4
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_HLSL, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "blur.hlsl", directory: "")
!3 = distinct !DISubprogram(name: "main", file: !2, line: 5, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 7, column: 3, scope: !3)
