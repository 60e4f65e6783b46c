; A copy and a fill through a pointer that may be into either of two resources.
; RUN: oracle %s
; RUN: oracle -passes=dxil-backend %s

; BUFFER u0 RWStructuredBuffer stride=8 int32: 1 2 3 4
; BUFFER u1 RWByteAddressBuffer int32: 5 6 7 8
; EXPECT u0 int32: 1 2 5 6
; EXPECT u1 int32: 0 6 7 8

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %pairs = call target("dx.RawBuffer", [2 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %raw = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [2 x i32], 1, 0) %pairs, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [2 x i32], 1, 0) %pairs, i32 1)
  %bytes = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %raw, i32 0)
  %word = load i32, ptr %first
  %is_zero = icmp eq i32 %word, 0
  %chosen = select i1 %is_zero, ptr %first, ptr %bytes
  call void @llvm.memcpy(ptr align 4 %second, ptr align 4 %chosen, i32 8, i1 false)
  call void @llvm.memset(ptr align 4 %chosen, i8 0, i32 4, i1 false)
  ret void
}
