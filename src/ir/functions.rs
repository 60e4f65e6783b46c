//! What a function is to its module.

use crate::{
    dxil::shader_model::Stage,
    llvm::{Function, Linkage, Module, Value},
};

pub fn is_entry(function: Function) -> bool {
    function.string_attribute("hlsl.shader").is_some()
}

/// The stage of an entry point.
pub fn stage(function: Function) -> Option<Stage> {
    Stage::parse(&function.string_attribute("hlsl.shader")?)
}

/// The functions that a driver calls: the entry points, and their patch-constant functions.
pub fn roots(module: &Module) -> Vec<Function> {
    let mut roots = module.definitions();
    roots.retain(|&function| is_entry(function));
    let patch_function =
        |entry: &Function| module.find_function(&entry.string_attribute("hlsl.patchconstantfunc")?);
    let patch_functions: Vec<Function> = roots.iter().filter_map(patch_function).collect();
    [roots, patch_functions].concat()
}

/// Whether nothing needs the function once the calls to it are inlined.
pub fn is_only_called(function: Function) -> bool {
    let is_call = |user: &Value| user.callee() == Some(function);
    function.linkage() == Linkage::Internal && function.users().iter().all(is_call)
}
