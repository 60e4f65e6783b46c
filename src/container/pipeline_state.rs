//! The PSV0 part, version 3: what the runtime checks a pipeline against without reading bitcode.

use super::{Part, bytes, padded};
use crate::dxil::{
    resource::{Class, Kind},
    shader::{Record, Shader},
    shader_model::Stage,
};

fn binding(resource: &Record) -> [u32; 6] {
    let Record { binding, description, .. } = resource;
    let shape = match description.kind {
        Kind::RawBuffer => 1,
        Kind::StructuredBuffer => 2 + u32::from(resource.has_counter),
        _ => 0,
    };
    let ty = match description.class {
        Class::Sampler => 1,
        Class::CBuffer => 2,
        Class::Srv => 3 + shape,
        Class::Uav => 6 + shape,
    };
    let (kind, flags) = (description.kind as u32, resource.has_atomic64.into());
    [ty, binding.space, binding.lower, binding.upper(), kind, flags]
}

pub fn part(shader: &Shader) -> Part {
    let (stage, entry) = (shader.model.stage, shader.entries.first());
    let compute = entry.filter(|_| stage == Stage::Compute);
    let info = [
        // The state of graphics stages.
        &[0; 4][..],
        &compute.and_then(|entry| entry.lanes()).unwrap_or([0, u32::MAX]),
        // The stage is one byte. The rest counts inputs and outputs.
        &[stage as u32, 0, 0],
        &compute.map_or([0; 3], |entry| entry.threads),
        // Where the entry's name is in the strings.
        &[1],
    ]
    .concat();
    let bindings: Vec<[u32; 6]> = shader.listed_resources().map(binding).collect();
    let strings = padded(format!("\0{}\0", entry.map_or("", |entry| &entry.name)).into());

    let mut words = vec![size_of_val(&info[..]) as u32];
    words.extend(info);
    words.push(bindings.len() as u32);
    words.extend(bindings.first().map(|binding| size_of_val(binding) as u32));
    words.extend(bindings.concat());
    words.push(strings.len() as u32);
    let semantic_indices = 0;
    Part { tag: "PSV0", data: [bytes(words), strings, bytes([semantic_indices])].concat() }
}
