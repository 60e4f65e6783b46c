//! The resources, as PSV0 lists them.

use std::mem::offset_of;

use zerocopy::{Immutable, IntoBytes};

use super::{Version, Writer};
use crate::dxil::{
    resource::{Class, Contents, Kind},
    shader::{Record, Shader},
};

#[derive(IntoBytes, Immutable)]
#[repr(u32)]
enum BindingType {
    Sampler = 1,
    Constants,
    Typed,
    Raw,
    Structured,
    WritableTyped,
    WritableRaw,
    WritableStructured,
    WritableStructuredWithCounter,
}

const USED_BY_ATOMIC64: u32 = 1;

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct Binding {
    ty: BindingType,
    space: u32,
    lower: u32,
    upper: u32,
    /// This and the flags came with [`Version::Threads`].
    kind: u32,
    flags: u32,
}

fn binding_type(resource: &Record) -> BindingType {
    let description = resource.description;
    let is_structured = description.kind == Kind::StructuredBuffer;
    match (description.class, description.contents == Contents::Raw) {
        (Class::Sampler, _) => BindingType::Sampler,
        (Class::CBuffer, _) => BindingType::Constants,
        (Class::Srv, _) if is_structured => BindingType::Structured,
        (Class::Srv, true) => BindingType::Raw,
        (Class::Srv, false) => BindingType::Typed,
        (Class::Uav, _) if is_structured && resource.has_counter => {
            BindingType::WritableStructuredWithCounter
        }
        (Class::Uav, _) if is_structured => BindingType::WritableStructured,
        (Class::Uav, true) => BindingType::WritableRaw,
        (Class::Uav, false) => BindingType::WritableTyped,
    }
}

fn binding(resource: &Record) -> Binding {
    Binding {
        ty: binding_type(resource),
        space: resource.binding.space,
        lower: resource.binding.lower,
        upper: resource.binding.upper(),
        kind: resource.description.kind as u32,
        flags: if resource.has_atomic64 { USED_BY_ATOMIC64 } else { 0 },
    }
}

pub fn write(out: &mut Writer, shader: &Shader, version: Version) {
    let is_short = version < Version::Threads;
    let stride = if is_short { offset_of!(Binding, kind) } else { size_of::<Binding>() };
    out.put(&(shader.resources.len() as u32));
    if !shader.resources.is_empty() {
        out.put(&(stride as u32));
    }
    for resource in shader.listed_resources() {
        out.put(&binding(resource).as_bytes()[..stride]);
    }
}
