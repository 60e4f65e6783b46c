// What each flag changes in a shader's container.
// DEFINE: %{compile} = dxil-clang -T ps_6_7 %s -Fo %t
// DEFINE: %{shows} = && dxil-raise %t | FileCheck %s --check-prefix

// RUN: %{compile} %{shows}=PLAIN --implicit-check-not=controlflow --implicit-check-not=denorm --implicit-check-not='!"dx.{{all|res|dis}}'
// PLAIN: handlefrombinding{{.*}}(i32 0, i32 0, i32 1,
// PLAIN: cbufferrow{{.*}}, i32 2)
// PLAIN: fmul reassoc

// These ask for what holds anyway.
// RUN: mv %t %t.plain
// RUN: %{compile} -nologo -Ges -Vd -Zpc -disable-lifetime-markers -denorm any -pack_prefix_stable
// RUN: cmp %t %t.plain

// RUN: %{compile} -Zpr %{shows}=ROWS
// ROWS: cbufferrow{{.*}}, i32 1)
// RUN: %{compile} -Gis %{shows}=PRECISE
// RUN: %{compile} -precise-output SV_Target %{shows}=PRECISE
// PRECISE: fmul float
// RUN: %{compile} -Gfa -Od %{shows}=HINT -D#HINT=2
// RUN: %{compile} -Gfp %{shows}=HINT -D#HINT=1
// HINT: controlflow.hint{{s?}}", i32 [[#HINT]]}
// RUN: %{compile} -denorm preserve %{shows}=DENORM -DMODE=preserve
// RUN: %{compile} -denorm ftz %{shows}=DENORM -DMODE=ftz
// DENORM: "fp32-denorm-mode"="[[MODE]]"
// RUN: %{compile} -all_resources_bound %{shows}=FLAG -DFLAG=allresourcesbound
// RUN: %{compile} -res-may-alias %{shows}=FLAG -DFLAG=resmayalias
// RUN: %{compile} -Od && dxil-raise %t | grep optnone
// FLAG: !"dx.[[FLAG]]", i32 1}
// RUN: %{compile} -auto-binding-space 11 %{shows}=SPACE
// SPACE: handlefrombinding{{.*}}(i32 11, i32 0, i32 1,
// RUN: %{compile} -flegacy-resource-reservation %{shows}=RESERVED
// RESERVED: handlefrombinding.tdx.RawBuffer{{.*}}(i32 0, i32 1, i32 1,
// RUN: %{compile} -validator-version 1.7 %{shows}=VALIDATOR
// VALIDATOR: !dx.valver = !{[[VERSION:![0-9]+]]}
// VALIDATOR: [[VERSION]] = !{i32 1, i32 7}

// Packed tightly, the two inputs with one lane each fill the rows of those with three.
// RUN: %{compile} -pack-optimized %{shows}=TIGHT
// TIGHT: !"A", {{.*}}, i32 1, i8 1, i32 0, i8 3,

// RUN: not dxil-clang -T ps_6_0 -E old -HV 2016 -D OLD %s 2>&1 | grep error:
// RUN: dxil-clang -T ps_6_0 -E old -Gec -D OLD %s -Fo %t %{shows}=OLD
// OLD: !"SV_Target"

cbuffer Constants { float4x4 Pose; };
RWStructuredBuffer<float> Unused : register(u0);
RWStructuredBuffer<float> Out;

float main(float a : A, float3 b : B, float c : C, float3 d : D) : SV_Target {
  float x = Pose[1][2] * a;
  if (c > 0)
    Out[0] = b.x + d.y;
  return x;
}

#ifdef OLD
float4 old() : COLOR {
  Pose[0] = 1;
  return Pose[0];
}
#endif
