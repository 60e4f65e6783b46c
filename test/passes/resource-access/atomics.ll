; Atomics on structured, byte-address and typed buffers give the old value.
; RUN: oracle %s
; RUN: oracle -passes=dxil-backend %s

; BUFFER u0 RWStructuredBuffer stride=8 int32: 10 20
; BUFFER u1 RWByteAddressBuffer int32: 5 -6
; BUFFER u2 RWBuffer channels=1 int32: 7 8
; EXPECT u0 int32: 1 17
; EXPECT u1 int32: 5 20
; EXPECT u2 int32: 7 -6

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %structured = call target("dx.RawBuffer", { i32, i32 }, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %raw = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %typed = call target("dx.TypedBuffer", i32, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", { i32, i32 }, 1, 0) %structured, i32 0)
  %member = getelementptr i8, ptr %element, i32 4
  %twenty = atomicrmw sub ptr %member, i32 3 monotonic
  %word = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %raw, i32 4)
  %minus.six = atomicrmw max ptr %word, i32 %twenty monotonic
  %texel = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i32, 1, 0, 0) %typed, i32 1)
  %result = cmpxchg ptr %texel, i32 8, i32 %minus.six monotonic monotonic
  %swapped = extractvalue { i32, i1 } %result, 1
  %flag = zext i1 %swapped to i32
  %ten = atomicrmw xchg ptr %element, i32 %flag monotonic
  ret void
}
