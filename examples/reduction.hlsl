// Sums 1,024 numbers. Each group of 64 threads adds its own in group-shared memory, as a tree,
// and then adds the result to the total with one atomic.
//
// BUFFER t0 StructuredBuffer stride=4 count=1024 uint32: 1 2 3 4 5 6 7 8
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0
// GROUPS 16 1 1
// EXPECT u0 uint32: 4608

StructuredBuffer<uint> Numbers : register(t0);
RWStructuredBuffer<uint> Total : register(u0);

static const uint Threads = 64;
groupshared uint partial[Threads];

[numthreads(Threads, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  partial[lane] = Numbers[id.x];
  for (uint active = Threads / 2; active > 0; active /= 2) {
    GroupMemoryBarrierWithGroupSync();
    if (lane < active)
      partial[lane] += partial[lane + active];
  }
  if (lane == 0)
    InterlockedAdd(Total[0], partial[0]);
}
