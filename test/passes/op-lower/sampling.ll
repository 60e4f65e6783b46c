; The texture intrinsics reach a container, which the validator sees if it is there.
; RUN: %opt -passes=dxil-op-lower -S %s | FileCheck %s
; RUN: %llc --filetype=obj %s -o %t.dxil
; RUN: sed 's/i32 -2>/i32 -9>/' %s | not %opt -passes=dxil-op-lower -S 2>&1 | FileCheck %s --check-prefix=FAR
; RUN: sed 's/> %%corner)/> poison)/' %s | %opt -passes=dxil-op-lower -S | FileCheck %s --check-prefix=UNDEFINED

; UNDEFINED: @dx.op.calculateLOD.f32(i32 81, {{.*}}, float 0.000000e+00, float 0.000000e+00, float undef, i1 true)
; FAR: error: in function main: a texture offset is -9, expected -8 to 7

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %image = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call target("dx.Texture", <4 x float>, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %plain = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %comparing = call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)

  ; CHECK: @dx.op.getDimensions(i32 72, {{.*}}, i32 0)
  %size = call <2 x i32> @llvm.dx.resource.getdimensions.xy(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %image)
  ; CHECK: [[SIZES:%.*]] = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, {{.*}}, i32 1)
  ; CHECK: extractvalue %dx.types.Dimensions [[SIZES]], 3
  %sizes = call <3 x i32> @llvm.dx.resource.getdimensions.levels.xy(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %image, i32 1)
  %levels = extractelement <3 x i32> %sizes, i32 2
  %corner = uitofp <2 x i32> %size to <2 x float>
  ; CHECK: @dx.op.calculateLOD.f32(i32 81, {{.*}}, float undef, i1 true)
  %lod = call float @llvm.dx.resource.calculate.lod(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %image, target("dx.Sampler", 0) %plain, <2 x float> %corner)
  %at = insertelement <2 x float> %corner, float %lod, i32 0

  ; CHECK: @dx.op.sample.f32(i32 60,
  %v0 = call <4 x float> @llvm.dx.resource.sample(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %image, target("dx.Sampler", 0) %plain, <2 x float> %at, <2 x i32> <i32 1, i32 -2>)

  ; CHECK: @dx.op.sampleBias.f32(i32 61,
  %v1 = call <4 x float> @llvm.dx.resource.samplebias.clamp(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %image, target("dx.Sampler", 0) %plain, <2 x float> %at, float 1.0, <2 x i32> zeroinitializer, float 2.0)
  %sum1 = fadd <4 x float> %v0, %v1

  ; CHECK: @dx.op.sampleGrad.f32(i32 63,
  %v2 = call <4 x float> @llvm.dx.resource.samplegrad(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %image, target("dx.Sampler", 0) %plain, <2 x float> %at, <2 x float> %at, <2 x float> %at, <2 x i32> zeroinitializer)
  %sum2 = fadd <4 x float> %sum1, %v2

  ; CHECK: @dx.op.textureGather.f32(i32 73, {{.*}}, float undef, float undef, i32 0, i32 0, i32 2)
  %v3 = call <4 x float> @llvm.dx.resource.gather(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %image, target("dx.Sampler", 0) %plain, <2 x float> %at, i32 2, <2 x i32> zeroinitializer)
  %sum3 = fadd <4 x float> %sum2, %v3

  ; CHECK: @dx.op.textureGatherCmp.f32(i32 74, {{.*}}, i32 1, i32 2, i32 0, float 5.000000e-01)
  %v4 = call <4 x float> @llvm.dx.resource.gather.cmp(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %image, target("dx.Sampler", 1) %comparing, <2 x float> %at, float 0.5, i32 0, <2 x i32> <i32 1, i32 2>)
  %sum4 = fadd <4 x float> %sum3, %v4

  ; CHECK: @dx.op.textureLoad.f32(i32 66,
  %v5 = call <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %image, <2 x i32> %size, i32 %levels, <2 x i32> zeroinitializer)
  %sum5 = fadd <4 x float> %sum4, %v5

  ; CHECK: @dx.op.textureStore.f32(i32 67,
  call void @llvm.dx.resource.store.texture(target("dx.Texture", <4 x float>, 1, 0, 0, 2) %out, <2 x i32> %size, <4 x float> %sum5)
  ret void
}

declare <2 x i32> @llvm.dx.resource.getdimensions.xy(target("dx.Texture", <4 x float>, 0, 0, 0, 2))
declare <3 x i32> @llvm.dx.resource.getdimensions.levels.xy(target("dx.Texture", <4 x float>, 0, 0, 0, 2), i32)
declare float @llvm.dx.resource.calculate.lod(target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>)
declare <4 x float> @llvm.dx.resource.sample(target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, <2 x i32>)
declare <4 x float> @llvm.dx.resource.samplebias.clamp(target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, float, <2 x i32>, float)
declare <4 x float> @llvm.dx.resource.samplegrad(target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, <2 x float>, <2 x float>, <2 x i32>)
declare <4 x float> @llvm.dx.resource.gather(target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, i32, <2 x i32>)
declare <4 x float> @llvm.dx.resource.gather.cmp(target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 1), <2 x float>, float, i32, <2 x i32>)
declare <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 0, 0, 0, 2), <2 x i32>, i32, <2 x i32>)
declare void @llvm.dx.resource.store.texture(target("dx.Texture", <4 x float>, 1, 0, 0, 2), <2 x i32>, <4 x float>)
