//! Removes the vectors and structs that are built only to be taken apart.

use rustc_hash::FxHashMap;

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

/// The constant lane or member that an insert or an extract is of.
fn position(instruction: Value) -> Option<u64> {
    match instruction.opcode()? {
        Opcode::ExtractElement | Opcode::InsertElement => {
            instruction.operands().next_back()?.as_uint()
        }
        Opcode::ExtractValue | Opcode::InsertValue => match instruction.indices()[..] {
            [member] => Some(member.into()),
            _ => None,
        },
        _ => None,
    }
}

fn is_extract(value: &Value) -> bool {
    value.is(Opcode::ExtractElement) || value.is(Opcode::ExtractValue)
}

/// A chain of inserts, as far as it has been read from its end. A long vector is read only once.
#[derive(Default)]
struct Chain {
    latest_at: FxHashMap<u64, Value>,
    earliest: Option<Value>,
}

impl Chain {
    /// What the chain that ends in `whole` holds at a position.
    fn find(&mut self, whole: Value, wanted: u64) -> Option<Value> {
        loop {
            if let Some(insert) = self.latest_at.get(&wanted) {
                return Some(insert.operand(1));
            }
            let rest = self.earliest.map_or(whole, |insert| insert.operand(0));
            let Some(at) = position(rest).filter(|_| !is_extract(&rest)) else {
                return rest.element(wanted as u32);
            };
            self.latest_at.entry(at).or_insert(rest);
            self.earliest = Some(rest);
        }
    }
}

/// Replaces each lane or member that is extracted with the value that was inserted.
pub fn forward(all: &[Value]) {
    use Opcode::*;
    let mut chains = FxHashMap::<Value, Chain>::default();
    let mut work: Vec<Value> = all.iter().copied().filter(is_extract).collect();
    while let Some(extract) = work.pop() {
        let Some(wanted) = Some(extract).filter(|i| !i.is_erased()).and_then(position) else {
            continue;
        };
        let whole = extract.operand(0);
        if let Some(value) = chains.entry(whole).or_default().find(whole, wanted) {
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
