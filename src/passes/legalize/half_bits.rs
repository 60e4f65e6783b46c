//! `dxil-half-bits`: turns casts between `half` and `i16` into conversions.
//!
//! Needs: scalar code, before op lowering.
//! Guarantees: without native 16-bit types, no such cast remains, as a device may give them more bits.

use super::values::erase_unused;
use crate::{
    analysis::target,
    ir::intrinsics,
    llvm::{Module, Opcode, TypeKind, Value},
};

pub fn run(module: &Module) {
    if target::has_native_16_bits(module) {
        return;
    }
    let (int, float) = (module.context().int(32), module.context().float(32));
    let instructions = module.definitions().into_iter().flat_map(|f| f.instructions());
    let casts: Vec<Value> = instructions.filter(|i| i.is(Opcode::BitCast)).collect();
    // A copy needs no conversions, which would change the bits of a NaN.
    for &cast in &casts {
        let from = cast.operand(0);
        if from.is(Opcode::BitCast) && from.operand(0).ty() == cast.ty() && from.operand(0) != cast
        {
            cast.replace_uses(from.operand(0));
        }
    }
    erase_unused(&casts);
    for cast in casts.into_iter().filter(|cast| !cast.is_erased()) {
        let (b, from, to) = (module.before(cast), cast.operand(0), cast.ty());
        cast.replace_and_erase(match (from.ty().kind(), to.kind()) {
            (TypeKind::Half, TypeKind::Int(16)) => {
                let wide = b.cast(Opcode::FPExt, from, float);
                b.resize(intrinsics::call(&b, "dx.legacyf32tof16", float, int, &[wide]), to, false)
            }
            (TypeKind::Int(16), TypeKind::Half) => {
                let bits = b.resize(from, int, false);
                let wide = intrinsics::call(&b, "dx.legacyf16tof32", int, float, &[bits]);
                b.cast(Opcode::FPTrunc, wide, to)
            }
            // The validator counts `i1` among those types.
            (TypeKind::Int(_) | TypeKind::Half, _) if from.ty() == to => from,
            _ => continue,
        });
    }
}
