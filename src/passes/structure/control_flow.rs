//! Brings control flow to the forms that DXIL has.
//!
//! Guarantees: every block is reached and leads to a `ret`. Blocks end in `ret`, `br` or a
//! `switch` on `i32`, and each loop has one entry and one edge back. Valid DXIL may have more edges
//! back, but DXC never writes them and the translator in Proton cannot read them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    ir::{blocks, stock},
    llvm::{Block, Function, Module, Opcode, TypeKind},
    validate::limits,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("DXIL ends a block only with ret, br or switch")]
    Terminator,
    #[error("a loop never ends, which DXIL does not allow")]
    Endless,
}

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let mut needs_help = false;
    for function in module.definitions() {
        function.remove_unreachable_blocks();
        if function.blocks().any(|block| block.terminator().is(Opcode::Unreachable)) {
            function.blocks().for_each(avoid_dead_ends);
            function.remove_unreachable_blocks();
        }
        for block in function.blocks() {
            needs_help |= !rewrite_end(module, block);
        }
        needs_help |= !check_loops(module, function);
    }
    if needs_help && !module.has_errors() {
        stock::run(module, "function(lower-switch,fix-irreducible,loop-simplify)");
    }
}

/// An edge to `unreachable` is never taken, so it may as well go where another edge goes.
fn avoid_dead_ends(block: Block) {
    let is_dead = |to: Block| to.start().is(Opcode::Unreachable);
    let successors = block.successors();
    let Some(&live) = successors.iter().rfind(|&&to| !is_dead(to)) else { return };
    for (edge, _) in (0..).zip(&successors).filter(|&(_, &to)| is_dead(to)) {
        blocks::redirect_dead_edge(block, edge, live);
    }
}

/// Returns false for a switch too wide for DXIL.
fn rewrite_end(module: &Module, block: Block) -> bool {
    let end = block.terminator();
    match end.opcode() {
        Some(Opcode::Br | Opcode::Return) => {}
        Some(Opcode::Unreachable) => {
            let ty = block.function().function_type().signature().0;
            module.before(end).ret((ty.kind() != TypeKind::Void).then(|| ty.undef()));
            end.erase();
        }
        Some(Opcode::Switch) if end.operand(0).ty().bits() < 32 => {
            let (b, to) = (module.before(end), block.successors());
            let widen = |value| b.zext(value, b.cx.int(32));
            let cases = end.switch_cases().into_iter().map(widen).zip(to[1..].iter().copied());
            let new = b.switch(widen(end.operand(0)), to[0], &cases.collect::<Vec<_>>());
            for (kind, hint) in end.attachments() {
                new.set_attachment(kind, Some(hint));
            }
            end.erase();
        }
        Some(Opcode::Switch) => return end.operand(0).ty().bits() == 32,
        _ => module.error(end, Problem::Terminator),
    }
    true
}

/// Reports an endless loop. Returns false if some loop has several entries or edges back, or
/// shares its edge back's block with another.
fn check_loops(module: &Module, function: Function) -> bool {
    let order = blocks::reverse_postorder(function);
    let mut back_edges = Vec::new();
    let mut seen = FxHashSet::default();
    for &block in &order {
        seen.insert(block);
        let earlier = block.successors().into_iter().filter(|to| seen.contains(to));
        back_edges.extend(earlier.map(|to| (block, to)));
    }
    if back_edges.is_empty() {
        return true;
    }
    let mut sources: FxHashMap<Block, Vec<Block>> = FxHashMap::default();
    for block in function.blocks() {
        block.successors().into_iter().for_each(|to| sources.entry(to).or_default().push(block));
    }
    let mut work: Vec<_> = function.blocks().filter(|b| b.successors().is_empty()).collect();
    let mut returning = FxHashSet::default();
    while let Some(block) = work.pop() {
        returning.insert(block);
        work.extend(sources.remove(&block).unwrap_or_default());
    }
    if let Some((latch, _)) = back_edges.iter().find(|(latch, _)| !returning.contains(latch)) {
        module.error(latch.terminator(), Problem::Endless);
    }
    let tree = function.dominators();
    let (mut latches, mut headers) = (FxHashSet::default(), FxHashSet::default());
    back_edges.iter().all(|&(from, to)| {
        let has_one_entry = from == to || tree.dominates(to.terminator(), from.start());
        has_one_entry && latches.insert(from) && headers.insert(to)
    })
}
