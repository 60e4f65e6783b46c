//! Reads what only a library has: ray stages, nodes, subobjects and payload qualifiers.

pub mod nodes;
pub mod payloads;
pub mod subobjects;

use super::records;
use crate::{
    dxil::{
        ray::{self, RaySizes},
        shader_model::Stage,
    },
    llvm::{Function, Module, Type, TypeKind},
};

#[derive(Debug, thiserror::Error)]
#[error("a {stage} shader returns void and takes ({})", expected(*stage))]
pub struct WrongParameters {
    stage: Stage,
}

fn expected(stage: Stage) -> String {
    let names = ray::parameters(stage).unwrap_or_default().iter();
    names.map(|name| format!("ptr byref(%Struct) %{name}")).collect::<Vec<_>>().join(", ")
}

/// The sizes of the structs that the entry point of a ray stage takes.
pub fn ray_sizes(
    module: &Module,
    function: Function,
    stage: Stage,
) -> Result<RaySizes, WrongParameters> {
    let size = |parameter| {
        let is_struct = |ty: &Type| ty.kind() == TypeKind::Struct && ty.is_sized();
        let ty = records::evident_type(parameter).filter(is_struct)?;
        (parameter.ty().kind() == TypeKind::Pointer(0)).then(|| records::size_of(module, ty))
    };
    let sizes: Option<Vec<u32>> = function.parameters().map(size).collect();
    let count = ray::parameters(stage).unwrap_or_default().len();
    let returns_void = function.function_type().signature().0.is_void();
    let sizes = sizes
        .filter(|sizes| sizes.len() == count && returns_void)
        .ok_or(WrongParameters { stage })?;
    Ok(RaySizes { payload: sizes.first().copied(), attributes: sizes.get(1).copied() })
}
