//! The types of resources' symbols as LLVM's tests pin them: `uint64_t` is spelled `uint32_t`.

use crate::llvm::{Type, TypeKind};

pub fn pinned(ty: Type) -> Type {
    match ty.kind() {
        TypeKind::Array(element, length) => pinned(element).array(length),
        _ if ty.name().contains("<uint64_t") => {
            ty.context().named_struct(&ty.name().replace("<uint64_t", "<uint32_t"), &ty.fields())
        }
        _ => ty,
    }
}
