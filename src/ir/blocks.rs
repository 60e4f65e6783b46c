//! Walks over a function's blocks, and edits to the edges between them.

use crate::llvm::{AddressMap, AddressSet, Block, Builder, Function, Opcode, Value};

/// The blocks that control reaches, each after those that dominate it.
pub fn reverse_postorder(function: Function) -> Vec<Block> {
    let mut work: Vec<_> = function.blocks().take(1).map(|entry| (entry, false)).collect();
    let (mut seen, mut order) = (AddressSet::default(), Vec::new());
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

/// For each block, where the edges to it come from.
pub struct Predecessors(AddressMap<Block, Vec<Block>>);

impl Predecessors {
    pub fn new(function: Function) -> Predecessors {
        let mut sources: AddressMap<Block, Vec<Block>> = AddressMap::default();
        for block in function.blocks() {
            block
                .successors()
                .into_iter()
                .for_each(|to| sources.entry(to).or_default().push(block));
        }
        Predecessors(sources)
    }

    pub fn of(&self, block: Block) -> &[Block] {
        self.0.get(&block).map_or(&[], Vec::as_slice)
    }

    /// These blocks and all that lead to one of them, without going back past `limit`.
    pub fn leading_to(&self, mut work: Vec<Block>, limit: Option<Block>) -> AddressSet<Block> {
        let mut found: AddressSet<Block> = limit.into_iter().collect();
        while let Some(block) = work.pop() {
            if found.insert(block) {
                work.extend(self.of(block));
            }
        }
        found
    }
}

/// Each edge that goes back to the start of a loop, as its source and its target.
pub fn back_edges(function: Function) -> Vec<(Block, Block)> {
    let (mut seen, mut edges) = (AddressSet::default(), Vec::new());
    for block in reverse_postorder(function) {
        seen.insert(block);
        let earlier = block.successors().into_iter().filter(|to| seen.contains(to));
        edges.extend(earlier.map(|to| (block, to)));
    }
    edges
}

pub fn has_loops(function: Function) -> bool {
    !back_edges(function).is_empty()
}

/// The blocks from which control never leaves the function.
pub fn endless(function: Function) -> AddressSet<Block> {
    let exits = function.blocks().filter(|block| block.successors().is_empty()).collect();
    let ending = Predecessors::new(function).leading_to(exits, None);
    function.blocks().filter(|block| !ending.contains(block)).collect()
}

/// Returns from a function at a place where its result means nothing.
pub fn return_anything(b: &Builder, function: Function) {
    let result = function.function_type().signature().0;
    b.ret((!result.is_void()).then(|| result.undef()));
}
