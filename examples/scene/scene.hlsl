// A tiled ring under one light. pipeline.yaml has its constants and its texture.

cbuffer Scene : register(b0) {
  float3 ToLight;
  float Tilt;
  float3 Ambient;
  float Distance;
};
Texture2D<float4> Tiles : register(t0);
SamplerState Repeating : register(s0);

static const float Turn = 6.2831853;
static const uint2 Quads = uint2(48, 24);
static const uint2 Corners[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

struct Surface {
  float4 position : SV_Position;
  float3 normal : NORMAL;
  float3 toEye : VIEW;
  float2 uv : TEXCOORD;
};

Surface vertex(uint id : SV_VertexID) {
  uint quad = id / 6;
  float2 uv = float2(uint2(quad % Quads.x, quad / Quads.x) + Corners[id % 6]) / Quads;

  float2 sines, cosines;
  sincos(uv * Turn, sines, cosines);
  float3 centre = float3(cosines.x, 0, sines.x);
  float3 normal = centre * cosines.y + float3(0, sines.y, 0);
  float3x3 tilt = {1, 0, 0, 0, cos(Tilt), sin(Tilt), 0, -sin(Tilt), cos(Tilt)};
  float3 seen = mul(tilt, centre + 0.4 * normal) + float3(0, 0, Distance);

  Surface surface;
  surface.position = float4(2.4 * seen.xy, seen.z - 1, seen.z);
  surface.normal = mul(tilt, normal);
  surface.toEye = -seen;
  surface.uv = uv * float2(10, 4);
  return surface;
}

float4 pixel(Surface surface) : SV_Target {
  float3 normal = normalize(surface.normal), light = normalize(ToLight);
  float3 halfway = normalize(light + normalize(surface.toEye));
  float diffuse = saturate(dot(normal, light));
  float highlight = pow(saturate(dot(normal, halfway)), 60);
  float3 colour = Tiles.Sample(Repeating, surface.uv).rgb;
  return float4(saturate(colour * (Ambient + diffuse) + 0.6 * highlight), 1);
}
