//! What DXIL is. Nothing here knows LLVM.
#![allow(dead_code)]

pub mod resource;
pub mod shader_model;
