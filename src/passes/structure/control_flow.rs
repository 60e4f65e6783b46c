//! `dxil-control-flow`: brings control flow to the forms that DXIL has.
//!
//! Needs: valid IR.
//! Guarantees: every block is reached and leads to a `ret`. Blocks end in `ret`, `br` or a
//! `switch` on `i32`, and each loop has one entry and one edge back. Valid DXIL may have more edges
//! back, but DXC never writes them and the translator in Proton cannot read them. For its sake too,
//! where loops nest, each has blocks of its own to start from and to leave to, and no case of a
//! `switch` passes values on to the next.

use rustc_hash::FxHashSet;

use crate::{
    ir::{blocks, intrinsics, stock},
    llvm::{Block, Function, Module, Opcode, Value},
    validate::{limits, structure},
};

const SWITCH_BITS: u32 = 32;

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let functions = module.definitions();
    module.remove_unreachable_blocks(&functions);
    let with_dead_ends: Vec<Function> = functions.iter().copied().filter(has_dead_end).collect();
    with_dead_ends.iter().flat_map(|function| function.blocks()).for_each(avoid_dead_ends);
    module.remove_unreachable_blocks(&with_dead_ends);
    let (mut needs_help, mut has_nested_loops) = (false, false);
    for function in functions.into_iter().filter(|function| !is_straight(function)) {
        function.blocks().for_each(|block| rewrite_end(module, block.terminator()));
        structure::check_terminators(module, function);
        if blocks::has_loops(function) {
            restore_exits(module, function);
            structure::check_loops(module, function);
            let back_edges = blocks::back_edges(function);
            needs_help |= !has_simple_loops(function, &back_edges);
            has_nested_loops |= loops_overlap(function, &back_edges);
        }
        needs_help |= has_wide_switch(function) || merges_between_cases(function);
    }
    if module.has_errors() {
        return;
    }
    if needs_help {
        stock::run(module, "function(lower-switch,fix-irreducible,loop-simplify)");
    } else if has_nested_loops {
        stock::run(module, "function(loop-simplify)");
    }
}

fn is_straight(function: &Function) -> bool {
    function.blocks().all(|block| block.terminator().is(Opcode::Return))
}

fn has_dead_end(function: &Function) -> bool {
    function.blocks().any(|block| block.terminator().is(Opcode::Unreachable))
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

/// Where the optimiser shows that the code after a loop is never run, it turns the loop's exits
/// into assumptions. The loop is then never run either, but DXIL wants a way out of it.
fn restore_exits(module: &Module, function: Function) {
    let is_assumption = |&it: &Value| intrinsics::called(it).is_some_and(|name| name == "assume");
    let endless = blocks::endless(function);
    let in_order = function.blocks().filter(|block| endless.contains(block));
    let assumptions: Vec<Value> =
        in_order.flat_map(Block::instructions).filter(is_assumption).collect();
    for assumption in assumptions {
        let exit = function.append_block("");
        blocks::return_anything(&module.at_end(exit), function);
        let (head, tail) = assumption.cut_block();
        module.at_end(head).branch_if(assumption.operand(0), tail, exit);
        assumption.erase();
    }
}

fn rewrite_end(module: &Module, end: Value) {
    if end.is(Opcode::Unreachable) {
        blocks::return_anything(&module.before(end), end.function());
        end.erase();
    } else if end.is(Opcode::Switch) && end.operand(0).ty().bits() < SWITCH_BITS {
        let (b, targets) = (module.before(end), end.block().successors());
        let widen = |value| b.zext(value, b.cx.int(SWITCH_BITS));
        let cases = end.switch_cases().into_iter().map(widen).zip(targets[1..].iter().copied());
        let new = b.switch(widen(end.operand(0)), targets[0], &cases.collect::<Vec<_>>());
        for (kind, hint) in end.attachments() {
            new.set_attachment(kind, Some(hint));
        }
        end.erase();
    }
}

fn has_wide_switch(function: Function) -> bool {
    let mut ends = function.blocks().map(Block::terminator);
    ends.any(|end| end.is(Opcode::Switch) && end.operand(0).ty().bits() > SWITCH_BITS)
}

/// Whether a case falls through into one that starts with a phi.
fn merges_between_cases(function: Function) -> bool {
    let mut cases = Vec::new();
    for switch in function.blocks().filter(|block| block.terminator().is(Opcode::Switch)) {
        let targets = switch.successors();
        let has_phi = |&&case: &&Block| case != targets[0] && blocks::phis(case).next().is_some();
        cases.extend(targets.iter().filter(has_phi).map(|&case| (switch, case)));
    }
    if cases.is_empty() {
        return false;
    }
    let ends = function.post_dominators();
    cases.iter().any(|(switch, case)| ends.get(switch) != Some(case))
}

/// Whether a loop starts between the start and the end of another, as every inner loop does.
fn loops_overlap(function: Function, back_edges: &[(Block, Block)]) -> bool {
    let (latches, headers): (FxHashSet<Block>, FxHashSet<Block>) =
        back_edges.iter().copied().unzip();
    let mut is_in_loop = false;
    for block in blocks::reverse_postorder(function) {
        if is_in_loop && headers.contains(&block) {
            return true;
        }
        is_in_loop = (is_in_loop || headers.contains(&block)) && !latches.contains(&block);
    }
    false
}

/// Whether each loop has one entry, and one edge back from a block that has no other.
fn has_simple_loops(function: Function, back_edges: &[(Block, Block)]) -> bool {
    let tree = function.dominators();
    let (mut latches, mut headers) = (FxHashSet::default(), FxHashSet::default());
    back_edges.iter().all(|&(from, to)| {
        let has_one_entry = from == to || tree.dominates(to.terminator(), from.start());
        has_one_entry && latches.insert(from) && headers.insert(to)
    })
}
