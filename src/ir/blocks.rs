//! Walks over a function's blocks.

use rustc_hash::FxHashSet;

use crate::llvm::{Block, Function};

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
