#include "value.hlsli"
RWBuffer<int> Out;
[numthreads(1, 1, 1)] void ENTRY() { Out[0] = VALUE * 2; }
