// Each version of the language has its own rules for `&&`, for a `for`'s variable and for literals.
// RUN: split-file %s %t.parts
// RUN: cat %t.parts/code %t.parts/2016 > %t.hlsl && %S/Inputs/check %t.hlsl %t -T cs_6_0 -HV 2016
// RUN: cat %t.parts/code %t.parts/2018 > %t.hlsl && %S/Inputs/check %t.hlsl %t -T cs_6_0 -HV 2018
// RUN: cat %t.parts/code %t.parts/2021 > %t.hlsl && %S/Inputs/check %t.hlsl %t -T cs_6_0
// RUN: cat %t.parts/code %t.parts/202x > %t.hlsl && %S/Inputs/check %t.hlsl %t -T cs_6_0 -HV 202x

//--- 2016
// EXPECT u0 int32: 1 3 -27
//--- 2018
// EXPECT u0 int32: 1 3 1
//--- 2021
// EXPECT u0 int32: 0 9 1
//--- 202x
// EXPECT u0 int32: 0 9 0
//--- code
// BUFFER u0 RWStructuredBuffer count=3 int32: 0
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)] void main() {
  int evaluated = 0, i = 9;
  Out[0] && ++evaluated;
  false ? evaluated++ : 0;
  Out[0] = evaluated;
  for (int i = 0; i < 3; i++) {}
  Out[1] = i;
  Out[2] = 16777217.0 > 16777216.0;
#if __HLSL_VERSION == 2016
  Out[2] = pow(-Out[1], 3);
#endif
}
