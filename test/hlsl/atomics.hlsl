// Interlocked functions and methods, from 64 threads at once.
// RUN: %S/Inputs/check %s %t -T cs_6_6
// BUFFER u0 RWStructuredBuffer stride=20 int32: 0 0 0 0 0   1 2 3 0 0
// BUFFER u1 RWBuffer int32: 0 0 -1 0
// BUFFER u2 RWByteAddressBuffer int32: 0 0 0 0 0 0 5 0
// EXPECT u0 int32: 0 0 0 2016 1   1 66 3 64 -10
// EXPECT u1 int32: 53 -1 -256 0
// EXPECT u2 int32: 128 -10 0 64 -1 1065353216 7 0

struct Counted { int3 lanes; int count; int least; };
RWStructuredBuffer<Counted> Structs : register(u0);
RWBuffer<int> Typed : register(u1);
RWByteAddressBuffer Bytes : register(u2);
groupshared uint tickets, owner, winners;

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex) {
  if (id == 0)
    tickets = owner = winners = 0;
  GroupMemoryBarrierWithGroupSync();

  uint ticket, previous;
  int below = (int)id - 10;
  InterlockedAdd(tickets, 1, ticket);
  InterlockedAdd(Structs[0].count, ticket);
  InterlockedCompareExchange(owner, 0, id + 1, previous);
  InterlockedAdd(winners, previous == 0);
  InterlockedAdd(Structs[1].count, 1);
  InterlockedMin(Structs[1].least, below);
  InterlockedAdd(Structs[1].lanes.y, 1);
  InterlockedMax(Typed[0], below);
  InterlockedOr(Typed[1], 1u << id % 32);
  InterlockedAnd(Typed[2], ~(1u << id % 8));
  InterlockedXor(Typed[3], 1u << id % 32);

  float old;
  Bytes.InterlockedAdd(0, 2);
  Bytes.InterlockedMin(4, below);
  Bytes.InterlockedAdd64(8, (uint64_t)1 << 32);
  Bytes.InterlockedMax(16, id - 10);
  Bytes.InterlockedExchangeFloat(20, 1.0, old);
  Bytes.InterlockedCompareStore(24, 5, 7);
  Bytes.InterlockedCompareStore(28, 5, 7);

  GroupMemoryBarrierWithGroupSync();
  InterlockedExchange(Structs[0].least, winners, previous);
}
