//! `dxil-translate-metadata` as LLVM runs it: before lowering, with flags read from intrinsics.
//!
//! Needs: `dxil-op-lower` and `dxil-prepare` have not run.
//! Guarantees: the module has no metadata that DXIL lacks, but for debug information.

use super::{intrinsic_flags, symbol_types};
use crate::{
    analysis::{resources::Resources, shader, shader_flags::Phase},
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
    intrinsic_flags::collect(module, &mut shader);
    let types: Vec<_> =
        metadata::symbol_types(&resources).into_iter().map(symbol_types::pinned).collect();
    metadata::write(module, &shader, &types, Phase::Intrinsics);
    metadata::embed_root_signature(module, &shader);
}
