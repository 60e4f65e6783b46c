//! The calls whose results depend on which lanes make them together.

use rustc_hash::FxHashSet;

use crate::{
    ir::intrinsics,
    llvm::{Function, Module},
};

/// The intrinsics that take derivatives, by the starts of their names.
const DERIVATIVES: [&str; 7] = [
    "dx.ddx",
    "dx.ddy",
    "dx.resource.samplebias",
    "dx.resource.samplecmpbias",
    "dx.resource.calculate.lod",
    "dx.resource.write.sampler.feedback",
    "dx.write.sampler.feedback",
];

/// The same, by their whole names less `.clamp`.
const PLAIN_SAMPLES: [&str; 2] = ["dx.resource.sample", "dx.resource.samplecmp"];

/// Whether an intrinsic works across a wave or a quad.
pub fn is_wave_op(name: &str) -> bool {
    name.starts_with("dx.wave.") || name.starts_with("dx.quad.")
}

/// Whether an intrinsic reads values from other lanes.
pub fn crosses_lanes(name: &str) -> bool {
    is_wave_op(name)
        || DERIVATIVES.iter().any(|start| name.starts_with(start))
        || PLAIN_SAMPLES.iter().any(|sample| name.split(".clamp").next() == Some(sample))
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
