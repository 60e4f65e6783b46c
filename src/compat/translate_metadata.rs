//! `dxil-translate-metadata` as LLVM runs it: before lowering, with flags read from intrinsics.
//!
//! Needs: `dxil-op-lower` and `dxil-prepare` have not run.
//! Guarantees: the module has no metadata that DXIL lacks, but for debug information.

use crate::{
    analysis::{
        resources::Resources,
        shader,
        shader_flags::{self, Phase},
    },
    emit::metadata,
    llvm::Module,
    validate::{limits, stages},
};

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let resources = Resources::collect(module);
    let Some(mut shader) = shader::read(module, &resources) else { return };
    stages::check_target(module, &shader);
    shader_flags::collect(module, &mut shader);
    metadata::write(module, &shader, &metadata::symbol_types(&resources), Phase::Intrinsics);
    metadata::embed_root_signature(module, &shader);
}
