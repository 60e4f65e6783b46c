//! Keeps wave ops that come before a `break` or `return` inside their loop.
//!
//! In `for (...) { if (c) { WaveActiveSum(x); break; } }` only the lanes that leave in the same
//! iteration take part. But that block never returns to the loop, so in a control-flow graph it
//! is after the loop, where all the lanes meet. An edge back that is never taken keeps it inside.
//!
//! Clang lays blocks out in source order, so a loop's body is all from its header to its last
//! branch back.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    ir::intrinsics,
    llvm::{Block, Function, IntPredicate, Module, Opcode, Value},
};

const LANE_COUNT: &str = "dxil.wave.get.lane.count";

/// Needs to run before inlining, which merges a `return` into the code after the call.
pub fn run(module: &Module) {
    let is_wave_op = |name: &str| name.starts_with("dx.wave.") || name.starts_with("dx.quad.");
    let ops = intrinsics::declared(module).into_iter().filter(|(_, name)| is_wave_op(name));
    let mut work: Vec<Function> = ops.map(|(function, _)| function).collect();
    let (mut callers, mut with_wave_op) = (FxHashSet::default(), FxHashSet::default());
    while let Some(callee) = work.pop() {
        for call in callee.calls() {
            with_wave_op.insert(call.block());
            work.extend(callers.insert(call.function()).then(|| call.function()));
        }
    }
    for function in module.definitions().into_iter().filter(|x| callers.contains(x)) {
        close_loops(module, function, &with_wave_op);
    }
}

fn close_loops(module: &Module, function: Function, with_wave_op: &FxHashSet<Block>) {
    let blocks: Vec<Block> = function.blocks().collect();
    let place: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let (mut sources, mut last) = (vec![Vec::new(); blocks.len()], vec![None; blocks.len()]);
    for (from, block) in blocks.iter().enumerate() {
        for to in block.successors().iter().map(|to| place[to]) {
            sources[to].push(from);
            last[to] = if to <= from { Some(from) } else { last[to] };
        }
    }

    // Inner loops first: a block that is kept in one is in the outer ones too.
    for (header, last) in
        last.iter().enumerate().rev().filter_map(|(at, last)| Some((at, (*last)?)))
    {
        let (mut looping, mut work) = (FxHashSet::default(), vec![header]);
        while let Some(at) = work.pop() {
            let inside = sources[at].iter().filter(|from| (header..=last).contains(from));
            work.extend(inside.filter(|&&from| looping.insert(from)));
        }
        let leaving: Vec<usize> = (header..=last).filter(|at| !looping.contains(at)).collect();
        if !leaving.iter().any(|&at| with_wave_op.contains(&blocks[at])) || has_phis(blocks[header])
        {
            continue;
        }
        for at in leaving {
            let end = blocks[at].terminator();
            let outside =
                |target: &Block| place.get(target).is_none_or(|to| !(header..=last).contains(to));
            let target = match &blocks[at].successors()[..] {
                [] if end.is(Opcode::Return) => end.split_block(),
                &[target] if outside(&target) => target,
                _ => continue,
            };
            add_edge_back(module, blocks[at].terminator(), target, blocks[header]);
            sources[header].push(at);
        }
    }
}

/// Only the loops that clang makes to copy arrays have these.
fn has_phis(block: Block) -> bool {
    block.instructions().next().is_some_and(|first| first.is(Opcode::Phi))
}

fn add_edge_back(module: &Module, branch: Value, target: Block, header: Block) {
    let b = module.before(branch);
    let declare = || module.add_function(LANE_COUNT, b.cx.int(32).function(&[]));
    let lanes = b.call(module.find_function(LANE_COUNT).unwrap_or_else(declare), &[]);
    b.branch_if(b.icmp(IntPredicate::NE, lanes, b.cx.i32(0)), target, header);
    branch.erase();
}
