// Each profile gives its stage, and plain clang gives the same container.
// DEFINE: %{flags} =
// DEFINE: %{both} = dxil-clang %{flags} %s -Fo %t.driver && \
// DEFINE:   clang --driver-mode=dxc --no-default-config --config=%config %{flags} %s -Fo %t.plain && \
// DEFINE:   cmp %t.driver %t.plain && dxil-raise %t.driver | grep

// REDEFINE: %{flags} = -T vs_6_0 -E vertex -Zpr -HV 2018
// RUN: %{both} shadermodel6.0-vertex
// REDEFINE: %{flags} = -T ps_6_1 -E pixel -Gis
// RUN: %{both} shadermodel6.1-pixel
// REDEFINE: %{flags} = -T gs_6_2 -E geometry -enable-16bit-types
// RUN: %{both} shadermodel6.2-geometry
// REDEFINE: %{flags} = -T lib_6_3
// RUN: %{both} shadermodel6.3-library
// REDEFINE: %{flags} = -T hs_6_4 -E hull -Od
// RUN: %{both} shadermodel6.4-hull
// REDEFINE: %{flags} = -T ds_6_6 -E domain
// RUN: %{both} shadermodel6.6-domain
// REDEFINE: %{flags} = -T as_6_7 -E amplification
// RUN: %{both} shadermodel6.7-amplification
// REDEFINE: %{flags} = -T ms_6_8 -E mesh
// RUN: %{both} shadermodel6.8-mesh
// REDEFINE: %{flags} = -T cs_6_9 -E compute
// RUN: %{both} shadermodel6.9-compute

struct Vertex { float4 position : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };
float4x4 Pose;

float4 vertex(float4 position : POSITION) : SV_Position { return mul(Pose, position); }
float4 pixel(Vertex v) : SV_Target { return v.position * v.position + 1; }

[maxvertexcount(1)]
void geometry(point Vertex v[1], inout PointStream<Vertex> points) { points.Append(v[0]); }

Factors factors() {
  Factors result = {1, 4};
  return result;
}
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)]
[patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 2> patch, uint id : SV_OutputControlPointID) { return patch[id]; }

[domain("isoline")]
Vertex domain(Factors unused, OutputPatch<Vertex, 2> patch) { return patch[1]; }

[numthreads(1, 1, 1)] void amplification() { DispatchMesh(1, 1, 1, (Vertex)0); }

[numthreads(1, 1, 1)] [outputtopology("line")]
void mesh(out vertices Vertex corners[1], out indices uint2 lines[1]) {
  SetMeshOutputCounts(1, 1);
  corners[0].position = 1;
  lines[0] = uint2(0, 0);
}

[shader("compute")] [numthreads(1, 1, 1)] void compute() {}
