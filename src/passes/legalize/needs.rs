//! Picks the legalizing passes that a module can need, in one walk before its vectors multiply.

use crate::llvm::{Function, Module, Opcode::*, TypeKind, ValueKind};

/// The passes from `dxil-split-values` to `dxil-half-bits` that may have work, in order.
pub fn passes(module: &Module) -> Vec<&'static str> {
    let (mut values, mut memory, mut integers, mut newer) = (false, false, false, false);
    let mut narrow_casts = false;
    for instruction in module.definitions().into_iter().flat_map(Function::instructions) {
        let opcode = instruction.opcode();
        newer |= matches!(opcode, Some(Freeze | FNeg));
        // Splitting may freeze a computed lane.
        newer |= matches!(opcode, Some(ExtractElement | InsertElement))
            && !instruction.operands().next_back().is_some_and(|lane| lane.is_constant());
        integers |= super::integers::is_arithmetic_on_bools(instruction);
        integers |= opcode == Some(BitCast) && super::values::regroups_lanes(instruction);
        narrow_casts |= opcode == Some(BitCast) && instruction.ty().bits() <= 16;
        // A binding's name is the only pointer that goes with a handle.
        let is_binding = opcode == Some(Call) && instruction.ty().kind() == TypeKind::Target;
        for value in instruction.operands().chain([instruction]) {
            let (ty, kind) = (value.ty(), value.kind());
            integers |= ty.scalar().is_int() && !matches!(ty.bits(), 1 | 32 | 64);
            values |=
                ty.is_vector() || ty.is_aggregate() && !matches!(opcode, Some(Call | ExtractValue));
            memory |= kind == ValueKind::Expression
                || ty.is_pointer() && kind != ValueKind::Function && !is_binding;
        }
    }
    // Rewriting memory can make work for each of the others.
    let steps = [
        ("dxil-split-values", values),
        ("dxil-memory", false),
        ("dxil-data-scalarization", false),
        ("dxil-flatten-arrays", false),
        ("dxil-integers", integers),
        ("dxil-legalize", newer),
        ("dxil-half-bits", narrow_casts || integers),
    ];
    steps.into_iter().filter(|&(_, is_needed)| is_needed || memory).map(|(name, _)| name).collect()
}
