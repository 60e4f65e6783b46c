; Transfers of a length that is not constant: they may overlap either way, and span elements.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil

; BUFFER t0 StructuredBuffer stride=4 int32: 5
; BUFFER u0 RWStructuredBuffer stride=8 int32: 1 2 3 4 5 6 7 8
; BUFFER u1 RWByteAddressBuffer int32: 1 2 3 4 5 6 7 8
; BUFFER u2 RWStructuredBuffer stride=8 count=8 int32: 0
; EXPECT u0 int32: 1 2 1 2 3 4 5 8
; EXPECT u1 int32: 2 3 4 5 6 6 7 8
; EXPECT u2 int32: 2 3 4 5 6 0 0 0

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %count.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 0)
  %count = load i32, ptr %count.at
  %bytes = shl i32 %count, 2

  %pairs = call target("dx.RawBuffer", [2 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [2 x i32], 1, 0) %pairs, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [2 x i32], 1, 0) %pairs, i32 1)
  call void @llvm.memmove(ptr align 4 %second, ptr align 4 %first, i32 %bytes, i1 false)

  %raw = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %low = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %raw, i32 0)
  %high = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %raw, i32 4)
  call void @llvm.memmove(ptr align 4 %low, ptr align 4 %high, i32 %bytes, i1 false)

  %local = alloca [8 x i32]
  call void @llvm.memmove(ptr align 4 %local, ptr align 4 %low, i32 %bytes, i1 false)
  %other = call target("dx.RawBuffer", { i32, i32 }, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", { i32, i32 }, 1, 0) %other, i32 0)
  call void @llvm.memmove(ptr align 4 %to, ptr align 4 %local, i32 %bytes, i1 false)
  ret void
}
