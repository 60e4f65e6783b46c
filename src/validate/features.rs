//! Checks that a shader may use the features that its flags name. Only a container must comply.

use crate::{
    analysis::{shader_flags::ByFunction, target},
    dxil::{
        flags::Flags,
        shader::{Entry, Shader},
        shader_model::Stage,
    },
    llvm::Module,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("derivatives need threads in quads, but \"hlsl.numthreads\" is {0:?}")]
    Quads([u32; 3]),
    #[error("the feature \"{0}\" needs shader model 6.{1} or later")]
    Feature(&'static str, u32),
}

/// Checks the flags of the lowered functions.
pub fn check(module: &Module, shader: &Shader, by_function: &ByFunction) {
    // Before shader model 6.2 the flags lack this, though the module asks for it.
    let native = Flags::NATIVE_LOW_PRECISION.when(target::is_set(module, "dx.nativelowprec"));
    for function in module.definitions() {
        let features = (by_function[&function] | native).features();
        for late in features.filter(|f| f.since > shader.model.minor) {
            module.error(function, Problem::Feature(late.name, late.since));
        }
    }
    for Entry { name, stage, threads, .. } in &shader.entries {
        let has_quads = match threads {
            [x, 1, 1] => x % 4 == 0,
            [x, y, _] => x % 2 == 0 && y % 2 == 0,
        };
        if let Some(function) = module.find_function(name)
            && *stage == Stage::Compute
            && by_function[&function].contains(Flags::USES_DERIVATIVES)
            && !has_quads
        {
            module.error(function, Problem::Quads(*threads));
        }
    }
}
