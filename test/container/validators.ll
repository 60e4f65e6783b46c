; Each validator gets its own formats, with no warning.
; DEFINE: %{minor} = 0
; DEFINE: %{compile} = sed 's/MINOR/%{minor}/' %s | %llc --filetype=obj -o %t.%{minor}.dxil 2>&1 | count 0
; DEFINE: %{check} = obj2yaml %t.%{minor}.dxil | FileCheck %s --check-prefixes
; RUN: %{compile} && %{check}=NO-USAGE,APART && %{check}=V0
; REDEFINE: %{minor} = 4
; RUN: %{compile} && %{check}=NO-USAGE,APART && %{check}=V1
; REDEFINE: %{minor} = 5
; RUN: %{compile} && %{check}=USAGE,APART && %{check}=V1
; REDEFINE: %{minor} = 6
; RUN: %{compile} && %{check}=USAGE,APART && %{check}=V2
; REDEFINE: %{minor} = 7
; RUN: %{compile} && %{check}=USAGE,SHARED && %{check}=V2
; REDEFINE: %{minor} = 8
; RUN: %{compile} && %{check}=USAGE,SHARED && %{check}=V3

; Before 1.7, each element has its own copy of its name, and the part is not padded.
; APART:       Name: ISG1
; APART-NEXT:  Size: 78
; SHARED:      Name: ISG1
; SHARED-NEXT: Size: 76
; NO-USAGE: ExclusiveMask: 0
; USAGE:    ExclusiveMask: 1
; V0: Version: 0
; V0: ResourceStride: 16
; V1: Version: 1{{$}}
; V1: ResourceStride: 16
; V2: Version: 2
; V2: ResourceStride: 24
; V3: Version: 3
; V3: EntryName: main

; A validator that does not know the shader model cannot be served.
; RUN: sed 's/MINOR/2/' %s | %llc -mtriple=dxil-pc-shadermodel6.4-vertex --filetype=obj -o %t.newer.dxil 2>&1 \
; RUN:   | FileCheck %s --check-prefix=NEWER
; NEWER: warning: the container is for validator 1.4, not 1.2

; LLVM's own tests pin the format of 1.8 for this pair of triple and validator.
; RUN: sed 's/MINOR/7/; s/-pc-/-unknown-/' %s | %llc --filetype=obj -o %t.pinned.dxil 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PINNED
; PINNED: warning: the container is for validator 1.8, not 1.7

target triple = "dxil-pc-shadermodel6.0-vertex"

define void @main() "hlsl.shader"="vertex" {
  %index = call i32 @llvm.dx.load.input(i32 0, i32 0, i32 0, i8 0, i32 poison)
  %buffer = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pointer = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %buffer, i32 %index)
  %value = load i32, ptr %pointer
  call void @llvm.dx.store.output(i32 0, i32 0, i32 0, i8 0, i32 poison, i32 %value)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 MINOR}
!dx.semantic.signatures = !{!1}
!1 = !{ptr @main, !{!2, !3}, !{!2}}
!2 = !{i32 0, !"ID", i32 5, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!3 = !{i32 1, !"ID", i32 1, i32 0, !{i32 1}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0}
