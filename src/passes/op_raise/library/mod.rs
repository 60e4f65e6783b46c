//! Raises what only a library has: pointer parameters, exports, nodes, subobjects and payloads.

mod functions;
mod nodes;
pub mod opaque;
mod pipelines;
mod pointees;

use super::description::{Malformed, Problem};
use crate::{
    container::file::{self, Container},
    dxil::ray,
    llvm::{Function, Metadata, Module},
};

pub fn raise_module(module: &Module, container: Option<&Container>) -> Result<(), Problem> {
    functions::name_parameters(module, container.and_then(Container::bitcode));
    if let Some(part) = container.and_then(|container| container.part(file::RUNTIME_DATA)) {
        pipelines::raise_subobjects(module, part)?;
    }
    Ok(pipelines::raise_payloads(module).ok_or(Malformed("payload annotations"))?)
}

/// Raises a property of an entry point, if it is one of a ray stage or a node.
pub fn raise_property(function: Function, tag: u32, value: Metadata) -> Result<(), Malformed> {
    if matches!(tag, ray::tag::PAYLOAD_SIZE | ray::tag::ATTRIBUTE_SIZE) {
        let size = value.as_uint().and_then(|size| size.try_into().ok());
        functions::name_by_size(function, tag, size.ok_or(Malformed("a ray stage"))?);
        functions::allow_aliases(function);
    }
    nodes::raise_property(function, tag, value).ok_or(Malformed("a node"))
}

pub use functions::mark_exports;
