; Inlining and optimising keep the bits of constants that pass between lanes of 24 and 32 bits.
; RUN: oracle -passes=dxil-backend %s
; RUN: oracle -passes='default<O2>,dxil-backend' %s

; BUFFER u0 RWStructuredBuffer stride=16 count=20 int32: 9
; EXPECT u0 hex32: 0x332211 0x665544 0x998877 0xccbbaa 0x332211 0x665544 0x998877 0xccbbaa 0x332211 0x665544 0x998877 0xccbbaa 0x332211 0x665544 0x998877 0xccbbaa 0x332211 0x665544 0x998877 0xccbbaa

target triple = "dxil-pc-shadermodel6.6-compute"

@words = internal constant <3 x i32> <i32 u0x44332211, i32 u0x88776655, i32 u0xccbbaa99>
@triples = internal constant <4 x i24> <i24 u0x332211, i24 u0x665544, i24 u0x998877, i24 u0xccbbaa>

define internal void @put(i32 %index, <4 x i24> %value) {
  %out = call target("dx.RawBuffer", <4 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <4 x i32>, 1, 0) %out, i32 %index)
  %wide = zext <4 x i24> %value to <4 x i32>
  store <4 x i32> %wide, ptr %to
  ret void
}

define internal void @cast(i32 %index, <3 x i32> %words) {
  %value = bitcast <3 x i32> %words to <4 x i24>
  call void @put(i32 %index, <4 x i24> %value)
  ret void
}

define internal void @load() {
  %copy = alloca <3 x i32>
  store <3 x i32> <i32 u0x44332211, i32 u0x88776655, i32 u0xccbbaa99>, ptr %copy
  %copied = load <4 x i24>, ptr %copy
  call void @put(i32 4, <4 x i24> %copied)
  %narrow = load <4 x i24>, ptr @words
  call void @put(i32 2, <4 x i24> %narrow)
  %wide = load <3 x i32>, ptr @triples
  call void @cast(i32 3, <3 x i32> %wide)
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @cast(i32 0, <3 x i32> <i32 u0x44332211, i32 u0x88776655, i32 u0xccbbaa99>)
  call void @put(i32 1, <4 x i24> bitcast (<3 x i32> <i32 u0x44332211, i32 u0x88776655, i32 u0xccbbaa99> to <4 x i24>))
  call void @load()
  ret void
}
