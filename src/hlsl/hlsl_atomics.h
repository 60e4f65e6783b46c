// The `Interlocked*` functions, for group-shared memory and buffers.
//
// An `inout` parameter is a copy, and HLSL has no syntax for references. So each name is a
// macro that passes on the address of its first argument. The byte-address buffers have methods
// under the same template names, which find their offset at that address.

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

// Where `value` was read from. It has no body: `dxil-clang-repair` replaces each call.
template <class _T> auto __dxil_place(_T value) -> decltype(__builtin_addressof(value));
template <class _T> _T __value_of(_T value);

template <__atomic_op _Op, class _P, class _V> void __interlocked(_P dest, _V value) {
  __atomic<_Op>(dest, (decltype(__value_of(dest[0])))value);
}
template <__atomic_op _Op, class _P, class _V, class _O> void __interlocked(_P dest, _V value, out _O original) {
  original = __atomic<_Op>(dest, (decltype(__value_of(dest[0])))value);
}
template <class, class _P, class _C, class _V, class _O>
void __interlocked_compare(_P dest, _C compare, _V value, out _O original) {
  typedef decltype(__value_of(dest[0])) _T;
  original = __dxil_op<_T>("atomic cmpxchg", dest, (_T)compare, (_T)value);
}
template <class _Word, class _P, class _C, class _V> void __interlocked_compare(_P dest, _C compare, _V value) {
  decltype(__value_of(dest[0])) unused;
  __interlocked_compare<_Word>(dest, compare, value, unused);
}

} // namespace hlsl

#define InterlockedAdd(dest, ...) __interlocked<__add>(__dxil_place(dest), __VA_ARGS__)
#define InterlockedAnd(dest, ...) __interlocked<__and>(__dxil_place(dest), __VA_ARGS__)
#define InterlockedOr(dest, ...) __interlocked<__or>(__dxil_place(dest), __VA_ARGS__)
#define InterlockedXor(dest, ...) __interlocked<__xor>(__dxil_place(dest), __VA_ARGS__)
#define InterlockedMin(dest, ...) __interlocked<__min>(__dxil_place(dest), __VA_ARGS__)
#define InterlockedMax(dest, ...) __interlocked<__max>(__dxil_place(dest), __VA_ARGS__)
#define InterlockedExchange(dest, ...) __interlocked<__exchange>(__dxil_place(dest), __VA_ARGS__)
#define InterlockedCompareStore(dest, ...) __interlocked_compare<uint>(__dxil_place(dest), __VA_ARGS__)
#define InterlockedCompareExchange InterlockedCompareStore
#define InterlockedCompareStoreFloatBitwise(dest, ...) \
  __interlocked_compare<float>(__dxil_place(dest), __VA_ARGS__)
#define InterlockedCompareExchangeFloatBitwise InterlockedCompareStoreFloatBitwise
