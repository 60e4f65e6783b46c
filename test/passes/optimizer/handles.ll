; The optimiser makes a phi or a select of a handle that is kept in a variable. Its output is valid.
; RUN: %opt -O2 %s | %llc --filetype=obj -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; BUFFER u0 RWStructuredBuffer stride=4 int32: 0 0
; BUFFER u1 RWStructuredBuffer stride=4 int32: 0 0
; EXPECT u0 int32: 7 0
; EXPECT u1 int32: 3 7
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  %chosen = alloca target("dx.RawBuffer", i32, 1, 0)
  %lane = call i32 @llvm.dx.thread.id(i32 0)
  %first = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %first, ptr %chosen
  %is_first = icmp eq i32 %lane, 0
  br i1 %is_first, label %join, label %other
other:
  %second = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %second, i32 0, i32 0, i32 3)
  store target("dx.RawBuffer", i32, 1, 0) %second, ptr %chosen
  br label %join
join:
  %buffer = load target("dx.RawBuffer", i32, 1, 0), ptr %chosen
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %lane, i32 0, i32 7)
  ret void
}
