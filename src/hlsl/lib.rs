//! HLSL for stock clang, as a plugin. Clang preprocesses, this checks the shader and writes LLVM
//! IR, and clang optimises that and hands it to the backend.

mod check;
mod clang;
mod compile;
// The backend uses the rest of it.
#[allow(dead_code)]
#[path = "../dxil/mod.rs"]
mod dxil;
mod error;
mod input;
mod ir;
mod library;
mod limits;
mod lower;
mod program;
mod root_signature;
mod syntax;
mod types;
