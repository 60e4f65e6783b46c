; A constant index may not take an unbounded array past the last register.
; RUN: not %llc --filetype=obj %s -o %t 2>&1 | FileCheck %s
; CHECK: error: in function main: index 4294967294 is outside an array

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 -1, i32 -2, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %h, i32 0, i32 0, i32 1)
  ret void
}
