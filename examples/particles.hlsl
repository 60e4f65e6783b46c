// Moves four particles by one step, under gravity and drag, and bounces them off the floor.
// Each is a position, a mass and a velocity: seven floats with no padding.
//
// BUFFER b0 ConstantBuffer float32: 0.5  0 -10 0  1
// BUFFER u0 RWStructuredBuffer stride=28 float32: 0 10 0 1 0 0 0   1 10 0 2 4 0 0   2 1 0 1 0 -2 2   3 5 0 4 0 8 0
// EXPECT u0 float32 abs=0.001: 0 7.5 0 1 0 -5 0   2.5 7.5 0 2 3 -5 0   2 2 0.5 1 0 6 1   3 6 0 4 0 2 0

struct Particle {
  float3 position;
  float mass;
  float3 velocity;
};

cbuffer World : register(b0) {
  float Seconds;
  float3 Gravity;
  float Drag;
};
RWStructuredBuffer<Particle> Particles : register(u0);

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  uint count, stride;
  Particles.GetDimensions(count, stride);
  if (id.x >= count)
    return;

  Particle p = Particles[id.x];
  p.velocity += Seconds * (Gravity - Drag * p.velocity / p.mass);
  p.position += Seconds * p.velocity;
  if (p.position.y < 0) {
    p.position.y = -p.position.y;
    p.velocity = reflect(p.velocity, float3(0, 1, 0));
  }
  Particles[id.x] = p;
}
