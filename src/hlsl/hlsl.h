// The HLSL library for compute shaders. Clang includes this file before every shader.
//
// Parsing it is paid for by every compile, so each function is one small template
// for all types and shapes, and nothing is instantiated until a shader calls it.
// Template parameters start with `_`, out of the way of macros such as `-DN=64`.

#pragma once
#pragma clang system_header

// Asks for `dxil-clang-repair`, and tells it the matrix shapes that `dxil-clang` has looked up.
#ifdef __HLSL_SHAPES_KNOWN
__asm("dxil-hlsl" __HLSL_SHAPES_KNOWN);
#else
__asm("dxil-hlsl");
#endif

// Clang's own -Gis changes nothing.
#ifdef __HLSL_IEEE
__asm("ieee");
#pragma clang fp contract(off)
#endif

// Each builds on those before it.
#include "hlsl_types.h"
#include "hlsl_overloads.h"
#include "hlsl_math.h"
#include "hlsl_bits.h"
#include "hlsl_threads.h"
#include "hlsl_atomics.h"
#include "hlsl_byte_buffers.h"
#include "hlsl_constant_buffer.h"
