//! Folds a fast product with zero, as a driver would.
//!
//! LLVM does so only with the flags that a front end withholds from it. Shaders turn a feature off
//! with a factor of zero, and rely on its textures then being unused.

use crate::{
    ir::{fast_math, intrinsics},
    llvm::{FastMath, Module, Opcode, Value},
};

fn folded(instruction: Value) -> Option<Value> {
    let is_mad = || intrinsics::called(instruction).is_some_and(|name| name == "fmuladd");
    let is_product = instruction.is(Opcode::FMul);
    if !instruction.fast_math().has(FastMath::REASSOC) || !is_product && !is_mad() {
        return None;
    }
    if instruction.operands().take(2).all(Value::is_constant) {
        return None;
    }
    let zero = instruction.operands().take(2).find(|factor| factor.as_float() == Some(0.0))?;
    Some(if is_product { zero } else { instruction.operand(2) })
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
