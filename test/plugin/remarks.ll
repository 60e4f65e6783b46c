; The passes say what they rewrote, as what, and where, but only when they are asked.
; RUN: %opt -passes=dxil-resource-access,dxil-intrinsic-expansion,dxil-op-lower -pass-remarks=dxil -disable-output %s 2>&1 | FileCheck %s --check-prefixes=ACCESS,EXPAND,LOWER
; RUN: %llc -pass-remarks=dxil-intrinsic-expansion %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=EXPAND --implicit-check-not=remark
; RUN: %opt -passes=dxil-backend -pass-remarks-output=%t.yaml -disable-output %s && FileCheck %s --check-prefix=YAML < %t.yaml
; RUN: %opt -passes=dxil-backend -disable-output %s 2>&1 | not grep remark

; ACCESS: remark: mix.hlsl:3:9: in function main: rewrote %x = load as llvm.dx.resource.load.rawbuffer
; EXPAND: remark: mix.hlsl:4:5: in function main: rewrote %y = llvm.dx.lerp.f32 as fsub, fmul, fadd
; LOWER: remark: mix.hlsl:5:7: in function main: rewrote llvm.sin.f32 as dx.op.unary.f32
; YAML: Pass: dxil-intrinsic-expansion
; YAML-NEXT: Name: Rewritten
; YAML-NEXT: DebugLoc: { File: mix.hlsl, Line: 4, Column: 5 }

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" !dbg !3 {
  %buffer = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %buffer, i32 0)
  %x = load float, ptr %p, !dbg !DILocation(line: 3, column: 9, scope: !3)
  %y = call float @llvm.dx.lerp(float %x, float 10.0, float 0.25), !dbg !DILocation(line: 4, column: 5, scope: !3)
  %z = call float @llvm.sin(float %y), !dbg !DILocation(line: 5, column: 7, scope: !3)
  store float %z, ptr %p
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "mix.hlsl", directory: "")
!3 = distinct !DISubprogram(name: "main", file: !2, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
