target triple = "dxil-pc-shadermodel6.6-compute"

%Image = type target("dx.Texture", float, 0, 0, 0, 2)
%Depth = type target("dx.Texture", float, 0, 0, 0, 7)
%Sampler = type target("dx.Sampler", 0)
%Comparer = type target("dx.Sampler", 1)
%LevelSampler = type target("dx.Sampler", 0)
%Output = type target("dx.RawBuffer", <3 x float>, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,2,1" {
  %image = call %Image @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %depth = call %Depth @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %sampler = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %comparer = call %Comparer @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %leveller = call %LevelSampler @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %output = call %Output @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %offsets = insertelement <2 x i32> zeroinitializer, i32 7, i32 1
  %biased = call float @llvm.dxil.resource.samplebias(%Image %image, %Sampler %sampler, <2 x float> zeroinitializer, float 1.5, <2 x i32> %offsets)
  %lit = call float @llvm.dxil.resource.samplecmplevelzero(%Depth %depth, %Comparer %comparer, <3 x float> zeroinitializer, float 0.5, <2 x i32> zeroinitializer)
  %level = call float @llvm.dxil.resource.calculate.lod(%Image %image, %LevelSampler %leveller, <2 x float> zeroinitializer)
  %x = insertelement <3 x float> poison, float %biased, i32 0
  %xy = insertelement <3 x float> %x, float %lit, i32 1
  %xyz = insertelement <3 x float> %xy, float %level, i32 2
  call void @llvm.dx.resource.store.rawbuffer(%Output %output, i32 %id, i32 0, <3 x float> %xyz)
  ret void
}

declare float @llvm.dxil.resource.samplebias(%Image, %Sampler, <2 x float>, float, <2 x i32>)
declare float @llvm.dxil.resource.samplecmplevelzero(%Depth, %Comparer, <3 x float>, float, <2 x i32>)
declare float @llvm.dxil.resource.calculate.lod(%Image, %LevelSampler, <2 x float>)
