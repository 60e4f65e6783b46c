; A load of 64-bit integers asks for them even when nothing uses its result.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: obj2yaml %t.dxil | FileCheck %s
; CHECK: Int64Ops: true

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.RawBuffer", i64, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call {i64, i1} @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", i64, 0, 0) %h, i32 0, i32 0)
  ret void
}
