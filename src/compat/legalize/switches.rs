//! Gives a switch whose default is `unreachable` another default. In the pipeline,
//! `dxil-control-flow` does so for every such edge.

use crate::{
    ir::blocks,
    llvm::{Block, Function, Module, Opcode},
};

pub fn avoid_unreachable_defaults(module: &Module) {
    let mut changed = module.definitions();
    changed.retain(|&function| redirect_defaults(function));
    // This also drops the cases that now go where the default goes.
    module.remove_unreachable_blocks(&changed);
}

/// Returns whether there were any.
fn redirect_defaults(function: Function) -> bool {
    let has_dead_default = |block: &Block| {
        block.terminator().is(Opcode::Switch)
            && matches!(block.successors()[..], [default, _, ..] if default.start().is(Opcode::Unreachable))
    };
    let switches: Vec<Block> = function.blocks().filter(has_dead_default).collect();
    for &block in &switches {
        let cases = &block.successors()[1..];
        match common_successor(cases) {
            Some(join) => {
                blocks::phis(join).for_each(|phi| phi.add_incoming(phi.ty().poison(), block));
                blocks::phis(block.successors()[0]).for_each(|unused| unused.erase());
                block.set_successor(0, join);
            }
            None => blocks::redirect_dead_edge(block, 0, cases[0]),
        }
    }
    !switches.is_empty()
}

/// The block that several different cases all jump to.
fn common_successor(cases: &[Block]) -> Option<Block> {
    let [join] = cases[0].successors()[..] else { return None };
    let all_join = cases.iter().all(|&case| case != join && case.successors() == [join]);
    (all_join && cases.iter().any(|&case| case != cases[0])).then_some(join)
}
