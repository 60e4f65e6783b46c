; A coherence mark on a chosen handle holds for each resource that can be chosen.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %decode %t.dxil | FileCheck %s
; CHECK: i32 0, i32 0, i32 1, i32 12, i1 true,
; CHECK: i32 0, i32 1, i32 1, i32 12, i1 true,
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  %lane = call i32 @llvm.dx.thread.id(i32 0)
  %first = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %second = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %is_first = icmp eq i32 %lane, 0
  %chosen = select i1 %is_first, target("dx.RawBuffer", i32, 1, 0) %first, target("dx.RawBuffer", i32, 1, 0) %second
  %marked = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.annotatecoherence(target("dx.RawBuffer", i32, 1, 0) %chosen, i32 0)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %marked, i32 0)
  store i32 1, ptr %to
  ret void
}

declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.annotatecoherence(target("dx.RawBuffer", i32, 1, 0), i32)
