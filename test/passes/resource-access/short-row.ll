; Without native 16-bit types, a last 16-bit constant is cut from the word that it starts.
; RUN: oracle -passes=dxil-backend %s

; BUFFER b0 ConstantBuffer hex16: 0x1 0x2 0x10
; BUFFER u0 RWStructuredBuffer stride=4 int32: 9
; EXPECT u0 int32: 16

target triple = "dxil-pc-shadermodel6.6-compute"

%Layout = type <{ float, i16 }>

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %constants = call target("dx.CBuffer", %Layout) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %from = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Layout) %constants, i32 4)
  %last = load i16, ptr addrspace(2) %from
  %word = zext i16 %last to i32
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %word, ptr %to
  ret void
}
