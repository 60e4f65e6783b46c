//! Keeps the lanes that make a call together as the source's control flow has them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Marker, add_flag};
use crate::{
    analysis::lanes,
    dxil::ops,
    ir::{
        blocks::{self, Predecessors},
        intrinsics,
    },
    llvm::{AttributeSite, Block, Function, MemoryEffects, Module},
};

/// Stands where paths meet. LLVM does not copy a block that has a convergent call, so it cannot
/// send one of the paths past that place, as it would a path that has set the flag to end a loop.
pub const MARKER: Marker = Marker {
    symbol: "dxil.optimizer.paths.meet",
    effects: MemoryEffects::CHANGES_HIDDEN,
    is_convergent: true,
};

pub fn protect(module: &Module) {
    let declared = intrinsics::declared(module);
    let discards = declared.iter().any(|(_, name)| lanes::op_of(name) == Some(&ops::DISCARD));
    for (function, name) in &declared {
        if discards && (lanes::is_wave_op(name) || lanes::op_of(name) == Some(&ops::IS_HELPER_LANE))
        {
            depend_on_discards(*function);
        }
    }
    for function in lanes::with_callers(module, lanes::is_convergent) {
        add_flag(function, "convergent");
    }
    let crossing = lanes::with_callers(module, lanes::crosses_lanes);
    for function in module.definitions().into_iter().filter(|f| crossing.contains(f)) {
        for block in meeting_places(function, &crossing) {
            MARKER.insert_before(module, block.start());
        }
    }
}

/// A discard takes a lane out of later wave ops, so two equal calls around it may differ.
fn depend_on_discards(op: Function) {
    let site = AttributeSite::Function;
    if op.only_reads_memory() {
        op.add_attribute(site, op.ty().context().memory_attribute(MemoryEffects::READS_HIDDEN));
    }
    for call in op.calls() {
        call.memory_attribute().into_iter().for_each(|old| call.remove_attribute(site, old));
    }
}

/// The blocks where paths meet on the way to a call that crosses lanes. One edge into a loop and
/// one edge back are no meeting.
fn meeting_places(function: Function, crossing: &FxHashSet<Function>) -> Vec<Block> {
    let has_crossing = |block: &Block| {
        // A caller may go on to such a call.
        let returns_to_caller = block.successors().is_empty() && function.is_used();
        let mut callees = block.instructions().filter_map(|instruction| instruction.callee());
        returns_to_caller || callees.any(|callee| crossing.contains(&callee))
    };
    let predecessors = Predecessors::new(function);
    let on_the_way =
        predecessors.leading_to(function.blocks().filter(has_crossing).collect(), None);
    let mut edges_back: FxHashMap<Block, usize> = FxHashMap::default();
    for (_, header) in blocks::back_edges(function) {
        *edges_back.entry(header).or_default() += 1;
    }
    let is_meeting = |block: &Block| {
        let back = edges_back.get(block).copied().unwrap_or(0);
        back > 1 || predecessors.of(*block).len() - back > 1
    };
    function.blocks().filter(|block| on_the_way.contains(block) && is_meeting(block)).collect()
}
