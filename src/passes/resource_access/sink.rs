//! Undoes the optimiser's merging of accesses to different resources, where that needs no branch.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    analysis::handles::Origin,
    ir::intrinsics,
    llvm::{Block, Module, Opcode, Value},
    passes::handle_numbers,
};

const MOST_COPIED: usize = 32;

fn picks_between_resources(phi: Value) -> bool {
    let is_root =
        |pointer: Value| intrinsics::called(pointer).is_some_and(|name| super::is_source(&name));
    let resource = |pointer: Value| handle_numbers::identity(pointer.operand(0));
    phi.operands().all(|pointer| is_root(pointer) && pointer.operand_count() > 1)
        && phi.operands().any(|pointer| resource(pointer) != resource(phi.operand(0)))
}

/// Other calls may depend on which threads run together.
fn may_copy(instruction: Value, block: Block) -> bool {
    let is_independent = !instruction.is(Opcode::Call)
        || Origin::of(instruction).is_some()
        || intrinsics::called(instruction).is_some_and(|name| super::is_source(&name));
    let is_local = |user: &Value| {
        user.block() == block
            && !user.is(Opcode::Phi)
            && (*user != block.terminator() || user.is(Opcode::Return))
    };
    is_independent && instruction.users().iter().all(is_local)
}

/// Moves the short block of such a phi into each predecessor. Returns whether it did.
pub fn into_predecessors(module: &Module, phi: Value) -> bool {
    if phi.is_erased() || !phi.is(Opcode::Phi) || !picks_between_resources(phi) {
        return false;
    }
    let block = phi.block();
    let (end, all): (_, Vec<Value>) =
        (block.terminator(), block.instructions().take(MOST_COPIED + 1).collect());
    let predecessors: Vec<Block> = phi.incoming().into_iter().map(|(_, from)| from).collect();
    let falls_through = |&from: &Block| {
        from != block && from.terminator().operand_count() == 1 && from.successors() == [block]
    };
    if all.len() > MOST_COPIED
        || !all.iter().all(|&i| may_copy(i, block))
        || !predecessors.iter().all(falls_through)
    {
        return false;
    }
    let inside: FxHashSet<Value> = all.iter().copied().collect();
    let returns_result = end.operands().any(|operand| inside.contains(&operand));
    let (phis, mut body): (Vec<Value>, Vec<Value>) = all.iter().partition(|i| i.is(Opcode::Phi));
    if !returns_result {
        body.pop();
    }
    let mut copies: FxHashMap<(Value, Block), Value> = phis
        .iter()
        .flat_map(|&phi| phi.incoming().into_iter().map(move |(value, from)| ((phi, from), value)))
        .collect();
    for from in predecessors {
        let branch = from.terminator();
        let b = module.before(branch);
        for &original in &body {
            let copy = b.copy(original);
            for (position, operand) in (0..).zip(original.operands()) {
                copy.set_operand(
                    position,
                    copies.get(&(operand, from)).copied().unwrap_or(operand),
                );
            }
            copies.insert((original, from), copy);
        }
        if returns_result {
            branch.erase();
        }
    }
    phis.into_iter().chain(body).for_each(Value::erase);
    if returns_result {
        block.erase_empty();
    }
    true
}
