// Plain globals are a constant buffer, which statics may be computed from.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER b0 ConstantBuffer int32: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
// BUFFER u0 RWStructuredBuffer stride=4 int32: 0 0
// EXPECT u0 int32: 150 12

int first;
int2 second;
static int scaled = second.y * 10;
RWStructuredBuffer<int> Seen : register(u0);
int placed : register(c3); // The others follow it.

[numthreads(1, 1, 1)]
void main() {
  Seen[0] = scaled;
  Seen[1] = placed;
}
