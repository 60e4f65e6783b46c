; With the flag, shader model 6.9 computes on whole vectors. Memory still goes by lane.
; RUN: %llc --filetype=obj %s -o %t.dxil && %decode %t.dxil | FileCheck %s
; RUN: sed 's/vectors", i32 1/vectors", i32 0/' %s | %llc --filetype=obj -o %t.dxil
; RUN: %decode %t.dxil | FileCheck %s --check-prefix=LANES

target triple = "dxil-pc-shadermodel6.9-compute"

%Bytes = type target("dx.RawBuffer", i8, 1, 0)

@shared = internal addrspace(3) global <6 x float> undef

; CHECK: call %dx.types.ResRet.v6f32 @dx.op.rawBufferVectorLoad.v6f32(i32 303,
; CHECK-COUNT-6: load float, ptr addrspace(3)
; CHECK: fadd <6 x float>
; CHECK: @dx.op.unary.v6f32(i32 13,
; CHECK: @dx.op.unary.v6f32(i32 22,
; CHECK: @dx.op.rawBufferVectorStore.v6f32(i32 304,
; CHECK: call float @dx.op.dot.v6f32(i32 311,
; LANES: @dx.op.rawBufferVectorLoad.v6f32(i32 303,
; LANES-COUNT-6: @dx.op.unary.f32(i32 13,
; LANES: @dx.op.rawBufferVectorStore.v6f32(i32 304,
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %loaded = call {<6 x float>, i32} @llvm.dx.raw.buffer.vector.load(%Bytes %h, i32 0, i32 poison, i32 4)
  %x = extractvalue {<6 x float>, i32} %loaded, 0
  %y = load <6 x float>, ptr addrspace(3) @shared
  %sum = fadd <6 x float> %x, %y
  %sine = call <6 x float> @llvm.sin(<6 x float> %sum)
  %part = call <6 x float> @llvm.dx.frac(<6 x float> %sine)
  call void @llvm.dx.raw.buffer.vector.store(%Bytes %h, i32 0, i32 poison, <6 x float> %part, i32 4)
  %dot = call float @llvm.dx.fdot(<6 x float> %x, <6 x float> %part)
  store float %dot, ptr addrspace(3) @shared
  ret void
}

declare {<6 x float>, i32} @llvm.dx.raw.buffer.vector.load(%Bytes, i32, i32, i32)
declare void @llvm.dx.raw.buffer.vector.store(%Bytes, i32, i32, <6 x float>, i32)

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativevectors", i32 1}
