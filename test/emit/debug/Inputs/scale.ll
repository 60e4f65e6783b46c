target triple = "dxil-pc-shadermodel6.6-compute"

@tile = internal addrspace(3) global [4 x [4 x float]] undef, !dbg !30

define internal float @twice(float %x) !dbg !5 {
  %y = fadd float %x, %x, !dbg !20
  ret float %y, !dbg !20
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" !dbg !4 {
  %pair = alloca <2 x float>
    #dbg_declare(ptr %pair, !10, !DIExpression(), !21)
  %buffer = call target("dx.RawBuffer", <2 x float>, 1, 0)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null), !dbg !21
  %id = call i32 @llvm.dx.thread.id(i32 0), !dbg !21
    #dbg_value(i32 %id, !11, !DIExpression(), !21)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <2 x float>, 1, 0) %buffer, i32 %id), !dbg !21
  %loaded = load <2 x float>, ptr %p, !dbg !21
  store <2 x float> %loaded, ptr %pair, !dbg !21
  %scaled = fmul <2 x float> %loaded, <float 2.0, float 3.0>, !dbg !22
  store <2 x float> %scaled, ptr %pair, !dbg !22
    #dbg_value(i32 %id, !11, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !22)
  %first = extractelement <2 x float> %scaled, i32 0, !dbg !23
  %doubled = call float @twice(float %first), !dbg !23
  %cell = getelementptr [4 x [4 x float]], ptr addrspace(3) @tile, i32 0, i32 %id, i32 1, !dbg !23
  store float %doubled, ptr addrspace(3) %cell, !dbg !23
  store <2 x float> %scaled, ptr %p, !dbg !23
  ret void, !dbg !23
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!dx.source.contents = !{!40, !41}
!dx.source.mainFileName = !{!42}
!dx.source.args = !{!43}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, globals: !{!30})
!1 = !DIFile(filename: "scale.hlsl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "main", file: !1, line: 5, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "twice", file: !1, line: 2, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!7 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "float2", size: 64, elements: !{!8, !9})
!8 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !7, baseType: !6, size: 32)
!9 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !7, baseType: !6, size: 32, offset: 32)
!10 = !DILocalVariable(name: "pair", scope: !4, file: !1, line: 6, type: !7)
!11 = !DILocalVariable(name: "id", arg: 1, scope: !4, file: !1, line: 5, type: !12)
!12 = !DIBasicType(name: "uint", size: 32, encoding: DW_ATE_unsigned)
!20 = !DILocation(line: 2, column: 31, scope: !5)
!21 = !DILocation(line: 6, column: 10, scope: !4)
!22 = !DILocation(line: 7, column: 8, scope: !4)
!23 = !DILocation(line: 8, column: 3, scope: !4)
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "tile", scope: !0, file: !1, line: 1, type: !32, isDefinition: true)
!32 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 512, elements: !{!33, !33})
!33 = !DISubrange(count: 4)
!40 = !{!"common.hlsli", !"the included text"}
!41 = !{!"scale.hlsl", !"the main text"}
!42 = !{!"scale.hlsl"}
!43 = !{!"-Zi", !"scale.hlsl"}
