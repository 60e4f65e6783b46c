// Constant buffers have DXC's layout. Each word holds its own position.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// BUFFER b0 ConstantBuffer int32: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 99
// BUFFER b1 ConstantBuffer int32: 0 1 2 3 4 5 6 7
// BUFFER u0 RWStructuredBuffer stride=4 count=13 int32: 0
// EXPECT u0 int32: 1 3 9 10 21 23 31 44 46 57 75 2 5

struct Joint { int2x2 turn; int weight; };
typedef row_major int2x4 Rows;

cbuffer Packed : register(b0) {
  int first;               // 0
  int2 second;             // 1
  int third;               // 3
  int2x2 square;           // 4, 8
  int after;               // 10
  int2x3 wide;             // 12, 16, 20
  row_major int1x2 flat;   // 22
  Rows rows;               // 24, 28
  Joint joints[2];         // 32, 36 and 40, 44
  int3x3 turns[2];         // 48, 52, 56 and 60, 64, 68
  matrix<int, 4, 1> tall;  // 72
};
cbuffer Placed : register(b1) {
  int start : packoffset(c0.x);
  int2 middle : packoffset(c0.z);
  int2 end : packoffset(c1.y);
};
RWStructuredBuffer<int> Seen : register(u0);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  int seen[] = {
    second.x, third, square[1][1], after, wide[1][zero + 2], flat[0][1], rows[zero + 1].w,
    joints[zero + 1].turn[0][1], joints[1].weight, turns[zero][1][2], tall[3][0], middle.x, end.x
  };
  for (int i = 0; i < 13; ++i)
    Seen[i] = seen[i];
}
