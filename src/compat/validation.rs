//! `dxil-post-optimization-validation` as a pass of its own.
//!
//! Needs: `dxil-translate-metadata` and `dxil-op-lower` have not run.
//! Guarantees: the module is unchanged.

use crate::{
    analysis::{resources::Resources, shader},
    llvm::Module,
    validate::bindings,
};

pub fn run(module: &Module) {
    let resources = Resources::collect(module);
    if let Some(shader) = shader::read(module, &resources) {
        bindings::check(module, &shader, &resources);
    }
}
