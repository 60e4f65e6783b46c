#include "value.hlsli"
RWBuffer<int> Out;
[numthreads(1, 1, 1)] void fill() { Out[SLOT] = VALUE; }
