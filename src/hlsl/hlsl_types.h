// The scalar, vector and matrix type names.

namespace hlsl {

typedef unsigned int uint;
typedef unsigned int dword;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long int64_t;
typedef unsigned long uint64_t;
typedef float float32_t;
typedef double float64_t;
typedef uint int8_t4_packed;
typedef uint uint8_t4_packed;

// A minimum-precision type may be wider than its name says.
typedef half min16float;
#ifdef __HLSL_ENABLE_16_BIT
typedef short int16_t;
typedef unsigned short uint16_t;
typedef half float16_t;
typedef short min16int;
typedef unsigned short min16uint;
#else
typedef int min16int;
typedef uint min16uint;
#endif

// The attributes parse several times faster than `vector<T, N>` and `matrix<T, R, C>`.
#define __HLSL_ROWS(T, R)                                                                \
  T##R __attribute__((ext_vector_type(R))), T##R##x1 __attribute__((matrix_type(R, 1))), \
  T##R##x2 __attribute__((matrix_type(R, 2))), T##R##x3 __attribute__((matrix_type(R, 3))), \
  T##R##x4 __attribute__((matrix_type(R, 4)))
#define __HLSL_SHAPES(T) \
  typedef T __HLSL_ROWS(T, 1), __HLSL_ROWS(T, 2), __HLSL_ROWS(T, 3), __HLSL_ROWS(T, 4);

__HLSL_SHAPES(bool)
__HLSL_SHAPES(int)
__HLSL_SHAPES(uint)
__HLSL_SHAPES(half)
__HLSL_SHAPES(float)
__HLSL_SHAPES(double)
__HLSL_SHAPES(int32_t)
__HLSL_SHAPES(uint32_t)
__HLSL_SHAPES(int64_t)
__HLSL_SHAPES(uint64_t)
__HLSL_SHAPES(float32_t)
__HLSL_SHAPES(float64_t)
__HLSL_SHAPES(min16float)
__HLSL_SHAPES(min16int)
__HLSL_SHAPES(min16uint)
#ifdef __HLSL_ENABLE_16_BIT
__HLSL_SHAPES(int16_t)
__HLSL_SHAPES(uint16_t)
__HLSL_SHAPES(float16_t)
#endif

#undef __HLSL_ROWS
#undef __HLSL_SHAPES

} // namespace hlsl

// Clang cannot declare or copy a group-shared struct. `dxil-clang-repair` moves these variables.
#define groupshared static __attribute__((section("groupshared")))

// The alignment tells `dxil-clang-repair` that the shader chose this member's offset.
#define packoffset(place) packoffset(place) __attribute__((aligned(256)))

// Clang has no matrix orders. `dxil-clang` finds this attribute in the syntax tree.
#define column_major
#ifdef __HLSL_SHAPES_KNOWN
#define row_major __attribute__((unused))
#else
#define row_major _Pragma("GCC error \"clang 22 has no row_major; compile with dxil-clang\"")
#endif

// Clang would ignore `#pragma pack_matrix`, and read the matrices transposed.
#pragma GCC poison pack_matrix
