; Without native 16-bit types, calls that move such values are rewritten to move words.
; RUN: oracle -passes=dxil-resource-access %s
; RUN: %opt -passes=dxil-resource-access -S %s | FileCheck %s --implicit-check-not='call {{.*}}{{i16|f16}}.tdx'
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; CHECK: load.cbufferrow.4

; BUFFER b0 ConstantBuffer hex32: 0 0 0x22221111 0
; BUFFER t0 ByteAddressBuffer hex32: 0x04030201 0x08070605
; BUFFER u0 RWStructuredBuffer stride=8 hex32: 0xffffffff 0xffffffff 0xffffffff 0xffffffff
; EXPECT u0 hex32: 0x0403ffff 0xffff0605 0xffffffff 0x2222ffff
target triple = "dxil-pc-shadermodel6.2-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %constants = call target("dx.CBuffer", [4 x i32]) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %in = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", [4 x i16], 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %two = add i32 %id, 2
  %loaded = call { <2 x i16>, i1 } @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", i8, 0, 0) %in, i32 %two, i32 poison)
  %pair = extractvalue { <2 x i16>, i1 } %loaded, 0
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", [4 x i16], 1, 0) %out, i32 0, i32 %two, <2 x i16> %pair)
  %row = call { i16, i16, i16, i16, i16, i16, i16, i16 } @llvm.dx.resource.load.cbufferrow.8(target("dx.CBuffer", [4 x i32]) %constants, i32 0)
  %sixth = extractvalue { i16, i16, i16, i16, i16, i16, i16, i16 } %row, 5
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", [4 x i16], 1, 0) %out, i32 1, i32 6, i16 %sixth)
  ret void
}
