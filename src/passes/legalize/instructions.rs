//! `dxil-instructions`: rewrites the instructions that LLVM 3.7 lacks.
//!
//! Needs: valid IR.
//! Guarantees: no `freeze` or `fneg` remains, and each access to an array goes through a GEP.

use crate::{
    ir::variables::{self, held_type, innermost},
    llvm::{Function, GepFlags, Module, Opcode, Value},
};

pub fn run(module: &Module) {
    for instruction in module.definitions().into_iter().flat_map(Function::instructions) {
        let ty = instruction.ty();
        match instruction.opcode() {
            Some(Opcode::Freeze) if instruction.operand(0).is_undef() && ty.bits() > 0 => {
                instruction.replace_and_erase(ty.zero());
            }
            Some(Opcode::Freeze) => instruction.replace_and_erase(instruction.operand(0)),
            Some(Opcode::FNeg) if ty.scalar().is_float() => {
                let b = module.before(instruction).with_fast_math_of(instruction);
                instruction.replace_and_erase(b.fsub(ty.const_float(-0.0), instruction.operand(0)));
            }
            _ => index_first_element(module, instruction),
        }
    }
}

/// A typed pointer to an array is not one to its first element, so an access gets a GEP.
fn index_first_element(module: &Module, access: Value) {
    let Some((position, ty)) = variables::access(access) else { return };
    let pointer = access.operand(position);
    if let Some(array) = held_type(pointer).filter(|&held| held != ty && innermost(held).0 != held)
    {
        let b = module.before(access);
        let first = b.gep_unfolded(GepFlags::INBOUNDS_NUW, array, pointer, &[b.cx.i32(0); 2]);
        access.set_operand(position, first);
    }
}
