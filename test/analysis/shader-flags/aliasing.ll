; UAVs that may alias are never promised not to, even in a shader with no other flag.
; RUN: %llc %s -o - | FileCheck %s
; RUN: %llc --filetype=obj %s -o %t.dxil
; CHECK: = !{i32 0, i64 2, i32 4,

target triple = "dxil-pc-shadermodel6.7-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", float, 1, 0, 0) %h, i32 0, float 1.0)
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.resmayalias", i32 1}
