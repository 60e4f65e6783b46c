//! The DirectX backend for stock LLVM, as a plugin for `opt`, `llc` and `clang`.

mod analysis;
mod compat;
mod container;
mod dxil;
mod emit;
mod flags;
mod ir;
mod llvm;
#[cfg(test)]
mod manual;
mod passes;
mod pipeline;
mod plugin;
mod validate;
