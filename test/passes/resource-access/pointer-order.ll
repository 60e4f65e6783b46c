; A pointer before the start of its variable or resource is below it, and null is below all.
; RUN: oracle -passes=dxil-backend %s

; BUFFER t0 StructuredBuffer stride=4 int32: -1 0
; BUFFER u0 RWStructuredBuffer stride=16 count=4 int32: 9
; EXPECT u0 int32: 1 0 1 1

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %local = alloca [2 x i32]
  %words = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", <4 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %word = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %words, i32 0)
  %back = load i32, ptr %word
  %before.local = getelementptr i32, ptr %local, i32 %back
  %before.word = getelementptr i32, ptr %word, i32 %back

  %c0 = icmp ult ptr %before.local, %local
  %c1 = icmp uge ptr %before.word, %word
  %c2 = icmp ugt ptr %local, null
  %c3 = icmp ugt ptr %word, null

  %v0 = insertelement <4 x i1> poison, i1 %c0, i32 0
  %v1 = insertelement <4 x i1> %v0, i1 %c1, i32 1
  %v2 = insertelement <4 x i1> %v1, i1 %c2, i32 2
  %v3 = insertelement <4 x i1> %v2, i1 %c3, i32 3
  %results = zext <4 x i1> %v3 to <4 x i32>
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <4 x i32>, 1, 0) %out, i32 0)
  store <4 x i32> %results, ptr %to
  ret void
}
