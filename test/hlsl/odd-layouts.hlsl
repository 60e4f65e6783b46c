// Layouts that programs know from DXC, though no rule of the language gives them.
// RUN: %S/Inputs/check %s %t -T cs_6_2 -enable-16bit-types
// BUFFER b0 ConstantBuffer int32: 0 1 2 3 4 5 6 7
// BUFFER t0 ByteAddressBuffer int32: 10 11 12 13
// BUFFER u0 RWStructuredBuffer count=4 int32: 0
// BUFFER t1 StructuredBuffer int32: 20 21 22 23
// EXPECT u0 int32: 6 11 21 22

cbuffer Constants : register(b0) { int16_t2x2 Narrow; int After; }
ByteAddressBuffer Bytes : register(t0);
StructuredBuffer<int2x2> Matrices : register(t1);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)] void main() {
  Out[0] = After;
  Out[1] = Bytes.Load<int2x2>(0)[0][1];
  Out[2] = Matrices.Load(0)[0][1];
  Out[3] = Matrices[0][0][1];
}
