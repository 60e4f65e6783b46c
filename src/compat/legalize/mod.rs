//! `dxil-legalize`: what LLVM's pass of that name does, in the forms that its tests pin.
//!
//! Needs: valid IR.
//! Guarantees: those of `dxil-instructions`. The pipeline has other passes for the rest.

mod bytes;
mod switches;

use crate::{
    ir::variables::{self, held_type},
    llvm::{Module, Opcode, TypeKind, Value},
    passes::legalize::instructions,
    validate::limits,
};

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    switches::avoid_unreachable_defaults(module);
    for function in module.definitions() {
        bytes::widen_all(module, function);
        for instruction in function.instructions().collect::<Vec<_>>() {
            if !instruction.is_erased() {
                rewrite(module, instruction);
            }
        }
    }
    instructions::run(module);
}

fn rewrite(module: &Module, instruction: Value) {
    if let Some((position, _)) = variables::access(instruction) {
        if let Some(new) = element_gep(module, instruction.operand(position), instruction) {
            instruction.set_operand(position, new);
        }
    } else if let Some(new) = element_gep(module, instruction, instruction) {
        instruction.replace_and_erase(new);
    } else if instruction.is(Opcode::ExtractElement) || instruction.is(Opcode::InsertElement) {
        let last = instruction.operand_count() - 1;
        if let Some(lane) = instruction.operand(last).as_uint().and_then(|n| n.try_into().ok()) {
            instruction.set_operand(last, module.context().i32(lane));
            shift_out_word(module, instruction, lane);
        }
    }
}

/// A lane of an `i64` that is cast to two words becomes a shift.
fn shift_out_word(module: &Module, extract: Value, lane: u32) {
    let (cx, pair) = (module.context(), extract.operand(0));
    if extract.is(Opcode::ExtractElement)
        && pair.is(Opcode::BitCast)
        && (pair.operand(0).ty(), pair.ty()) == (cx.int(64), cx.int(32).vector(2))
    {
        let (b, whole) = (module.before(extract), pair.operand(0));
        let half = if lane == 0 { whole } else { b.lshr(whole, whole.ty().const_int(32)) };
        extract.replace_and_erase(b.trunc(half, cx.int(32)));
        if !pair.is_used() {
            pair.erase();
        }
    }
}

/// A constant byte offset into a variable, as an element's index.
fn element_gep(module: &Module, gep: Value, place: Value) -> Option<Value> {
    let cx = module.context();
    if gep.operator()? != Opcode::GetElementPtr || gep.gep_source_type() != cx.int(8) {
        return None;
    }
    let held = held_type(gep.operand(0)).filter(|held| held.is_sized())?;
    let array = if matches!(held.kind(), TypeKind::Array(..)) { held } else { held.array(1) };
    let (offset, size) = (gep.operands().nth(1)?.as_uint()?, module.size_of(array.member(0)?));
    let indices = [cx.i32(0), cx.i32(offset.checked_div(size)? as u32)];
    let new = || module.before(place).gep_with(gep.gep_flags(), array, gep.operand(0), &indices);
    (offset % size == 0).then(new)
}
