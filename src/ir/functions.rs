//! What a function is to its module.

use crate::{dxil::shader_model::Stage, llvm::Function};

pub fn is_entry(function: Function) -> bool {
    function.string_attribute("hlsl.shader").is_some()
}

/// The stage of an entry point.
pub fn stage(function: Function) -> Option<Stage> {
    Stage::parse(&function.string_attribute("hlsl.shader")?)
}
