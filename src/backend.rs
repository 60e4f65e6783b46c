//! The whole way from a shader's IR to DXIL.

use crate::llvm::Module;

const PIPELINE: &[&str] = &["globaldce", "dxil-prepare"];

/// Runs every pass, up to the IR that the writers take.
pub fn run(module: &Module) {
    module.run_passes(&PIPELINE.join(","));
}

/// What `llc` and `clang` write.
pub fn emit(module: &Module, _as_text: bool) -> Vec<u8> {
    run(module);
    module.to_text().into_bytes()
}
