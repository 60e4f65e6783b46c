; A 16-bit value takes two bytes of a buffer, with or without native 16-bit types.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil

; BUFFER b0 ConstantBuffer hex32: 0x40003c00
; BUFFER t0 ByteAddressBuffer hex32: 0x04030201 0x08070605
; BUFFER u0 RWByteAddressBuffer hex32: 0xffffffff 0xffffffff
; EXPECT u0 hex32: 0x44000403 0x0403ffff

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %in, i32 2)
  %q = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 0)
  %x = load i16, ptr %p
  store i16 %x, ptr %q
  %r = getelementptr i8, ptr %q, i32 6
  call void @llvm.memcpy(ptr align 2 %r, ptr align 2 %p, i32 2, i1 false)
  %constants = call target("dx.CBuffer", [2 x half]) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %second = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", [2 x half]) %constants, i32 2)
  %two = load half, ptr addrspace(2) %second
  %four = fadd half %two, %two
  %s = getelementptr i8, ptr %q, i32 2
  store half %four, ptr %s
  ret void
}
