// The byte-address buffers. Clang's own have no `Load` or `Store`, so these take their names.
// Clang treats a class whose first field is a handle as a resource, and binds it through `__create*`.

namespace hlsl {

// The methods of a buffer class `_Self`. "load" and "store" copy between a local and its packed form.
template <class _Self> struct __byte_reader {
  _Self __self() const {
    const _Self like;
    return static_cast<decltype((like))>(this);
  }
  __name __at(uint offset) const {
    return __dxil_op<__name>("llvm.dx.resource.getpointer", __self().__handle, offset);
  }

  void GetDimensions(out uint bytes) const {
    bytes = __dxil_op<uint>("llvm.dx.resource.getdimensions.x", __self().__handle);
  }
  template <class _T = uint> _T Load(uint offset) const {
    _T value[1]; // A plain `_T` could be the caller's variable, whose type the IR lacks.
    __dxil_op<void>("load", __at(offset), __builtin_addressof(value));
    return value[0];
  }
  uint2 Load2(uint offset) const { return this.template Load<uint2>(offset); }
  uint3 Load3(uint offset) const { return this.template Load<uint3>(offset); }
  uint4 Load4(uint offset) const { return this.template Load<uint4>(offset); }
};

template <class _Self> struct __byte_writer : __byte_reader<_Self> {
  using __byte_reader<_Self>::__at;

  template <class _T> void Store(uint offset, _T value) const {
    _T copy = value;
    __dxil_op<void>("store", __at(offset), __builtin_addressof(copy));
  }
  void Store2(uint offset, uint2 value) const { this.Store(offset, value); }
  void Store3(uint offset, uint3 value) const { this.Store(offset, value); }
  void Store4(uint offset, uint4 value) const { this.Store(offset, value); }

  // `_Word` gives the width. The value's own type gives the sign, which matters to min and max.
  template <__atomic_op _Op, class _Word = uint, class _P, class _V> _Word __interlocked(_P offset, _V value) const {
    typedef __HLSL_IF(sizeof(_Word) == 8, int64_t, int) _Signed;
    return __atomic<_Op>(__at(offset[0]), (__HLSL_IF(__is_integral(_Word) && __is_signed(_V), _Signed, _Word))value);
  }
  template <__atomic_op _Op, class _Word = uint, class _P, class _V, class _O>
  void __interlocked(_P offset, _V value, out _O original) const {
    original = this.template __interlocked<_Op, _Word>(offset, value);
  }
  template <class _Word, class _P, class _C, class _V> _Word __interlocked_compare(_P offset, _C compare, _V value) const {
    return __dxil_op<_Word>("atomic cmpxchg", __at(offset[0]), (_Word)compare, (_Word)value);
  }
  template <class _Word, class _P, class _C, class _V, class _O>
  void __interlocked_compare(_P offset, _C compare, _V value, out _O original) const {
    original = this.template __interlocked_compare<_Word>(offset, compare, value);
  }
};

#define __HLSL_BINDER(Name, method, builtin)                                       \
  static Name method(uint slot, uint space, int size, uint index, __name name) {   \
    Name buffer;                                                                   \
    buffer.__handle = builtin(buffer.__handle, slot, space, size, index, name);    \
    return buffer;                                                                 \
  }

// The constructor makes initializer lists take a buffer as one value. Clang crashes on the
// implicit assignment of a class with a base, and does not look for the binders in a base.
#define __HLSL_BYTE_BUFFER(Name, Methods, Class)                                                     \
  template <class = void> struct Name : Methods<Name<>> {                                            \
    __hlsl_resource_t [[hlsl::resource_class(Class)]] [[hlsl::raw_buffer]]                           \
        [[hlsl::contained_type(char)]] __handle;                                                     \
    Name() { __handle = __builtin_hlsl_resource_uninitializedhandle(__handle); }                     \
    void operator=(Name other) { __handle = other.__handle; }                                        \
    __HLSL_BINDER(Name, __createFromBinding, __builtin_hlsl_resource_handlefrombinding)              \
    __HLSL_BINDER(Name, __createFromImplicitBinding, __builtin_hlsl_resource_handlefromimplicitbinding) \
  };
__HLSL_BYTE_BUFFER(__ByteAddressBuffer, __byte_reader, SRV)
__HLSL_BYTE_BUFFER(__RWByteAddressBuffer, __byte_writer, UAV)

} // namespace hlsl

#define ByteAddressBuffer __ByteAddressBuffer<>
#define RWByteAddressBuffer __RWByteAddressBuffer<>

#define InterlockedAdd64(at, ...) __interlocked<__add, uint64_t>(__dxil_place(at), __VA_ARGS__)
#define InterlockedAnd64(at, ...) __interlocked<__and, uint64_t>(__dxil_place(at), __VA_ARGS__)
#define InterlockedOr64(at, ...) __interlocked<__or, uint64_t>(__dxil_place(at), __VA_ARGS__)
#define InterlockedXor64(at, ...) __interlocked<__xor, uint64_t>(__dxil_place(at), __VA_ARGS__)
#define InterlockedMin64(at, ...) __interlocked<__min, uint64_t>(__dxil_place(at), __VA_ARGS__)
#define InterlockedMax64(at, ...) __interlocked<__max, uint64_t>(__dxil_place(at), __VA_ARGS__)
#define InterlockedExchange64(at, ...) __interlocked<__exchange, uint64_t>(__dxil_place(at), __VA_ARGS__)
#define InterlockedExchangeFloat(at, ...) __interlocked<__exchange, float>(__dxil_place(at), __VA_ARGS__)
#define InterlockedCompareStore64(at, ...) __interlocked_compare<uint64_t>(__dxil_place(at), __VA_ARGS__)
#define InterlockedCompareExchange64 InterlockedCompareStore64
