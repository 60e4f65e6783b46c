//! Walks over a function's blocks, and edits to the edges between them.

use rustc_hash::FxHashSet;

use crate::llvm::{Block, Function, Opcode, Value};

/// The blocks that control reaches, each after those that dominate it.
pub fn reverse_postorder(function: Function) -> Vec<Block> {
    let mut work: Vec<_> = function.blocks().take(1).map(|entry| (entry, false)).collect();
    let (mut seen, mut order) = (FxHashSet::default(), Vec::new());
    while let Some((block, is_done)) = work.pop() {
        if is_done {
            order.push(block);
        } else if seen.insert(block) {
            work.push((block, true));
            work.extend(block.successors().into_iter().map(|to| (to, false)));
        }
    }
    order.reverse();
    order
}

pub fn phis(block: Block) -> impl Iterator<Item = Value> {
    block.instructions().take_while(|instruction| instruction.is(Opcode::Phi))
}

/// Sends an edge that led to `unreachable` to another of the block's successors.
pub fn redirect_dead_edge(block: Block, edge: u32, to: Block) {
    phis(block.successors()[edge as usize]).for_each(Value::erase);
    block.set_successor(edge, to);
    for phi in phis(to) {
        if let Some((value, _)) = phi.incoming().into_iter().find(|&(_, from)| from == block) {
            phi.add_incoming(value, block);
        }
    }
}
