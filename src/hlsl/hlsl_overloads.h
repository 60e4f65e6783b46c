// HLSL's overload rules as type functions, and the bridge from a library function to an op.

namespace hlsl {

// Calls the intrinsic of that name, or with "" gives the same bits under another type.
// It has no body: `dxil-clang-repair` replaces each call.
typedef decltype(+"") __name;
template <class _R, class... _A> _R __dxil_op(__name name, _A... operands);

template <bool, class _Then, class _Else> struct __choice { typedef _Then __type; };
template <class _Then, class _Else> struct __choice<false, _Then, _Else> { typedef _Else __type; };
#define __HLSL_IF(...) typename __choice<__VA_ARGS__>::__type

// `matrix` without its size check, which is slow to parse.
template <class _T, int _R, int _C> using __matrix = _T __attribute__((matrix_type(_R, _C)));

// The lowest `__rank` gives the shape of a call with mixed arguments,
// so scalars are splatted and longer vectors are cut.
template <class _T> struct __shape {
  typedef __HLSL_IF(__is_enum(_T), int, _T) __element;
  typedef _T __lanes;
  template <class _U> using __of = _U;
  static const int __rank = 99;
};
template <class _T, int _N> struct __shape<vector<_T, _N>> {
  typedef _T __element;
  typedef vector<_T, _N> __lanes;
  template <class _U> using __of = vector<_U, _N>;
  static const int __rank = _N == 1 ? 98 : _N;
};
template <class _T, int _R, int _C> struct __shape<__matrix<_T, _R, _C>> {
  typedef _T __element;
  typedef vector<_T, _R * _C> __lanes;
  template <class _U> using __of = __matrix<_U, _R, _C>;
  static const int __rank = _R * _C == 1 ? 97 : _R * _C;
};
#define __HLSL_AS(_T, _U) typename __shape<_T>::template __of<_U>

template <class _A, class _B> struct __common {
  typedef __HLSL_IF(__shape<_A>::__rank <= __shape<_B>::__rank, _A, _B) __shaped;
  typedef decltype(true ? typename __shape<_A>::__element() : typename __shape<_B>::__element()) __element;
  typedef __HLSL_AS(__shaped, __element) __type;
};

// The types that a function may convert arguments `_A`, `_B` and `_C` to. Structs have none,
// which leaves a shader's own overloads alone.
template <class _A, class _B = _A, class _C = _A, bool = __is_class(_A) || __is_class(_B) || __is_class(_C)>
struct __types {};
template <class _A, class _B, class _C> struct __types<_A, _B, _C, false> {
  typedef typename __common<typename __common<_A, _B>::__type, _C>::__type __any;
  typedef typename __shape<__any>::__element __element;
  typedef __HLSL_AS(__any, bool) __bools;
  typedef __HLSL_AS(__any, int) __ints;
  typedef __HLSL_AS(__any, uint) __uints;
  typedef __HLSL_AS(__any, float) __floats;
  typedef __HLSL_AS(__any, double) __doubles;
  typedef __HLSL_IF(__is_same(__element, bool), __ints, __any) __number;
  typedef __HLSL_IF(__is_integral(__element), __number, __uints) __integer;
  typedef __HLSL_IF(__is_integral(__element), __floats, __any) __floating;
  // For the ops that DXIL has only at half and single precision.
  typedef __HLSL_IF(__is_same(__element, half), __any, __floats) __single;
};

// Clang expands default arguments and alias templates as it parses each signature. These hide them.
template <class... _A> struct __args : __types<_A...> {};
#define __HLSL(kind, ...) typename __args<__VA_ARGS__>::__##kind
template <class _T> using __lanes = typename __shape<_T>::__lanes;
template <class _T> using __element = typename __shape<_T>::__element;

// In two steps, because clang does not convert the scalar that it fills a matrix with.
template <class _T, class _A> _T __to(_A a) { return (_T)(__HLSL_AS(_A, __element<_T>))a; }

// Matrices lack most operators, so such functions work on their lanes as one vector.
template <class _T, class _A> __lanes<_T> __flat(_A a) { return __dxil_op<__lanes<_T>>("", __to<_T>(a)); }
template <class _T> _T __unflat(__lanes<_T> lanes) { return __dxil_op<_T>("", lanes); }

// The head of a function of one, two or three arguments, which work in type `_T`.
#define __HLSL_1(kind) template <class _A, class _T = __HLSL(kind, _A)>
#define __HLSL_2(kind) template <class _A, class _B, class _T = __HLSL(kind, _A, _B)>
#define __HLSL_3(kind) template <class _A, class _B, class _C, class _T = __HLSL(kind, _A, _B, _C)>

// Whole element-wise functions that are one op.
#define __HLSL_OP1(name, kind, op) __HLSL_1(kind) _T name(_A a) { return __dxil_op<_T>(op, (_T)a); }
#define __HLSL_OP2(name, kind, op) \
  __HLSL_2(kind) _T name(_A a, _B b) { return __dxil_op<_T>(op, __to<_T>(a), __to<_T>(b)); }
#define __HLSL_OP3(name, kind, op) \
  __HLSL_3(kind) _T name(_A a, _B b, _C c) { return __dxil_op<_T>(op, __to<_T>(a), __to<_T>(b), __to<_T>(c)); }
// The same, where the result has other elements than the operand.
#define __HLSL_OP1_TO(name, kind, result, op) \
  __HLSL_1(result) _T name(_A a) { return __dxil_op<_T>(op, (__HLSL(kind, _A))a); }

// Picks an op by the elements of `_T`.
#define __HLSL_BY_KIND(floating, signed_int, unsigned_int) \
  (!__is_integral(__element<_T>) ? +floating : __is_signed(__element<_T>) ? +signed_int : +unsigned_int)

} // namespace hlsl
