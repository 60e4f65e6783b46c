//! The passes, and what several of them share.

pub mod cbuffer_access;
pub mod clang_repair;
pub mod container_rules;
pub mod data_scalarization;
pub mod edge_cases;
pub mod embed;
pub mod flatten_arrays;
pub mod forward_handles;
pub mod globals;
pub mod implicit_binding;
pub mod intrinsic_expansion;
pub mod intrinsics;
pub mod lanes;
pub mod legal;
pub mod legalize;
pub mod library;
pub mod limits;
pub mod linkage;
pub mod lowered;
pub mod mem_intrinsics;
pub mod metadata;
pub mod op_lower;
pub mod prepare;
pub mod pretty_printer;
pub mod resource_access;
pub mod resources;
pub mod rewrite;
pub mod root_signature;
pub mod root_signature_printer;
pub mod shader;
pub mod shader_flags;
pub mod validation;
pub mod variables;

use crate::{
    dxil::shader_model::ShaderModel,
    llvm::{Module, Place},
};

/// The module's shader model. A triple that names none is reported as an error.
pub fn shader_model(module: &Module) -> Option<ShaderModel> {
    ShaderModel::from_triple(&module.triple()).map_err(|why| module.error(Place::Module, why)).ok()
}
