; dxil-raise gives back what the front end said, and refuses what is no whole container.
; RUN: rm -rf %t && mkdir %t
; RUN: %llc --filetype=obj %s -o %t/shader.dxil
; RUN: dxil-raise %t/shader.dxil -o %t/shader.ll
; RUN: FileCheck %s --implicit-check-not='!dx.' --implicit-check-not=dx.op < %t/shader.ll
; RUN: dxil-raise - < %t/shader.dxil | cmp - %t/shader.ll
; RUN: %llc --filetype=obj %t/shader.ll -o %t/again.dxil
; RUN: cmp %t/shader.dxil %t/again.dxil

; CHECK: target triple = "dxil-pc-shadermodel6.6-pixel"
; CHECK: "hlsl.earlydepthstencil" "hlsl.shader"="pixel"
; CHECK-DAG: !dx.valver =
; CHECK-DAG: !dx.semantic.signatures =
; CHECK-DAG: !dx.rootsignatures =
; CHECK-DAG: !"dx.allresourcesbound", i32 1}
; CHECK-DAG: !{i32 0, !"SV_Target", i32 9, i32 16, !{{[0-9]+}}, i32 0, i32 1, i8 2, i32 3, i8 0, i8 2, i8 0, i32 0}
; CHECK-DAG: !{!"RootFlags", i32 1}
; CHECK-DAG: !{!"RootConstants", i32 5, i32 1, i32 2, i32 3}
; CHECK-DAG: !{!"RootUAV", i32 0, i32 4, i32 5, i32 8}
; CHECK-DAG: !{!"SRV", i32 -1, i32 6, i32 7, i32 8, i32 1}
; CHECK-DAG: !{!"StaticSampler", i32 85, i32 1, i32 2, i32 3, float -1.500000e+00, i32 16, i32 4, i32 2, float 0.000000e+00, float 8.000000e+00, i32 9, i32 0, i32 5, i32 0}

; A listing, and what dxil-translate-metadata leaves, compile to the same container.
; RUN: %llc %s -o - | %llc --filetype=obj -o %t/listed.dxil
; RUN: cmp %t/shader.dxil %t/listed.dxil
; RUN: %opt -passes=dxil-translate-metadata %s | %llc --filetype=obj -o %t/translated.dxil
; RUN: cmp %t/shader.dxil %t/translated.dxil

; A root signature alone.
; RUN: sed -n '/^!dx.rootsig/,$p' %s | sed 's/ptr @main/null/' \
; RUN:   | %llc -mtriple=dxil-pc-shadermodel1.1-rootsignature --filetype=obj -o %t/alone
; RUN: dxil-raise %t/alone | %llc --filetype=obj -o - | cmp - %t/alone

; DEFINE: %{refused} = -o %t/out 2>&1 | FileCheck %s --check-prefix
; RUN: not dxil-raise %t/absent %{refused}=ABSENT
; ABSENT: dxil-raise: error: cannot read {{.*}}absent: No such file
; RUN: not dxil-raise %s %{refused}=TEXT
; TEXT: raise.ll: it is not a DirectX container
; RUN: head -c 100 %t/shader.dxil | not dxil-raise - %{refused}=SHORT
; SHORT: the container is truncated: it has 100 of its {{[0-9]+}} bytes
; RUN: env LC_ALL=C sed 's/SV_Target/SV_Targed/' %t/shader.dxil | not dxil-raise - %{refused}=HASH
; HASH: the container is damaged: its hash does not match
; RUN: not dxil-raise -x %{refused}=OPTION
; OPTION: unknown option -x
; RUN: not test -e %t/out
; RUN: not dxil-raise %t/shader.dxil -o %t/./shader.dxil 2>&1 | FileCheck %s --check-prefix=SAME-FILE
; SAME-FILE: is both the container and the output

; RUN: python3 %S/Inputs/damage.py %t/shader.dxil %t | FileCheck %s --check-prefix=FUZZ
; FUZZ: LLVM cannot read its bitcode, which may be damaged

target triple = "dxil-pc-shadermodel6.6-pixel"

define void @main() "hlsl.shader"="pixel" "hlsl.earlydepthstencil" {
  call void @llvm.dx.store.output(i32 0, i32 0, i32 0, i8 1, i32 poison, float 0.5)
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.allresourcesbound", i32 1}
!dx.semantic.signatures = !{!1}
!1 = !{ptr @main, null, !{!2}}
!2 = !{i32 0, !"SV_Target", i32 9, i32 16, !{i32 3}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}

!dx.rootsignatures = !{!3}
!3 = !{ptr @main, !{!4, !5, !6, !7, !8}, i32 2}
!4 = !{!"RootFlags", i32 1}
!5 = !{!"RootConstants", i32 5, i32 1, i32 2, i32 3}
!6 = !{!"RootUAV", i32 0, i32 4, i32 5, i32 8}
!7 = !{!"DescriptorTable", i32 0, !{!"SRV", i32 -1, i32 6, i32 7, i32 8, i32 1}}
!8 = !{!"StaticSampler", i32 85, i32 1, i32 2, i32 3, float -1.5, i32 16, i32 4, i32 2, float 0.0, float 8.0, i32 9, i32 0, i32 5, i32 0}
