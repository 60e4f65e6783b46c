// Each field of a struct in a `cbuffer` is its own, however the struct is padded.
// RUN: %S/Inputs/check %s %t -T cs_6_2 -enable-16bit-types
// BUFFER b0 ConstantBuffer int32: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
// BUFFER u0 RWStructuredBuffer stride=4 count=8 int32: 0
// EXPECT u0 int32: 3 6 12 15 27 29 44 52

struct Light { int3 direction; int power; int2 size; int a; int b; };
struct Spot : Light { int4 cone; int3 colour; int range; };
struct Loose { int first; int3x3 turn; };

cbuffer Scene : register(b0) {
  Light sun;        // 0
  int one;          // 8
  int64_t4 wide;    // 12
  Light lights[1];  // 20
  int16_t3x1 column; // 28, with room for three words
  Spot spot;        // 32
  Loose loose;      // 48
};
RWStructuredBuffer<int> Seen : register(u0);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Seen[0] = sun.power;
  Seen[1] = sun.a;
  Seen[2] = (int)wide.x;
  Seen[3] = (int)(wide.y >> 32);
  Seen[4] = lights[zero].b;
  Seen[5] = column[2][0];
  Seen[6] = spot.colour.x;
  Seen[7] = loose.turn[0][0];
}
