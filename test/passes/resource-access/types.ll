; Aggregates, long vectors, bools, bytes and misaligned wide values are moved in pieces.
; The oracle leaves misaligned accesses undefined, so the device checks them.
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil
; RUN: sed 's/shadermodel6.6/shadermodel6.0/' %s > %t.ll
; RUN: %llc --filetype=obj %t.ll -o %t.dxil
; RUN: %root/scripts/lavapipe %s %t.dxil

; BUFFER t0 ByteAddressBuffer hex32: 0x04030201 0x08070605 0 1 5 6
; BUFFER u0 RWByteAddressBuffer count=16 hex32: 0xffffffff
; EXPECT u0 hex32: 0x04030201 0x08070605 0 1 5 6 0x08070605 0 1 0 0xff07ffff 0x08070605 0 1 0x05040302 0xffffffff

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %i0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %in, i32 0)
  %o0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 0)
  %long = load <6 x i32>, ptr %i0, align 4
  store <6 x i32> %long, ptr %o0, align 4

  %i4 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %in, i32 4)
  %o24 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 24)
  %record = load { i32, [2 x i1] }, ptr %i4, align 4
  store { i32, [2 x i1] } %record, ptr %o24, align 4
  %flag = extractvalue { i32, [2 x i1] } %record, 1, 0
  %o36 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 36)
  store i1 %flag, ptr %o36, align 4

  %i6 = getelementptr i8, ptr %i4, i32 2
  %byte = load i8, ptr %i6
  %o42 = getelementptr i8, ptr %o36, i32 6
  store i8 %byte, ptr %o42

  %o44 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 44)
  %odd = load i96, ptr %i4, align 4
  store i96 %odd, ptr %o44, align 4

  %i1 = getelementptr i8, ptr %i0, i32 1
  %straddling = load i32, ptr %i1, align 1
  %o56 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %out, i32 56)
  store i32 %straddling, ptr %o56
  ret void
}
