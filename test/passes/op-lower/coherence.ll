; A mark on any handle makes its resource coherent, in the annotation and in the table.
; RUN: %llc --filetype=obj %s -o %t.dxil && %decode %t.dxil | FileCheck %s
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.dxil && %decode %t.dxil | FileCheck %s

target triple = "dxil-pc-shadermodel6.9-compute"

; A raw UAV is 0x100b. Global coherence adds 0x4000, and reorder coherence 0x10000.
; CHECK-DAG: %dx.types.ResourceProperties { i32 20491, i32 0 }
; CHECK-DAG: %dx.types.ResourceProperties { i32 69643, i32 0 }
; CHECK-DAG: %dx.types.ResourceProperties { i32 4107, i32 0 }
; CHECK-DAG: i32 0, i32 0, i32 1, i32 11, i1 true, i1 false, i1 false, null}
; CHECK-DAG: i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, [[REORDER:![0-9]+]]}
; CHECK-DAG: [[REORDER]] = !{i32 4, i1 true}
; CHECK-DAG: i32 0, i32 2, i32 1, i32 11, i1 false, i1 false, i1 false, null}
%Bytes = type target("dx.RawBuffer", i8, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %a = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %c = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %global = call %Bytes @llvm.dx.resource.annotatecoherence(%Bytes %a, i32 0)
  %reorder = call %Bytes @llvm.dx.resource.annotatecoherence(%Bytes %b, i32 1)
  call void @llvm.dx.resource.store.rawbuffer(%Bytes %global, i32 0, i32 poison, i32 1)
  call void @llvm.dx.resource.store.rawbuffer(%Bytes %reorder, i32 0, i32 poison, i32 2)
  call void @llvm.dx.resource.store.rawbuffer(%Bytes %c, i32 0, i32 poison, i32 3)
  ret void
}

declare %Bytes @llvm.dx.resource.annotatecoherence(%Bytes, i32)
