; What the validator would refuse is an error, and leaves no file.
; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{refuse} = not %llc --filetype=obj -disable-dxil-remove-unused-resources -o %t/out 2>&1
; RUN: echo | %{refuse} -mtriple=dxil-pc-shadermodel6.0-compute | FileCheck %s --check-prefix=EMPTY
; RUN: echo | %{refuse} -mtriple=dxil-pc-shadermodel6.2-library | FileCheck %s --check-prefix=LIBRARY
; RUN: echo | %{refuse} -mtriple=dxil-pc-shadermodel5.0-compute | FileCheck %s --check-prefix=MODEL
; RUN: %{refuse} %t/entries.ll | FileCheck %t/entries.ll
; RUN: %{refuse} %t/resources.ll | FileCheck %t/resources.ll
; RUN: %{refuse} %t/flags.ll | FileCheck %t/flags.ll
; RUN: %{refuse} %t/counter.ll | FileCheck %t/counter.ll
; RUN: not test -e %t/out

; EMPTY: error: no entry point: a compute shader needs a function with "hlsl.shader"="compute"
; LIBRARY: error: a library needs shader model 6.3
; MODEL: error: {{.*}} names no shader model

;--- entries.ll
target triple = "dxil-pc-shadermodel6.8-library"
; CHECK: in function hull: a hull shader needs the attribute "hlsl.patchconstantfunc"
define void @hull() "hlsl.shader"="hull" { ret void }
; CHECK: in function typed: an entry point takes no parameters
define void @typed(i32 %x) "hlsl.shader"="vertex" { ret void }
; CHECK: in function none: "hlsl.numthreads" is [0, 0, 0], expected 1 to 1024
define void @none() "hlsl.shader"="compute" { ret void }
; CHECK: in function many: "hlsl.numthreads" is [65536, 65536, 1]
define void @many() "hlsl.shader"="compute" "hlsl.numthreads"="65536,65536,1" { ret void }
; CHECK: in function deep: "hlsl.numthreads" is [1, 1, 65]
define void @deep() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,65" { ret void }
; CHECK: in function odd: "hlsl.wavesize" is [12, 0, 0], expected powers of two
define void @odd() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="12,0,0" { ret void }
; CHECK: in function outside: "hlsl.wavesize" is [8, 16, 32]
define void @outside() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="8,16,32" { ret void }
; CHECK: in function waves: only a compute shader or a node has a wave size
define void @waves() "hlsl.shader"="pixel" "hlsl.wavesize"="8,0,0" { ret void }

;--- resources.ll
target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
; CHECK: stride is 2052, expected at most 2048
  call target("dx.RawBuffer", [513 x i32], 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
; CHECK: stride is 2, expected at most 2048 and a multiple of 4
  call target("dx.RawBuffer", i16, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
; CHECK: a typed resource holds up to 16 bytes {{.*}} not <3 x double>
  call target("dx.TypedBuffer", <3 x double>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
; CHECK: an array of 3 resources runs past the last register
  call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 -2, i32 3, i32 0, ptr null)
; CHECK: only a pixel shader has rasterizer-ordered views
  call target("dx.RawBuffer", i8, 1, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
; CHECK: a cube texture cannot be writable
  call target("dx.Texture", float, 1, 0, 0, 5) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
; CHECK: only a writable structured buffer has a counter
  %raw = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i8, 1, 0) %raw, i8 1)
; CHECK: a constant buffer has 65552 bytes
  call target("dx.CBuffer", <{ [4097 x <4 x i32>] }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
; CHECK: index 4 is outside an array of 4 resources
  call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 7, i32 4, i32 4, ptr null)
  ret void
}

;--- counter.ll
target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
; CHECK: a buffer with a counter cannot be coherent
  %queue = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %queue, i8 1)
  fence seq_cst
  ret void
}

;--- flags.ll
target triple = "dxil-pc-shadermodel6.6-library"
@shared = internal addrspace(3) global float undef
; CHECK: in function msaa: the feature "Writeable MSAA Textures" needs shader model 6.7
define void @msaa() "hlsl.export" {
  call target("dx.MSTexture", float, 1, 4, 0, 3) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}
; CHECK: in function line: derivatives need threads in quads, but "hlsl.numthreads" is [6, 1, 1]
define void @line() "hlsl.shader"="compute" "hlsl.numthreads"="6,1,1" {
  %x = load float, ptr addrspace(3) @shared
  %y = call float @llvm.dx.ddx.coarse(float %x)
  store float %y, ptr addrspace(3) @shared
  ret void
}
