// The few names that these tests need. Clang itself has `vector` and the resource types.
typedef unsigned int uint;
typedef vector<uint, 2> uint2;
typedef vector<uint, 3> uint3;
typedef vector<float, 2> float2;
typedef vector<float, 3> float3;
typedef vector<float, 4> float4;
