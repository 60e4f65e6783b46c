//! Keeps LLVM's `-O` pipelines from assuming what holds for C but not for a shader.
//!
//! `dxil-before-optimizer` starts each such pipeline of the `dxil` target, and
//! `dxil-after-optimizer` ends it.
//!
//! Needs: valid IR.
//! Guarantees: the shader keeps its meaning through the passes between the two, and is valid IR
//! again after the second.

mod constant_ops;
mod dead_code;
mod group_shared;
pub mod handles;
mod identities;
mod lanes;
mod offsets;
mod stores;
mod tables;
pub mod tuned;

use super::{
    odd_lanes,
    structure::{convergence, hull},
};
use crate::{
    dxil::shader_model::Stage,
    ir::{functions, intrinsics, records},
    llvm::{AttributeSite, Function, MemoryEffects, Module, Value},
};

pub fn before(module: &Module) {
    // Offsets must be folded by the layout that the backend will have.
    module.adopt_target_layout();
    hull::run(module);
    // A function cannot have both tokens and markers, which have none.
    convergence::run(module);
    odd_lanes::keep_from_folding(module);
    lanes::protect(module);
    stores::protect(module);
    group_shared::expose(module);
    for function in module.definitions() {
        // A device may flush `float` denormals unless it is told not to.
        if function.string_attribute("fp32-denorm-mode").as_deref() != Some("preserve") {
            function.set_float_denormals_unknown();
        }
        if functions::stage(function) == Some(Stage::AnyHit) {
            let_ops_see_parameters(function);
        }
    }
    for (function, name) in intrinsics::declared(module) {
        // Merging the calls in two branches would turn operands that must be constants into phis.
        if name.starts_with("dx.") {
            add_flag(function, "nomerge");
        }
    }
}

pub fn after(module: &Module) {
    for marker in [lanes::MARKER, stores::MARKER] {
        marker.erase_all(module);
    }
    group_shared::hide(module);
    offsets::factor(module);
    handles::demote_merges(module);
    records::keep_result_types(module);
}

/// An op may end an any-hit shader, and the payload must have been written by then.
fn let_ops_see_parameters(entry: Function) {
    let noalias = entry.ty().context().attribute("noalias", 0);
    for (position, _) in (0..).zip(entry.parameters()) {
        entry.remove_attribute(AttributeSite::Parameter(position), noalias);
    }
}

fn add_flag(function: Function, name: &str) {
    function.add_attribute(AttributeSite::Function, function.ty().context().attribute(name, 0));
}

/// A function that does nothing, but that the optimiser must assume to have some effects.
struct Marker {
    symbol: &'static str,
    effects: MemoryEffects,
    is_convergent: bool,
}

impl Marker {
    fn insert_before(&self, module: &Module, place: Value) {
        let declare = || {
            let cx = module.context();
            let function = module.add_function(self.symbol, cx.void().function(&[]));
            function.add_attribute(AttributeSite::Function, cx.memory_attribute(self.effects));
            let flags = ["nounwind", "willreturn", "nocallback", "nofree"].into_iter();
            let flags = flags.chain(self.is_convergent.then_some("convergent"));
            flags.for_each(|flag| add_flag(function, flag));
            function
        };
        module.before(place).call(module.find_function(self.symbol).unwrap_or_else(declare), &[]);
    }

    fn erase_all(&self, module: &Module) {
        if let Some(function) = module.find_function(self.symbol) {
            function.calls().into_iter().for_each(Value::erase);
            function.erase();
        }
    }
}
