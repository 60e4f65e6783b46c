//! The calls whose results depend on which lanes make them together.

use rustc_hash::FxHashSet;

use crate::{
    dxil::{flags::Flags, op::Op, ops},
    ir::intrinsics,
    llvm::{Function, Module},
};

/// The op that an intrinsic stands for.
pub fn op_of(intrinsic: &str) -> Option<&'static Op> {
    // Lowering has a rule of its own for these two.
    let is_level_of_detail = intrinsic.starts_with("dx.resource.calculate.lod");
    let by_row = ops::lowering(intrinsic).map(|(op, _)| op);
    by_row.or(is_level_of_detail.then_some(&ops::CALCULATE_LOD))
}

fn sets_any(intrinsic: &str, flags: Flags) -> bool {
    op_of(intrinsic).is_some_and(|op| op.sets.intersects(flags))
}

/// Whether an intrinsic works across a wave or a quad.
pub fn is_wave_op(intrinsic: &str) -> bool {
    sets_any(intrinsic, Flags::WAVE_OPS)
}

/// Whether an intrinsic reads values from other lanes.
pub fn crosses_lanes(intrinsic: &str) -> bool {
    sets_any(intrinsic, Flags::WAVE_OPS | Flags::USES_DERIVATIVES)
}

/// Whether it matters in any way which threads call an intrinsic together.
pub fn is_convergent(intrinsic: &str) -> bool {
    op_of(intrinsic).is_some_and(|op| op.is_convergent)
}

/// The intrinsics that are wanted, and every function that reaches a call to one.
pub fn with_callers(module: &Module, is_wanted: fn(&str) -> bool) -> FxHashSet<Function> {
    let wanted = intrinsics::declared(module).into_iter().filter(|(_, name)| is_wanted(name));
    let mut work: Vec<Function> = wanted.map(|(function, _)| function).collect();
    let mut found = FxHashSet::default();
    while let Some(callee) = work.pop() {
        if found.insert(callee) {
            work.extend(callee.calls().into_iter().map(|call| call.function()));
        }
    }
    found
}
