#define LAYOUT "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)"

float4 vertex(float4 position : POSITION) : SV_Position { return position; }

#if defined(GAIN)
#include "value.hlsli"
uint pixel() : SV_Target { return SHADE * GAIN; }
#elif defined(LARGER)
uint pixel() : SV_Target { return LARGER(12, 25); }
#endif
