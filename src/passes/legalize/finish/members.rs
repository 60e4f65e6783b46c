//! Removes the vectors and structs that are built only to be taken apart.

use crate::{
    llvm::{Opcode, Value},
    passes::legalize::values::erase_unused,
};

/// Whether an instruction puts together or takes apart a value that is not an op's result.
pub fn is_part(instruction: Value) -> bool {
    match instruction.opcode() {
        Some(Opcode::ExtractValue) => !instruction.operand(0).is(Opcode::Call),
        Some(Opcode::ExtractElement | Opcode::InsertElement | Opcode::InsertValue) => true,
        _ => false,
    }
}

/// Replaces each lane or member that is extracted with the value that was inserted.
pub fn forward(all: &[Value]) {
    use Opcode::*;
    let position = |i: Value| match i.opcode()? {
        ExtractElement | InsertElement => i.operands().next_back()?.as_uint(),
        _ => i.indices().first().filter(|_| i.indices().len() == 1).map(|&at| at.into()),
    };
    let is_extract = |i: &Value| matches!(i.opcode(), Some(ExtractElement | ExtractValue));
    let is_insert = |i: &Value| matches!(i.opcode(), Some(InsertElement | InsertValue));
    let mut work: Vec<Value> = all.iter().copied().filter(is_extract).collect();
    while let Some(extract) = work.pop() {
        let Some(wanted) = Some(extract).filter(|i| !i.is_erased()).and_then(position) else {
            continue;
        };
        let mut from = extract.operand(0);
        while is_insert(&from) && position(from).is_some_and(|at| at != wanted) {
            from = from.operand(0);
        }
        let inserted = (is_insert(&from) && position(from).is_some()).then(|| from.operand(1));
        if let Some(value) = inserted.or_else(|| from.element(wanted as u32)) {
            work.extend(extract.users().into_iter().filter(is_extract));
            extract.replace_and_erase(value);
        }
    }
    erase_unused(all);
    // A lane's number must not be what makes a library need 64-bit integers.
    for &i in all.iter().filter(|i| !i.is_erased() && (i.is(ExtractElement) || i.is(InsertElement)))
    {
        let lane = position(i).map(|lane| i.ty().context().i32(lane as u32));
        lane.into_iter().for_each(|lane| i.set_operand(i.operand_count() - 1, lane));
    }
}
