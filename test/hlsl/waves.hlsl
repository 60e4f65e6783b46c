// Wave and quad ops, on one quad.
// RUN: %S/Inputs/check %s %t -T cs_6_6
// BUFFER t0 StructuredBuffer stride=4 int32: 1
// BUFFER u0 RWStructuredBuffer stride=4 uint32: 0 0
// EXPECT u0 uint32: 0 4

#include "Inputs/same.hlsli"

// A lane's place among those with the same key.
uint rank(uint key) {
  while (true) {
    if (WaveReadLaneFirst(key) == key)
      return WavePrefixCountBits(true);
  }
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  int value = lane + 2 * one;
  SAME(WaveGetLaneIndex(), lane);
  HOLDS(WaveGetLaneCount() >= 4 && WaveIsFirstLane() == (lane == 0));
  HOLDS(WaveActiveAnyTrue(lane == 3) && !WaveActiveAllTrue(lane < 3));
  SAME(WaveActiveBallot(lane != 1), uint4(13, 0, 0, 0));
  SAME(uint2(WaveActiveCountBits(lane > 0), WavePrefixCountBits(true)), uint2(3, lane));
  SAME(WaveActiveSum(float2(value, 1)), float2(14, 4));
  SAME(WaveActiveProduct(value), 120);
  SAME(int2(WaveActiveMin(value - 3), WaveActiveMax(value - 3)), int2(-1, 2));
  SAME(uint2(WaveActiveMin(lane - 1), WaveActiveMax(lane - 1)), uint2(0, ~0u));
  SAME(uint3(WaveActiveBitAnd(lane | 8), WaveActiveBitOr(lane), WaveActiveBitXor(lane * 3)), uint3(8, 3, 12));
  SAME(WavePrefixSum(value), int4(0, 2, 5, 9)[lane]);
  SAME(WavePrefixProduct(value), int4(1, 2, 6, 24)[lane]);
  SAME((int2)WaveActiveAllEqual(int2(one, value)), int2(1, 0));
  SAME(WaveReadLaneFirst(value), 2);
  SAME(WaveReadLaneAt(float2x2(0, 1, value, 3), 2)[1], float2(4, 3));
  SAME(uint3(QuadReadAcrossX(lane), QuadReadAcrossY(lane), QuadReadAcrossDiagonal(lane)), lane ^ uint3(1, 2, 3));
  SAME(QuadReadLaneAt(value, 3), 5);
  HOLDS(QuadAny(lane == 2) && !QuadAll(lane != 2));
  uint4 peers = WaveMatch(float2(lane % 2, one));
  SAME(peers, uint4(lane % 2 ? 10 : 5, 0, 0, 0));
  SAME(WaveMultiPrefixSum(int2(value, 1), peers), lane < 2 ? 0 : int2(lane, 1));
  SAME(WaveMultiPrefixProduct(value, peers), lane < 2 ? 1 : lane);
  SAME(WaveMultiPrefixBitAnd(lane + 4, peers), lane < 2 ? ~0u : lane + 2);
  SAME(uint2(WaveMultiPrefixBitOr(lane + 4, peers), WaveMultiPrefixBitXor(lane + 4, peers)), lane < 2 ? 0 : lane + 2);
  SAME(WaveMultiPrefixCountBits(!IsHelperLane(), peers), lane / 2);
  float height = float4(1, 3, 6, 12)[lane] * one;
  SAME(float2(ddx_fine(height), ddy_fine(height)), float2(lane < 2 ? 2 : 6, lane % 2 ? 9 : 5));

  // Only the lanes that take a branch take part.
  if (lane % 2) {
    SAME(WaveActiveSum(value), 8);
  } else {
    SAME(WaveActiveSum(value), 6);
  }

  // And only those that leave a loop in the same iteration.
  for (uint i = 0; i < 4; ++i) {
    if (i == lane / 2) {
      SAME(WaveActiveSum(value), lane < 2 ? 5 : 9);
      break;
    }
  }
  SAME(rank(lane % 2), lane / 2);
  SAME(WaveActiveCountBits(true), 4);
  DONE;
}
