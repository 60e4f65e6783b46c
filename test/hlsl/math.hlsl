// The element-wise and geometric functions.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER t0 StructuredBuffer stride=4 int32: 1
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0 0
// EXPECT u0 uint32: 0 1

#include "Inputs/same.hlsli"

[numthreads(1, 1, 1)]
void main() {
  float f = one, h = 0.5 * f;
  NEAR(float3(sin(h), cos(h), tan(h)), float3(0.4794, 0.8776, 0.5463));
  NEAR(float3(asin(h), acos(h), atan(h)), float3(0.5236, 1.0472, 0.4636));
  NEAR(float3(sinh(h), cosh(h), tanh(h)), float3(0.5211, 1.1276, 0.4621));
  NEAR(float4(exp(f), exp2(3 * f), log(h), log2(h)), float4(2.7183, 8, -0.6931, -1));
  NEAR(float4(log10(100 * f), pow(3 * f, 2), sqrt(9 * f), rsqrt(4 * f)), float4(2, 9, 3, 0.5));
  NEAR(float4(degrees(f), radians(180 * f), atan2(f, -f), rcp(4 * f)), float4(57.2958, 3.1416, 2.3562, 0.25));
  float4 v = float4(-1.5, -0.25, 0.5, 2.5) * f;
  SAME(floor(v), float4(-2, -1, 0, 2));
  SAME(ceil(v), float4(-1, 0, 1, 3));
  SAME(round(v), float4(-2, 0, 0, 2));
  SAME(trunc(v), float4(-1, 0, 0, 2));
  SAME(frac(v), float4(0.5, 0.75, 0.5, 0.5));
  SAME(saturate(v), float4(0, 0, 0.5, 1));
  SAME(abs(v), float4(1.5, 0.25, 0.5, 2.5));
  SAME(sign(v - h), int4(-1, -1, 0, 1));
  SAME(step(h, v), float4(0, 0, 1, 1));
  SAME(clamp(v, -1, 1), float4(-1, -0.25, 0.5, 1));
  SAME(lerp(1, 3, v), float4(-2, 0.5, 2, 6));
  SAME(mad(v, 2, 1), float4(-2, 0.5, 2, 6));
  SAME(smoothstep(0, 2, v), float4(0, 0, 0.15625, 1));
  SAME(fmod(v, -1), float4(-0.5, -0.25, 0.5, 0.5));
  SAME(ldexp(v, 2), float4(-6, -1, 2, 10));

  float4 whole, exponent;
  SAME(modf(v, whole), float4(-0.5, -0.25, 0.5, 0.5));
  SAME(whole, float4(-1, 0, 0, 2));
  SAME(frexp(float4(0, 1, 10, 0.375) * f, exponent), float4(0, 0.5, 0.625, 0.75));
  SAME(exponent, float4(0, 1, 4, -1));
  float sine, cosine;
  sincos(h, sine, cosine);
  NEAR(float2(sine, cosine), float2(0.4794, 0.8776));

  float3 a = float3(1, 2, 2) * f, up = float3(0, f, 0);
  SAME(dot(a, float3(4, 5, 6)), 26);
  SAME(cross(a, float3(4, 5, 6)), float3(2, 2, -3));
  NEAR(float3(length(a), length(-f), distance(a, up)), float3(3, 1, 2.4495));
  NEAR(normalize(a), a / 3);
  SAME(reflect(a, up), float3(1, -2, 2));
  NEAR(refract(float3(0.6, -0.8, 0), up, h), float3(0.3, -0.9539, 0));
  SAME(refract(float3(0.6, -0.8, 0), up, 2 * f), 0);
  SAME(faceforward(a, up, up), -a);
  SAME(dst(v, float4(5, 6, 7, 8)), float4(1, -1.5, 0.5, 8));
  NEAR(lit(h, h, 2.0), float4(1, 0.5, 0.25, 1));
  SAME(lit(-h, h, 2.0), float4(1, 0, 0, 1));
  DONE;
}
