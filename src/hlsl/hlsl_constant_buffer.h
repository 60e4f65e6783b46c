// `ConstantBuffer<T>`, which clang lacks. It is a `T` that starts as a copy of the buffer, and
// `dxil-clang-repair` reads from the buffer instead. The handle only makes it a resource to clang.

namespace hlsl {

template <class _T> struct ConstantBuffer : _T {
  __hlsl_resource_t [[hlsl::resource_class(CBuffer)]] [[hlsl::contained_type(_T)]] __handle;

  static ConstantBuffer __createFromBinding(uint slot, uint space, int size, uint index, __name name) {
    ConstantBuffer buffer;
    _T like[1];
    __dxil_op<void>("constants handlefrombinding", __builtin_addressof(buffer), __builtin_addressof(like),
                    space, slot, size, index, name);
    return buffer;
  }
  static ConstantBuffer __createFromImplicitBinding(uint order, uint space, int size, uint index, __name name) {
    ConstantBuffer buffer;
    _T like[1];
    __dxil_op<void>("constants handlefromimplicitbinding", __builtin_addressof(buffer), __builtin_addressof(like),
                    order, space, size, index, name);
    return buffer;
  }
};

} // namespace hlsl
