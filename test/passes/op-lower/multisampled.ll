; RUN: %llc --filetype=obj %s -o %t.dxil && %decode %t.dxil | FileCheck %s
; RUN: sed 's/<i32 0, i32 0>/<i32 1, i32 0>/' %s | not %llc --filetype=obj -o %t.bad 2>&1 | FileCheck %s --check-prefix=OFFSET
; RUN: sed 's/model6.7/model6.6/' %s | not %llc --filetype=obj -o %t.bad 2>&1 | FileCheck %s --check-prefix=OLD

target triple = "dxil-pc-shadermodel6.7-compute"

%Source = type target("dx.MSTexture", float, 0, 4, 0, 3)
%Target = type target("dx.MSTexture", float, 1, 4, 0, 3)

; CHECK: @dx.op.textureLoad.f32(i32 66, {{.*}}, i32 2, i32 5, i32 6, i32 undef, i32 -1, i32 1, i32 undef)
; CHECK: @dx.op.textureLoad.f32(i32 66, {{.*}}, i32 3, i32 5, i32 6, i32 undef, i32 undef, i32 undef, i32 undef)
; A plain store goes to sample 0.
; CHECK: @dx.op.textureStoreSample.f32(i32 225, {{.*}}, i32 7, i32 8, i32 undef, {{.*}}, i8 15, i32 0)
; CHECK: @dx.op.textureStoreSample.f32(i32 225, {{.*}}, i32 7, i32 8, i32 undef, {{.*}}, i8 15, i32 1)
; OFFSET: error: in function main: the resource at u0, space 0 is not read with levels or offsets
; OLD: error: in function main: Cannot create TextureStoreSample {{.*}} needs shader model 6.7
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %source = call %Source @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %target = call %Target @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %x = call float @llvm.dxil.resource.load.ms.tdx.Source(%Source %source, <2 x i32> <i32 5, i32 6>, i32 2, <2 x i32> <i32 -1, i32 1>)
  %y = call float @llvm.dxil.resource.load.ms.tdx.Target(%Target %target, <2 x i32> <i32 5, i32 6>, i32 3, <2 x i32> <i32 0, i32 0>)
  call void @llvm.dxil.resource.store.texture(%Target %target, <2 x i32> <i32 7, i32 8>, float %x)
  call void @llvm.dx.texture.store.sample(%Target %target, i32 7, i32 8, i32 poison, float %y, float %y, float %y, float %y, i8 15, i32 1)
  ret void
}

declare float @llvm.dxil.resource.load.ms.tdx.Source(%Source, <2 x i32>, i32, <2 x i32>)
declare float @llvm.dxil.resource.load.ms.tdx.Target(%Target, <2 x i32>, i32, <2 x i32>)
declare void @llvm.dxil.resource.store.texture(%Target, <2 x i32>, float)
declare void @llvm.dx.texture.store.sample(%Target, i32, i32, i32, float, float, float, float, i8, i32)
