// Bit casts, bit counts and packed data.

namespace hlsl {

#define __HLSL_BITCAST(name, _U)                                                   \
  __HLSL_1(number) __HLSL_AS(_T, _U) name(_A x) {                                    \
    static_assert(sizeof(__element<_T>) == sizeof(_U), #name " cannot change the width"); \
    return __dxil_op<__HLSL_AS(_T, _U)>("", (_T)x);                                  \
  }
__HLSL_BITCAST(asfloat, float)
__HLSL_BITCAST(asint, int)
__HLSL_BITCAST(asuint, uint)
#ifdef __HLSL_ENABLE_16_BIT
__HLSL_BITCAST(asfloat16, half)
__HLSL_BITCAST(asint16, int16_t)
__HLSL_BITCAST(asuint16, uint16_t)
#endif

__HLSL_2(uints) __HLSL(doubles, _T) asdouble(_A low, _B high) {
  return __dxil_op<__HLSL(doubles, _T)>("llvm.dx.asdouble", __to<_T>(low), __to<_T>(high));
}
__HLSL_1(doubles) void asuint(_A x, out __HLSL(uints, _T) low, out __HLSL(uints, _T) high) {
  low = __dxil_op<__HLSL(uints, _T)>("low half", (_T)x);
  high = __dxil_op<__HLSL(uints, _T)>("high half", (_T)x);
}

// The fraction is in [0.5, 1), without the sign. Both results are 0 for 0.
__HLSL_1(floats) _T frexp(_A x, out __HLSL(any, _T) exponent) {
  auto bits = hlsl::asint(__flat<_T>(x)), zero = (bits & 0x7fffffff) == 0;
  exponent = __unflat<_T>(hlsl::select(zero, 0, ((bits >> 23) & 0xff) - 126));
  return __unflat<_T>(hlsl::select(zero, 0, hlsl::asfloat((bits & 0x007fffff) | 0x3f000000)));
}

__HLSL_OP1_TO(f16tof32, uints, floats, "llvm.dx.legacyf16tof32")
__HLSL_OP1_TO(f32tof16, floats, uints, "dxil.legacyf32tof16")
__HLSL_OP1_TO(firstbitlow, integer, uints, "llvm.dx.firstbitlow")
__HLSL_OP1(reversebits, integer, "llvm.bitreverse")

__HLSL_1(integer) __HLSL(uints, _T) countbits(_A x) { return __dxil_op<_T>("llvm.ctpop", (_T)x); }
// The op counts from the top bit, and HLSL from bit 0. Both give -1 for no bit.
__HLSL_1(integer) __HLSL(uints, _T) firstbithigh(_A x) {
  typedef __HLSL(uints, _T) _U;
  auto from_top = __dxil_op<__lanes<_U>>(__HLSL_BY_KIND("", "llvm.dx.firstbitshigh", "llvm.dx.firstbituhigh"), (_T)x);
  return __unflat<_U>(hlsl::select(from_top == ~0u, from_top, uint(sizeof(__element<_T>) * 8 - 1) - from_top));
}

// Each pair of lanes is a low and a high word.
__HLSL_2(uints) _T AddUint64(_A x, _B y) {
  _T sum = (_T)x + (_T)y;
  [unroll] for (int i = 0; i < __shape<_T>::__rank; i += 2) sum[i + 1] += sum[i] < ((_T)x)[i];
  return sum;
}

template <class _T = int4> _T D3DCOLORtoUBYTE4(float4 color) { return (_T)(color.zyxw * 255.001953f); }

template <class _T = int> _T dot4add_i8packed(uint a, uint b, int sum) {
  return __dxil_op<_T>("llvm.dx.dot4add.i8packed", sum, a, b);
}
template <class _T = uint> _T dot4add_u8packed(uint a, uint b, uint sum) {
  return __dxil_op<_T>("llvm.dx.dot4add.u8packed", sum, a, b);
}

// The bytes of `packed`, lowest first, widened as `_Word` is signed or not.
template <class _Word> vector<_Word, 4> __unpack(_Word packed) {
  return (packed << vector<_Word, 4>{24, 16, 8, 0}) >> 24;
}
template <class _T = int> int4 unpack_s8s32(uint packed) { return __unpack((_T)packed); }
template <class _T = uint> uint4 unpack_u8u32(uint packed) { return __unpack((_T)packed); }
template <class _A> uint pack_u8(_A lanes) {
  return __builtin_reduce_or(((uint4)lanes & 0xff) << uint4{0, 8, 16, 24});
}
template <class _A> uint pack_s8(_A lanes) { return hlsl::pack_u8(lanes); }
template <class _A> uint pack_clamp_u8(_A lanes) { return pack_u8(clamp((int4)lanes, 0, 255)); }
template <class _A> uint pack_clamp_s8(_A lanes) { return pack_u8(clamp((int4)lanes, -128, 127)); }

#ifdef __HLSL_ENABLE_16_BIT
template <class _T = int> int16_t4 unpack_s8s16(uint packed) { return (int16_t4)__unpack((_T)packed); }
template <class _T = uint> uint16_t4 unpack_u8u16(uint packed) { return (uint16_t4)__unpack((_T)packed); }
template <class _T = float> _T dot2add(half2 a, half2 b, float sum) {
  return __dxil_op<_T>("llvm.dx.dot2add", sum, a.x, a.y, b.x, b.y);
}
#endif

// Sums the differences between the non-zero bytes of `reference` and four windows of `source`.
template <class _T = uint> uint4 msad4(uint reference, uint2 source, uint4 sums) {
  vector<_T, 4> wanted = __unpack((_T)reference);
  [unroll] for (_T i = 0; i < 4; ++i) {
    vector<_T, 4> found = __unpack(source.x >> 8 * i | source.y << 8 << 8 * (3 - i));
    sums[i] += __builtin_reduce_add(select(wanted == 0, 0, max(wanted, found) - min(wanted, found)));
  }
  return sums;
}

} // namespace hlsl
