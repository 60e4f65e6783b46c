// Shader model 6.6 has ops for these, and the earlier ones get shifts.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// RUN: %S/Inputs/check %s %t -T cs_6_6
// BUFFER t0 StructuredBuffer int32: 1 -2 300 -300
// BUFFER u0 RWStructuredBuffer count=5 hex32: 0
// EXPECT u0 hex32: 0xd42cfe01 0x807ffe01 0x00ff0001 0xfffffffe 0xfe

StructuredBuffer<int4> In : register(t0);
RWStructuredBuffer<uint> Out : register(u0);

[numthreads(1, 1, 1)] void main() {
  Out[0] = pack_s8(In[0]);
  Out[1] = pack_clamp_s8(In[0]);
  Out[2] = pack_clamp_u8(In[0]);
  Out[3] = unpack_s8s32(Out[0]).y;
  Out[4] = unpack_u8u32(Out[0]).y;
}
