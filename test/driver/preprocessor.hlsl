// The preprocessor has DXC's macros and pragmas, and none of C++'s own.
// RUN: dxil-clang -T ps_6_5 -HV 2018 -enable-16bit-types -P -Fi %t %s && FileCheck %s < %t
// RUN: dxil-clang -T cs_6_0 -D COMPILED %s -Fo %t.dxil 2>&1 | FileCheck %s --check-prefix=SAID --implicit-check-not=warning:
// RUN: not dxil-clang -T cs_6_0 -D COMPILED -D ORDER=diagonal %s 2>&1 | FileCheck %s --check-prefix=ORDER

#ifndef COMPILED
#define and(a, b) a & b
__hlsl_dx_compiler __HLSL_VERSION __HLSL_ENABLE_16_BIT __DXC_VERSION_MAJOR
// CHECK: 1 2018 1 1
__SHADER_TARGET_STAGE __SHADER_STAGE_PIXEL __SHADER_STAGE_MESH __SHADER_TARGET_MAJOR __SHADER_TARGET_MINOR
// CHECK: 0 0 13 6 5
__cplusplus __hlsl_clang _MSC_VER and(x, y) ??=
// CHECK: __cplusplus __hlsl_clang _MSC_VER x & y ??=
#endif

#pragma warning(disable : 3557)
#pragma warning(default : 3206 4000)
#pragma ruledisable 0x0802405f
#pragma region parts
#pragma message("a word")
// SAID: preprocessor.hlsl:[[@LINE-1]]:{{.*}}warning: a word
#pragma endregion

#ifdef ORDER
#pragma pack_matrix(ORDER)
// ORDER: preprocessor.hlsl:[[@LINE-1]]:9: error: expected (row_major) or (column_major)
#endif

[numthreads(1, 1, 1)] void main() {}
