; Without native 16-bit types, a copied `half` is not converted, so a NaN keeps its bits.
; RUN: oracle -passes=dxil-backend %s
; RUN: %llc %s -o - | FileCheck %s --implicit-check-not=legacyF
; CHECK: define void @main

; BUFFER t0 ByteAddressBuffer hex16: 0x7efd 0xfc01 0x3c00 0x8001
; BUFFER u0 RWByteAddressBuffer count=2 hex32: 0x55555555
; EXPECT u0 hex16: 0x7efd 0xfc01 0x3c00 0x8001

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %in, i32 0)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 0)
  %halves = load <4 x half>, ptr %from, align 4
  store <4 x half> %halves, ptr %to, align 4
  ret void
}
