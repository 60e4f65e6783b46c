//! `dxil-finalize-linkage`: makes internal what no driver or linker can reach.
//!
//! Needs: valid IR.
//! Guarantees: a function is an entry point, a patch-constant function, exported, or internal.

use rustc_hash::FxHashSet;

use crate::{
    analysis::target,
    dxil::shader_model::Stage,
    ir::functions,
    llvm::{Function, Linkage, Module},
};

pub fn run(module: &Module) {
    for global in module.globals() {
        let is_unused = global.linkage() == Linkage::External && !global.is_used();
        if global.linkage() == Linkage::Private || is_unused && !global.is_declaration() {
            global.set_linkage(Linkage::Internal);
        }
    }
    internalize(module, |function| function.linkage() != Linkage::External || function.is_hidden());
}

/// Only a library exports. In any other shader, an external function is a helper like the rest.
pub fn internalize_helpers(module: &Module) {
    let is_shader =
        target::shader_model_if_any(module).is_some_and(|model| model.stage != Stage::Library);
    if is_shader && !functions::roots(module).is_empty() {
        internalize(module, |_| true);
    }
}

/// Makes local functions internal, and erases those that are not used.
fn internalize(module: &Module, is_local: fn(Function) -> bool) {
    let roots: FxHashSet<Function> = functions::roots(module).into_iter().collect();
    for function in module.definitions() {
        if is_local(function) && !roots.contains(&function) {
            function.set_linkage(Linkage::Internal);
            function.remove_dead_constant_users();
            if !function.is_used() {
                function.erase();
            }
        }
    }
}
