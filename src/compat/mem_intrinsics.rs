//! `dxil-mem-intrinsics`: expands `memcpy`, `memmove` and `memset`, as `dxil-split-values` does.
//!
//! Needs: valid IR. Guarantees: none remains.

use crate::{
    ir::variables,
    llvm::{Builder, Module, Type, Value},
    passes::transfers,
    validate::limits,
};

pub fn run(module: &Module) {
    if limits::check(module) {
        transfers::expand_all(module, transfers::repeat_byte);
    }
}

/// The legacy flag. LLVM's tests pin two wrong things: pieces claim their type's alignment, and a
/// `memset` of a variable byte fills only the low byte of each element.
pub fn run_pinned(module: &Module) {
    if !limits::check(module) {
        return;
    }
    for access in transfers::expand_all(module, low_byte_unless_constant) {
        if let Some((_, ty)) = variables::access(access) {
            access.with_alignment(module.align_of(ty));
        }
    }
}

fn low_byte_unless_constant(b: &Builder, byte: Value, ty: Type) -> Value {
    if byte.is_constant() { transfers::repeat_byte(b, byte, ty) } else { b.zext(byte, ty) }
}
