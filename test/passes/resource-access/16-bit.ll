; 16-bit accesses touch two bytes, whether or not the types are native.
; RUN: split-file %s %t
; RUN: oracle %t/copy.ll
; RUN: sed s/shadermodel6.2/shadermodel6.0/ %t/copy.ll > %t/old.ll
; RUN: oracle -passes=dxil-backend %t/copy.ll %t/old.ll %t/optimised.ll

;--- copy.ll
; A copy may start in the middle of a word.
; BUFFER t0 ByteAddressBuffer uint16: 2 0 11 12 13 14
; BUFFER u0 RWByteAddressBuffer uint16: 9 9 9 9
; EXPECT u0 uint16: 0 11 12 9
target triple = "dxil-pc-shadermodel6.2-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %in, i32 0)
  %two = load i32, ptr %first
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %in, i32 %two)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 0)
  call void @llvm.memcpy(ptr align 2 %to, ptr align 2 %from, i32 6, i1 false)
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}

;--- optimised.ll
; The optimiser stores the source of a bitcast.
; BUFFER u0 RWStructuredBuffer stride=8 uint16: 1 2 3 4
; EXPECT u0 uint16: 4 3 2 1
target triple = "dxil-pc-shadermodel6.0-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("dx.RawBuffer", i64, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i64, 1, 0) %buffer, i32 0)
  %lanes = load <4 x i16>, ptr %at
  %turned = shufflevector <4 x i16> %lanes, <4 x i16> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  store <4 x i16> %turned, ptr %at
  ret void
}
