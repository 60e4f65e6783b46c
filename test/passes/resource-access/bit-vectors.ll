; Bits that fill whole bytes are packed. Fewer are bools, of a word each.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil

; BUFFER t0 StructuredBuffer stride=8 hex32: 0x80000001 0x00000106
; BUFFER t1 StructuredBuffer stride=12 hex32: 1 0 7
; BUFFER u0 RWStructuredBuffer stride=12 hex32: 0 0 0xffffffff
; EXPECT u0 hex32: 0x80000001 0x00000107 0xffffff85

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %words = call target("dx.RawBuffer", <2 x i32>, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %bools = call target("dx.RawBuffer", [3 x i32], 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", [3 x i32], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <2 x i32>, 0, 0) %words, i32 0)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [3 x i32], 1, 0) %out, i32 0)
  %bits = load <64 x i1>, ptr %from, align 4
  %top = extractelement <64 x i1> %bits, i32 31
  %changed = insertelement <64 x i1> %bits, i1 %top, i32 32
  store <64 x i1> %changed, ptr %to, align 4

  %flags.at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [3 x i32], 0, 0) %bools, i32 0)
  %flags = load <3 x i1>, ptr %flags.at, align 4
  %byte = getelementptr i8, ptr %to, i32 8
  %eight = shufflevector <3 x i1> %flags, <3 x i1> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 1, i32 1, i32 1, i32 1, i32 2>
  store <8 x i1> %eight, ptr %byte, align 4
  ret void
}
