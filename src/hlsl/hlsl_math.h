// Arithmetic, logic, geometry and matrix functions.

namespace hlsl {

// Logic

__HLSL_1(bools) bool any(_A x) { return __dxil_op<bool>("llvm.dx.any", (_T)x); }
__HLSL_1(bools) bool all(_A x) { return __dxil_op<bool>("llvm.dx.all", (_T)x); }
__HLSL_2(bools) _T and(_A x, _B y) { return __unflat<_T>(__builtin_hlsl_and(__flat<_T>(x), __flat<_T>(y))); }
__HLSL_2(bools) _T or(_A x, _B y) { return __unflat<_T>(__builtin_hlsl_or(__flat<_T>(x), __flat<_T>(y))); }
template <class _C, class _A, class _B, class _T = __HLSL(any, __HLSL(bools, _C), _A, _B)>
_T select(_C condition, _A x, _B y) {
  return __unflat<_T>(__builtin_hlsl_select(__flat<__HLSL(bools, _T)>(condition), __flat<_T>(x), __flat<_T>(y)));
}
// For structs only: there are no arrays of `void`.
template <class _T, class = __HLSL_IF(__is_class(_T), int, void)[1]> _T select(bool condition, _T x, _T y) {
  if (condition) return x;
  return y;
}

// Arithmetic

__HLSL_OP1(acos, single, "llvm.acos")
__HLSL_OP1(asin, single, "llvm.asin")
__HLSL_OP1(atan, single, "llvm.atan")
__HLSL_OP1(ceil, single, "llvm.ceil")
__HLSL_OP1(cos, single, "llvm.cos")
__HLSL_OP1(cosh, single, "llvm.cosh")
__HLSL_OP1(degrees, single, "llvm.dx.degrees")
__HLSL_OP1(exp, single, "llvm.exp")
__HLSL_OP1(exp2, single, "llvm.exp2")
__HLSL_OP1(floor, single, "llvm.floor")
__HLSL_OP1(frac, single, "llvm.dx.frac")
__HLSL_OP1(log, single, "llvm.log")
__HLSL_OP1(log10, single, "llvm.log10")
__HLSL_OP1(log2, single, "llvm.log2")
__HLSL_OP1(radians, single, "llvm.dx.radians")
__HLSL_OP1(round, single, "llvm.roundeven")
__HLSL_OP1(rsqrt, single, "llvm.dx.rsqrt")
__HLSL_OP1(saturate, floating, "llvm.dx.saturate")
__HLSL_OP1(sin, single, "llvm.sin")
__HLSL_OP1(sinh, single, "llvm.sinh")
__HLSL_OP1(sqrt, single, "llvm.sqrt")
__HLSL_OP1(tan, single, "llvm.tan")
__HLSL_OP1(tanh, single, "llvm.tanh")
__HLSL_OP1(trunc, single, "llvm.trunc")
__HLSL_OP1_TO(isinf, single, bools, "llvm.dx.isinf")
__HLSL_OP1_TO(isnan, single, bools, "llvm.dx.isnan")
__HLSL_OP2(atan2, single, "llvm.atan2")
__HLSL_OP2(pow, single, "llvm.pow")
__HLSL_OP2(step, single, "llvm.dx.step")
__HLSL_OP2(max, number, __HLSL_BY_KIND("llvm.maxnum", "llvm.smax", "llvm.umax"))
__HLSL_OP2(min, number, __HLSL_BY_KIND("llvm.minnum", "llvm.smin", "llvm.umin"))
__HLSL_OP3(fma, doubles, "llvm.fma")
__HLSL_OP3(lerp, single, "llvm.dx.lerp")
__HLSL_OP3(mad, number, __HLSL_BY_KIND("llvm.fmuladd", "llvm.dx.imad", "llvm.dx.umad"))

__HLSL_3(number) _T clamp(_A x, _B low, _C high) { return hlsl::min(hlsl::max(__to<_T>(x), low), high); }
__HLSL_1(number) _T abs(_A x) {
  if (__is_unsigned(__element<_T>)) return (_T)x;
  if (__is_integral(__element<_T>)) return hlsl::max((_T)x, __unflat<_T>(-__flat<_T>(x)));
  return __dxil_op<_T>("llvm.fabs", (_T)x);
}
__HLSL_1(ints) _T sign(_A a) {
  auto x = __flat<__HLSL(number, _A)>(a), zero = (decltype(x))0;
  return __unflat<_T>(hlsl::select(x < zero, -1, hlsl::select(x > zero, 1, 0)));
}
__HLSL_1(floating) _T rcp(_A x) { return __unflat<_T>((__lanes<_T>)1 / __flat<_T>(x)); }
__HLSL_2(single) _T ldexp(_A x, _B power) { return __unflat<_T>(__flat<_T>(x) * hlsl::exp2(__flat<_T>(power))); }
__HLSL_2(single) _T fmod(_A x, _B y) {
  __lanes<_T> divisor = __flat<_T>(y), ratio = __flat<_T>(x) / divisor;
  return __unflat<_T>((ratio - hlsl::trunc(ratio)) * divisor);
}
__HLSL_3(single) _T smoothstep(_A low, _B high, _C x) {
  __lanes<_T> start = __flat<_T>(low), t = hlsl::saturate((__flat<_T>(x) - start) / (__flat<_T>(high) - start));
  return __unflat<_T>(t * t * ((__lanes<_T>)3 - (t + t)));
}
__HLSL_1(single) _T modf(_A x, out __HLSL(any, _T) whole) {
  whole = hlsl::trunc(x);
  return (_T)x - whole;
}
__HLSL_1(single) void sincos(_A x, out __HLSL(any, _T) sine, out __HLSL(any, _T) cosine) {
  sine = hlsl::sin(x);
  cosine = hlsl::cos(x);
}
__HLSL_1(bools) _T isfinite(_A x) { return hlsl::select(hlsl::or(hlsl::isinf(x), hlsl::isnan(x)), false, true); }
__HLSL_1(bools) _T isnormal(_A a) {
  auto x = __flat<__HLSL(single, _A)>(a);
  float least = sizeof(__element<decltype(x)>) == 2 ? 0x1p-14f : 0x1p-126f;
  return __unflat<_T>(hlsl::and(hlsl::isfinite(x), hlsl::abs(x) >= least));
}

// Geometry

template <class _T> _T __dot(_T x, _T y) { return x * y; }
template <class _T, int _N> _T __dot(vector<_T, _N> x, vector<_T, _N> y) {
  if (_N > 1 && !__is_same(_T, double))
    return __dxil_op<_T>(__HLSL_BY_KIND("llvm.dx.fdot", "llvm.dx.sdot", "llvm.dx.udot"), x, y);
  _T sum = x[0] * y[0];
  [unroll] for (int i = 1; i < _N; ++i) sum += x[i] * y[i];
  return sum;
}
__HLSL_2(number) __HLSL(element, _T) dot(_A x, _B y) { return __dot((_T)x, (_T)y); }
__HLSL_1(single) __HLSL(element, _T) length(_A x) {
  if (sizeof(_T) == sizeof(__element<_T>)) return hlsl::abs((__element<_T>)x);
  return hlsl::sqrt(__dot((_T)x, (_T)x));
}
__HLSL_2(single) __HLSL(element, _T) distance(_A x, _B y) { return hlsl::length((_T)x - (_T)y); }
__HLSL_1(single) _T normalize(_A x) { return (_T)x * hlsl::rsqrt(__dot((_T)x, (_T)x)); }
__HLSL_2(single) vector<__HLSL(element, _T), 3> cross(_A a, _B b) {
  vector<__element<_T>, 3> x = a, y = b;
  return x.yzx * y.zxy - x.zxy * y.yzx;
}
__HLSL_2(single) _T reflect(_A ray, _B normal) {
  __element<_T> along = __dot((_T)ray, (_T)normal);
  return (_T)ray - (along + along) * (_T)normal;
}
__HLSL_2(single) _T refract(_A ray, _B normal, __HLSL(element, _T) eta) {
  __element<_T> one = 1, along = __dot((_T)ray, (_T)normal), k = one - eta * eta * (one - along * along);
  return hlsl::select(k < 0, (_T)0, eta * (_T)ray - (eta * along + hlsl::sqrt(k)) * (_T)normal);
}
__HLSL_3(single) _T faceforward(_A normal, _B ray, _C surface) {
  return hlsl::select(__dot((_T)ray, (_T)surface) < 0, (_T)normal, -(_T)normal);
}
__HLSL_2(number) _T dst(_A x, _B y) { return {1, ((_T)x).y * ((_T)y).y, ((_T)x).z, ((_T)y).w}; }
__HLSL_3(single) vector<_T, 4> lit(_A n_dot_l, _B n_dot_h, _C power) {
  _T specular = n_dot_l < 0 || n_dot_h < 0 ? (_T)0 : hlsl::pow((_T)n_dot_h, (_T)power);
  return {1, hlsl::max((_T)n_dot_l, (_T)0), specular, 1};
}

// Matrices

template <class _T, int _R, int _C> __matrix<_T, _C, _R> transpose(__matrix<_T, _R, _C> m) {
  return __dxil_op<__matrix<_T, _C, _R>>("llvm.matrix.transpose", m, _R, _C);
}

// A scalar scales, and two vectors give their dot product.
template <class _A, class _B, class _T = __HLSL(number, _A, _B),
          bool _Scales = (__shape<_A>::__rank > 96 || __shape<_B>::__rank > 96)>
__HLSL_IF(_Scales, _T, __HLSL(element, _T)) mul(_A x, _B y) {
  if (_Scales) return __unflat<_T>(__flat<_T>(x) * __flat<_T>(y));
  return __dot(__flat<_T>(x), __flat<_T>(y));
}
template <class _A, class _B, int _R, int _C, int _N, class _T = __HLSL(number, _A, _B)>
vector<_T, _R> mul(__matrix<_A, _R, _C> m, vector<_B, _N> v) {
  return __dxil_op<vector<_T, _R>>("llvm.matrix.multiply", (__matrix<_T, _R, _C>)m, (vector<_T, _C>)v, _R, _C, 1);
}
template <class _A, class _B, int _R, int _C, int _N, class _T = __HLSL(number, _A, _B)>
vector<_T, _C> mul(vector<_A, _N> v, __matrix<_B, _R, _C> m) {
  return __dxil_op<vector<_T, _C>>("llvm.matrix.multiply", (vector<_T, _R>)v, (__matrix<_T, _R, _C>)m, 1, _R, _C);
}
template <class _A, class _B, int _R, int _K, int _L, int _C, class _T = __HLSL(number, _A, _B)>
__matrix<_T, _R, _C> mul(__matrix<_A, _R, _K> x, __matrix<_B, _L, _C> y) {
  static_assert(_K == _L, "mul needs as many columns on the left as rows on the right");
  return __dxil_op<__matrix<_T, _R, _C>>("llvm.matrix.multiply", (__matrix<_T, _R, _K>)x, (__matrix<_T, _K, _C>)y, _R, _K, _C);
}

template <class _T> _T __determinant(__matrix<_T, 1, 1> m) { return m[0][0]; }
template <class _T> _T __determinant(__matrix<_T, 2, 2> m) { return m[0][0] * m[1][1] - m[0][1] * m[1][0]; }
template <class _T> _T __determinant(__matrix<_T, 3, 3> m) { return __dot(m[0], hlsl::cross(m[1], m[2])); }
// The 2x2 minors of the upper rows, each times its complement in the lower rows.
template <class _T> _T __determinant(__matrix<_T, 4, 4> m) {
  vector<_T, 4> a = m[0], b = m[1], c = m[2], d = m[3];
  return __dot(a.w * b.xyz - a.xyz * b.w, hlsl::cross(d.xyz, c.xyz)) +
         __dot(c.w * d.xyz - c.xyz * d.w, hlsl::cross(b.xyz, a.xyz));
}
__HLSL_1(single) __HLSL(element, _T) determinant(_A m) { return __determinant((_T)m); }

} // namespace hlsl
