//! The DirectX backend for stock LLVM, as a plugin for `opt`, `llc` and `clang`.

mod backend;
mod dxil;
mod llvm;
mod passes;

use llvm::Pass;

/// Every pass that the plugin registers. `backend` has the order that they run in.
const PASSES: &[Pass] = &[Pass::new("dxil-backend", backend::run)];
