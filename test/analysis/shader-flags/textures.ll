; A level-of-detail clamp needs tiled resources, and a varying offset needs shader model 6.7.
; RUN: %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.7-pixel %s -o %t.dxil
; RUN: obj2yaml %t.dxil | grep true | FileCheck %s --implicit-check-not=true
; RUN: not %llc --filetype=obj -mtriple=dxil-pc-shadermodel6.6-pixel %s -o %t.early

; CHECK: TiledResources: true
; CHECK: ROVs: true
; CHECK: AdvancedTextureOps: true

declare float @llvm.dx.resource.sample.clamp.f32(target("dx.Texture", float, 0, 0, 0, 1), target("dx.Sampler", 0), float, i32, float)

define void @main() "hlsl.shader"="pixel" {
  %t = call target("dx.Texture", float, 0, 0, 0, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %u = call target("dx.RawBuffer", i32, 1, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 1) %u, i32 0)
  %offset = load i32, ptr %p
  %x = call float @llvm.dx.resource.sample.clamp.f32(target("dx.Texture", float, 0, 0, 0, 1) %t, target("dx.Sampler", 0) %s, float 0.5, i32 %offset, float 2.0)
  %n = fptosi float %x to i32
  store i32 %n, ptr %p
  ret void
}
