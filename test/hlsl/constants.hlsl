// What must be a constant, or decides which resources are used, is folded at every level.
// RUN: dxil-clang -T ps_6_0 %s -Od | FileCheck %s --implicit-check-not=Off
// RUN: dxil-clang -T ps_6_0 %s | FileCheck %s --check-prefixes=CHECK,TABLE --implicit-check-not=Off --implicit-check-not=alloca
// CHECK: ; Image {{.*}} t0 1
// TABLE: constant [3 x float] [float 2.500000e-01, float 5.000000e-01, float 2.500000e-01]
// CHECK: @dx.op.sample.f32({{.*}}, i32 -1, i32 0, i32 undef, float undef)
// CHECK: @dx.op.sample.f32({{.*}}, i32 0, i32 0, i32 undef, float undef)
// CHECK: @dx.op.sample.f32({{.*}}, i32 1, i32 0, i32 undef, float undef)

Texture2D<float> Off, Image;
SamplerState Linear;

float weight(float x) { return x / dot(float3(1, 2, 1), 1); }
static const float Weights[3] = {weight(1), weight(2), weight(1)};

float main(float2 place : PLACE, uint tap : TAP) : SV_Target {
  float strength = 1, sum = 0;
  strength -= 1;
  for (int i = -1; i <= 1; i++)
    sum += Image.Sample(Linear, place, int2(i, 0));
  return sum * Weights[tap] + strength * Off[tap.xx];
}
