; memcpy, memmove and memset, of constant and dynamic lengths.
; RUN: oracle %s
; RUN: oracle -passes=dxil-backend %s

; BUFFER t0 StructuredBuffer stride=16 int32: 2 20 30 40
; BUFFER u0 RWStructuredBuffer stride=16 count=16 hex32: 0
; EXPECT u0 hex32: 2 2 20 30 2 20 0 0 0x07070707 0x0707 0 0 30 40 0 0

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %local = alloca [4 x i32]
  %in = call target("dx.RawBuffer", [4 x i32], 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", [4 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [4 x i32], 0, 0) %in, i32 0)
  %two = load i32, ptr %from
  %o0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [4 x i32], 1, 0) %out, i32 0)
  call void @llvm.memcpy(ptr align 4 %o0, ptr align 4 %from, i32 16, i1 false)
  %shifted = getelementptr i32, ptr %o0, i32 1
  call void @llvm.memmove(ptr align 4 %shifted, ptr align 4 %o0, i32 12, i1 false)

  %o1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [4 x i32], 1, 0) %out, i32 1)
  %eight = shl i32 %two, 2
  call void @llvm.memcpy(ptr align 4 %o1, ptr align 4 %from, i32 %eight, i1 false)

  %o2 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [4 x i32], 1, 0) %out, i32 2)
  %six = mul i32 %two, 3
  call void @llvm.memset(ptr align 4 %o2, i8 7, i32 %six, i1 false)

  call void @llvm.memcpy(ptr align 4 %local, ptr align 4 %from, i32 16, i1 false)
  %tail = getelementptr i32, ptr %local, i32 %two
  %o3 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [4 x i32], 1, 0) %out, i32 3)
  call void @llvm.memcpy(ptr align 4 %o3, ptr align 4 %tail, i32 8, i1 false)
  ret void
}
