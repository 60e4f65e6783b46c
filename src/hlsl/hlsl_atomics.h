// The `Interlocked*` functions, for group-shared memory and buffers.
//
// An `inout` parameter is a copy, and HLSL has no syntax for references. So each name is a
// macro that passes its first argument's reference type, `_D`, to a template. The byte-address
// buffers have methods under the same template names, so the macros serve them too.

namespace hlsl {

enum __atomic_op { __add, __and, __or, __xor, __min, __max, __exchange };

template <__atomic_op _Op, class _P, class _T> _T __atomic(_P place, _T value) {
  static_assert(__is_integral(_T) || _Op == __exchange, "a float can only be exchanged atomically");
  static_assert(sizeof(_T) >= 4, "atomics need 32 or 64 bits");
  return __dxil_op<_T>(_Op == __add   ? +"atomic add"
                      : _Op == __and ? +"atomic and"
                      : _Op == __or  ? +"atomic or"
                      : _Op == __xor ? +"atomic xor"
                      : _Op == __min ? __HLSL_BY_KIND("", "atomic min", "atomic umin")
                      : _Op == __max ? __HLSL_BY_KIND("", "atomic max", "atomic umax")
                                    : +"atomic xchg",
                      place, value);
}

// The type of the value that `_D` refers to, whatever its address space.
template <class _T> _T __value_of(_T value);
template <class _D> _D __some();
template <class _D> struct __target { typedef decltype(__value_of(__some<_D>())) __type; };
#define __HLSL_VALUE(_D) typename __target<_D>::__type

template <__atomic_op _Op, class _D> void __interlocked(_D dest, __HLSL_VALUE(_D) value) {
  __atomic<_Op>(__builtin_addressof(dest), value);
}
template <__atomic_op _Op, class _D, class _O> void __interlocked(_D dest, __HLSL_VALUE(_D) value, out _O original) {
  original = __atomic<_Op>(__builtin_addressof(dest), value);
}
template <class _D, class = uint> void __interlocked_compare(_D dest, __HLSL_VALUE(_D) compare, __HLSL_VALUE(_D) value) {
  __dxil_op<__HLSL_VALUE(_D)>("atomic cmpxchg", __builtin_addressof(dest), compare, value);
}
template <class _D, class = uint, class _O>
void __interlocked_compare(_D dest, __HLSL_VALUE(_D) compare, __HLSL_VALUE(_D) value, out _O original) {
  original = __dxil_op<__HLSL_VALUE(_D)>("atomic cmpxchg", __builtin_addressof(dest), compare, value);
}

} // namespace hlsl

#define InterlockedAdd(dest, ...) __interlocked<__add, decltype((dest))>(dest, __VA_ARGS__)
#define InterlockedAnd(dest, ...) __interlocked<__and, decltype((dest))>(dest, __VA_ARGS__)
#define InterlockedOr(dest, ...) __interlocked<__or, decltype((dest))>(dest, __VA_ARGS__)
#define InterlockedXor(dest, ...) __interlocked<__xor, decltype((dest))>(dest, __VA_ARGS__)
#define InterlockedMin(dest, ...) __interlocked<__min, decltype((dest))>(dest, __VA_ARGS__)
#define InterlockedMax(dest, ...) __interlocked<__max, decltype((dest))>(dest, __VA_ARGS__)
#define InterlockedExchange(dest, ...) __interlocked<__exchange, decltype((dest))>(dest, __VA_ARGS__)
#define InterlockedCompareStore(dest, ...) __interlocked_compare<decltype((dest))>(dest, __VA_ARGS__)
#define InterlockedCompareExchange InterlockedCompareStore
#define InterlockedCompareStoreFloatBitwise(dest, ...) \
  __interlocked_compare<decltype((dest)), float>(dest, __VA_ARGS__)
#define InterlockedCompareExchangeFloatBitwise InterlockedCompareStoreFloatBitwise
