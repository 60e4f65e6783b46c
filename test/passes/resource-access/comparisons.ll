; Chosen pointers compare as addresses do: with ordinary memory, and across strides.
; RUN: oracle %s
; RUN: oracle -passes=dxil-backend %s

; BUFFER t0 StructuredBuffer stride=4 int32: 1 0
; BUFFER t1 StructuredBuffer stride=8 int32: 0 0 0 0
; BUFFER u0 RWStructuredBuffer stride=4 count=4 int32: 9
; EXPECT u0 int32: 1 0 1 1

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %local = alloca [2 x i32]
  %words = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pairs = call target("dx.RawBuffer", [2 x i32], 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %word = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %words, i32 0)
  %pair = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [2 x i32], 0, 0) %pairs, i32 1)
  %one = load i32, ptr %word
  %yes = icmp eq i32 %one, 1

  %in.memory = select i1 %yes, ptr %local, ptr %word
  %second = getelementptr i32, ptr %in.memory, i32 1
  %in.pairs = select i1 %yes, ptr %pair, ptr %word
  %same = icmp eq ptr %in.memory, %local
  %moved = icmp eq ptr %second, %local
  %before = icmp ult ptr %in.memory, %second
  %strided = icmp eq ptr %in.pairs, %pair

  %r0 = zext i1 %same to i32
  %r1 = zext i1 %moved to i32
  %r2 = zext i1 %before to i32
  %r3 = zext i1 %strided to i32
  %to0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  %to1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  %to2 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 2)
  %to3 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 3)
  store i32 %r0, ptr %to0
  store i32 %r1, ptr %to1
  store i32 %r2, ptr %to2
  store i32 %r3, ptr %to3
  ret void
}
