// Byte-address buffers load and store words, vectors and structs.
// RUN: %S/Inputs/check %s %t -T cs_6_0
// RUN: %S/Inputs/check %s %t -T cs_6_6
// BUFFER t0 ByteAddressBuffer uint32: 0 1 2 3 4 5 6 7 8 9 10 11
// BUFFER u0 RWByteAddressBuffer count=10 uint32: 99
// BUFFER u1 RWByteAddressBuffer count=8 uint32: 99
// EXPECT u0 uint32: 9 7 8 1 2 3 48 1 99 99
// EXPECT u1 uint32: 99 2 3 4 50 6 7 99

struct Body { uint3 position; uint mass; uint2 spin; };
ByteAddressBuffer In : register(t0);
RWByteAddressBuffer Out[2] : register(u0);

void put(RWByteAddressBuffer buffer, uint offset, uint3 value) { buffer.Store3(offset, value); }

[numthreads(1, 1, 1)]
void main() {
  uint size;
  In.GetDimensions(size);
  Out[0].Store(0, In.Load(36));
  Out[0].Store2(4, In.Load2(28));
  put(Out[0], 12, In.Load4(0).yzw);
  Out[0].Store(24, size);
  Out[0].Store(28, In.Load<bool>(8));

  Body body = In.Load<Body>(8);
  body.mass *= 10;
  Out[1].Store<Body>(4, body);
}
