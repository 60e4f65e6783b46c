// Offsets that count down from a constant, in the shapes that dxil-spirv reads rightly.
// RUN: %S/Inputs/check %s %t -T cs_6_2
// BUFFER t0 ByteAddressBuffer int32: 10 11 12 13 14 15 16 17 18 19 20 21
// BUFFER u0 RWByteAddressBuffer count=12 int32: 0
// EXPECT u0 int32: 13 12 11 10 19 17 15 13 19 16 13 10

ByteAddressBuffer In : register(t0);
RWByteAddressBuffer Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  uint i = In.Load(thread * 4) % 10;
  Out.Store((3 - i) * 4, In.Load(i * 4));
  Out.Store(16 + i * 4, In.Load((4 - i) * 8 + 4));
  Out.Store(32 + i * 4, In.Load((5 - i) * 12 - 24));
}
