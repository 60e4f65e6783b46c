; With the flag, a resource keeps its binding when the last use of its load goes late.
; RUN: split-file %s %t
; RUN: cat %t/common.ll %t/straight.ll | %llc --filetype=obj -o %t/straight.dxil
; RUN: dxil-raise --describe %t/straight.dxil | FileCheck %s
; RUN: cat %t/common.ll %t/merged.ll | %llc --filetype=obj -o %t/merged.dxil
; RUN: dxil-raise --describe %t/merged.dxil | FileCheck %s
; CHECK: "Idle"

;--- common.ll
target triple = "dxil-pc-shadermodel6.0-compute"
@name = private constant [5 x i8] c"Idle\00"
attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.keepunusedresources", i32 1}

;--- straight.ll
define void @main() #0 {
  %idle = call target("dx.TypedBuffer", <4 x float>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %loaded = call {<4 x float>, i1} @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", <4 x float>, 0, 0, 0) %idle, i32 0)
  %data = extractvalue {<4 x float>, i1} %loaded, 0
  %sum = fadd <4 x float> %data, %data
  ret void
}

;--- merged.ll
define void @main() #0 {
start:
  %idle = call target("dx.TypedBuffer", <4 x float>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %loaded = call {<4 x float>, i1} @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", <4 x float>, 0, 0, 0) %idle, i32 0)
  %data = extractvalue {<4 x float>, i1} %loaded, 0
  br label %end
end:
  %merged = phi <4 x float> [%data, %start]
  %lane = extractelement <4 x float> %merged, i32 1
  ret void
}
