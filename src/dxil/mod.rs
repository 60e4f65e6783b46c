//! What DXIL is. Nothing here knows LLVM.

pub mod barrier;
pub mod flags;
pub mod node;
pub mod numbered;
pub mod op;
pub mod ops;
pub mod properties;
pub mod ray;
pub mod reflection;
pub mod resource;
pub mod root_signature;
pub mod shader;
pub mod shader_model;
pub mod signature;
pub mod slot;
pub mod stage;
pub mod stages;
