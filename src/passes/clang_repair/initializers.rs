//! Corrects vector and matrix initializers that have a lane of a constant row, `m[1].x`.
//!
//! Clang takes that lane for a whole row: it shuffles the row in, and puts each later element too
//! far along. HLSL's initializers are flattened to scalars, so each step fills exactly one lane.

use rustc_hash::FxHashMap;

use super::convert::convert;
use crate::llvm::{Module, Opcode, Value};

/// The next lane to fill, for each step of an initializer from its first such row on.
#[derive(Default)]
pub struct Initializers(FxHashMap<Value, u32>);

/// Whether this fits a supposed row to the initializer's length.
fn is_row(value: Value) -> bool {
    value.is(Opcode::ShuffleVector) && value.name().starts_with("vext")
}

impl Initializers {
    /// Takes each instruction in order, and says whether it needs no other mending.
    pub fn mend(&mut self, module: &Module, step: Value) -> bool {
        let is_shuffle = step.is(Opcode::ShuffleVector);
        if !(is_shuffle || step.is(Opcode::InsertElement)) || is_row(step) {
            return is_shuffle;
        }
        let (so_far, ty) = (step.operand(0), step.ty());
        let next = self.0.get(&so_far).copied().filter(|&lane| lane < ty.lanes());
        let row = step.operands().find(|&operand| is_row(operand));
        let element = match (row, next) {
            (Some(row), _) => Some(row.operand(0)),
            (None, None) => None,
            // Clang merges the lane of a temporary, `f().y`, and leaves its extract unused.
            _ if is_shuffle => step.operand(1).users().into_iter().find(|&user| user != step),
            _ => Some(step.operand(1)),
        };
        let Some(element) = element else { return false };
        let taken = || step.shuffle_mask().iter().position(|&lane| lane >= Some(ty.lanes()));
        let lane = next.unwrap_or_else(|| taken().unwrap_or(0) as u32);
        let b = module.before(step);
        let element = convert(&b, element, ty.scalar());
        if element.ty() != ty.scalar() {
            module.error(step, super::Problem::UnconvertedScalar);
            return true;
        }
        let so_far = if Some(so_far) == row { ty.poison() } else { so_far };
        let insert = b.insert_element(so_far, element, b.cx.i32(lane));
        step.replace_and_erase(insert);
        row.into_iter().for_each(|row| row.replace_and_erase(insert));
        self.0.insert(insert, lane + 1);
        true
    }
}
