// Draws the Mandelbrot set, a thread for each pixel. `examples/run mandelbrot` saves the image.
//
// BUFFER u0 RWStructuredBuffer stride=4 width=512 height=384 count=196608 hex32: 0
// GROUPS 64 48 1

RWStructuredBuffer<uint> Pixels : register(u0);

static const uint2 Size = uint2(512, 384);
static const uint Limit = 200;

[numthreads(8, 8, 1)]
void main(uint3 pixel : SV_DispatchThreadID) {
  float2 c = float2(-2.2, -1.2) + float2(pixel.xy) * (3.2 / Size.x);
  float2 z = 0;
  uint steps = 0;
  for (; steps < Limit && dot(z, z) < 256; ++steps)
    z = float2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;

  // How far past the edge the last step went makes the bands smooth.
  float3 colour = 0;
  if (steps < Limit) {
    float smooth = float(steps) - log2(log2(dot(z, z))) + 4;
    colour = 0.5 + 0.5 * cos(3 + 0.15 * smooth + float3(0, 0.6, 1));
  }
  Pixels[pixel.y * Size.x + pixel.x] = pack_u8((uint4)round(float4(colour, 1) * 255));
}
