//! Folds fast arithmetic whose result is the same for all finite operands, as a driver would.
//!
//! LLVM does so only with the flags that a front end withholds from it. Shaders turn a feature off
//! with a factor of zero, and rely on its textures then being unused.

use crate::{
    ir::{fast_math, intrinsics},
    llvm::{FastMath, Module, Opcode, Value},
};

fn folded(instruction: Value) -> Option<Value> {
    if !instruction.fast_math().has(FastMath::REASSOC) || instruction.operand_count() < 2 {
        return None;
    }
    let (x, y, ty) = (instruction.operand(0), instruction.operand(1), instruction.ty());
    if x.is_constant() && y.is_constant() {
        return None;
    }
    let is_zero = |value: &Value| value.as_float() == Some(0.0);
    let is_mad = || intrinsics::called(instruction).is_some_and(|name| name == "fmuladd");
    match instruction.opcode()? {
        Opcode::FMul => [x, y].into_iter().find(is_zero),
        Opcode::Call if (is_zero(&x) || is_zero(&y)) && is_mad() => Some(instruction.operand(2)),
        Opcode::FSub if x == y => Some(ty.zero()),
        Opcode::FDiv if x == y => Some(ty.const_float(1.0)),
        Opcode::FDiv if is_zero(&x) => Some(x),
        _ => None,
    }
}

/// Returns whether there was any.
pub fn fold(module: &Module) -> bool {
    let mut has_changed = false;
    for function in module.definitions().into_iter().filter(|it| fast_math::is_withheld(*it)) {
        for instruction in function.instructions().collect::<Vec<_>>() {
            if let Some(value) = folded(instruction).filter(|&value| value != instruction) {
                instruction.replace_and_erase(value);
                has_changed = true;
            }
        }
    }
    has_changed
}
