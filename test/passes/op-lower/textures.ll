; RUN: %opt -passes=dxil-resource-access,dxil-op-lower -S %s | FileCheck %s

target triple = "dxil-pc-shadermodel6.6-pixel"

; CHECK-LABEL: @sampled(
; CHECK: @dx.op.sampleCmp.f32(i32 64, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 3, i32 4, i32 undef, float %reference, float undef)
; CHECK: @dx.op.textureLoad.f32(i32 66, {{.*}}, i32 7, i32 5, i32 6, i32 undef, i32 0, i32 0, i32 undef)
define void @sampled(float %reference) {
  %image = call target("dx.Texture", float, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %sampler = call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %lit = call float @llvm.dx.resource.samplecmp.f32(target("dx.Texture", float, 0, 0, 0, 2) %image, target("dx.Sampler", 1) %sampler, <2 x float> <float 1.0, float 2.0>, float %reference, <2 x i32> <i32 3, i32 4>)
  %texel = call float @llvm.dx.resource.load.level.f32(target("dx.Texture", float, 0, 0, 0, 2) %image, <2 x i32> <i32 5, i32 6>, i32 7, <2 x i32> zeroinitializer)
  ret void
}

; A writable texture has no levels.
; CHECK-LABEL: @written(
; CHECK: @dx.op.textureLoad.i32(i32 66, {{.*}}, i32 undef, i32 %x, i32 undef, i32 undef, i32 undef, i32 undef, i32 undef)
; CHECK: @dx.op.textureStore.i32(i32 67, {{.*}}, i32 %x, i32 undef, i32 undef, i32 %new, i32 %new, i32 %new, i32 %new, i8 15)
; CHECK: @dx.op.atomicBinOp.i32(i32 78, {{.*}}, i32 2, i32 %x, i32 undef, i32 undef, i32 8)
define void @written(i32 %x) {
  %line = call target("dx.Texture", i32, 1, 0, 0, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.Texture", i32, 1, 0, 0, 1) %line, i32 %x)
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  %before = call i32 @llvm.dx.interlocked.or.i32.p0(ptr %p, i32 8)
  ret void
}

declare float @llvm.dx.resource.samplecmp.f32(target("dx.Texture", float, 0, 0, 0, 2), target("dx.Sampler", 1), <2 x float>, float, <2 x i32>)
declare float @llvm.dx.resource.load.level.f32(target("dx.Texture", float, 0, 0, 0, 2), <2 x i32>, i32, <2 x i32>)
declare i32 @llvm.dx.interlocked.or.i32.p0(ptr, i32)
