//! Corrects which field `light.colour` reads, for a struct in a `cbuffer`.
//!
//! Clang has two types for such a struct: the plain one, and one padded to the buffer's rows.
//! It indexes the second with the field's number in the first.

use super::{Problem, layout};
use crate::llvm::{Function, Module, Opcode, Type, TypeKind, Value, ValueKind};

const CONSTANT: TypeKind = TypeKind::Pointer(2);

pub fn run(module: &Module, function: Function) {
    for instruction in function.instructions() {
        for (index, operand) in (0..).zip(instruction.operands()) {
            if operand.kind() == ValueKind::Expression {
                instruction.set_operand(index, corrected(module, operand, instruction));
            }
        }
        let new = corrected(module, instruction, instruction);
        if new != instruction {
            instruction.replace_and_erase(new);
        }
    }
}

/// A GEP into a constant buffer with the right field. Any other value stays.
fn corrected(module: &Module, gep: Value, user: Value) -> Value {
    if gep.operator() != Some(Opcode::GetElementPtr) || gep.ty().kind() != CONSTANT {
        return gep;
    }
    let (ty, mut operands) = (gep.gep_source_type(), gep.operands().collect::<Vec<_>>());
    if gep != user {
        operands[0] = corrected(module, operands[0], user);
    }
    if let [_, _, field] = &mut operands[..]
        && !ty.name().is_empty()
        && let Some(plain @ 1..) = field.as_uint()
    {
        match padded_number(ty, plain as u32) {
            Some(number) => *field = module.context().i32(number),
            None => {
                module.error(user.function(), Problem::UnknownField(ty.name()));
                return gep;
            }
        }
    }
    let same = gep.operands().eq(operands.iter().copied());
    if same { gep } else { module.before(user).gep(ty, operands[0], &operands[1..], true) }
}

/// Counts from the last field, because only the padded struct has its base's fields in line.
fn padded_number(padded: Type, plain_number: u32) -> Option<u32> {
    let find = |kind| padded.context().find_struct(&format!("{kind}.{}", padded.name()));
    let plain = find("struct").or(find("class")).filter(|_| !padded.name().contains('.'))?;
    let pairs =
        layout::fields(plain).into_iter().rev().zip(layout::fields(padded).into_iter().rev());
    let agree = |a: Type, b: Type| a == b || a.is_aggregate() && b.is_aggregate();
    let mut agreeing = pairs.take_while(|&((_, a), (_, b))| agree(a, b));
    agreeing.find(|&((number, _), _)| number == plain_number).map(|(_, (number, _))| number)
}
