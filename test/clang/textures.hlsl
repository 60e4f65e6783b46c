// A texture's subscript is a pointer with vector coordinates, which may be loaded and stored.
// RUN: %clang-hlsl -T cs_6_6 -O3 %s -Fo %t.fast.dxil
// RUN: llvm-objcopy --dump-section=DXIL=%t.bc %t.fast.dxil %t.rest && llvm-dis %t.bc -o - | FileCheck %s
// RUN: %clang-hlsl -T cs_6_6 -Od %s -Fo %t.plain.dxil
// RUN: llvm-objcopy --dump-section=DXIL=%t.bc %t.plain.dxil %t.rest && llvm-dis %t.bc -o - | FileCheck %s

// CHECK-DAG: [[X:%[0-9]+]] = call i32 @dx.op.threadId.i32(i32 93, i32 0)
// CHECK-DAG: [[Y:%[0-9]+]] = call i32 @dx.op.threadId.i32(i32 93, i32 1)
// CHECK: @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %{{[0-9]+}}, i32 0, i32 [[Y]], i32 [[X]], i32 undef,
// CHECK: @dx.op.textureStore.f32(i32 67, %dx.types.Handle %{{[0-9]+}}, i32 [[X]], i32 [[Y]], i32 undef, {{.*}}, i8 15)
#include "types.hlsli"

Texture2D<float4> source;
RWTexture2D<float4> image;

[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID) { image[id.xy] = source[id.yx] * 0.5; }
