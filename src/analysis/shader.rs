//! Reads what a module says of its shader, from the triple, attributes and metadata.
//!
//! Needs: `dxil-op-lower` and `dxil-prepare` have not yet erased the bindings and attributes.

use super::{
    entry, library, records,
    resources::Resources,
    root_signature, signatures,
    target::{self, is_set},
};
use crate::{
    dxil::{
        flags::Flags,
        ray,
        shader::{Entry, Record, Shader},
        shader_model::Stage,
        stage::{Mesh, Properties, attribute},
    },
    llvm::{Function, Module, Place},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("Inconsistent optnone attribute: every entry point has it, or none")]
    Optnone,
}

/// The validator measures the pointer to an amplification shader's payload, and wants room for that.
const LEAST_SENT_PAYLOAD: u32 = 4;

fn read_entry(
    module: &Module,
    function: Function,
    stage: String,
    table: &signatures::Table,
) -> Result<Entry, entry::Problem> {
    let stage = entry::stage(stage)?;
    let mut entry = entry::read(function, stage, table.signatures_of(function, stage))?;
    if let Properties::Mesh(Mesh { payload_size, .. })
    | Properties::Amplification { payload_size } = &mut entry.properties
    {
        *payload_size = records::payload_size(module, function).max(*payload_size);
    }
    if let Properties::Amplification { payload_size } = &mut entry.properties {
        *payload_size = LEAST_SENT_PAYLOAD.max(*payload_size);
    }
    if ray::parameters(stage).is_some() {
        entry.properties = Properties::Ray(library::ray_sizes(module, function, stage)?);
    }
    Ok(entry)
}

/// The functions that `entries` of the [`Shader`] describe, with their stages.
pub fn entry_points(module: &Module) -> Vec<(Function, String)> {
    let staged =
        |function: Function| Some((function, function.string_attribute(attribute::STAGE)?));
    module.definitions().into_iter().filter_map(staged).collect()
}

pub fn records(resources: &Resources) -> Vec<Record> {
    let records = resources.all.iter().map(|resource| Record {
        id: resource.id,
        name: resource.name(),
        binding: resource.binding,
        description: resource.description,
        has_counter: resource.has_counter(),
        has_atomic64: false,
    });
    records.collect()
}

/// The shader, with only the flags that options set. `None` once there is an error.
pub fn read(module: &Module, resources: &Resources) -> Option<Shader> {
    let (major, model) = target::profile(module)?;
    let (_, validator) =
        target::validator(module).map_err(|why| module.error(Place::Module, why)).ok()?;

    let functions = entry_points(module);
    let first = functions.first().map(|&(function, _)| function);
    let unoptimized = first.is_some_and(|function| function.has_attribute("optnone"));
    let is_library = model.stage == Stage::Library;
    let (table, mut root_signatures) =
        (signatures::Table::read(module), root_signature::read(module));
    let mut entries = Vec::new();
    for (function, stage) in functions {
        if function.has_attribute("optnone") != unoptimized {
            module.error(function, Problem::Optnone);
        }
        match read_entry(module, function, stage, &table) {
            Ok(entry) if is_library => entries
                .push(Entry { root_signature: root_signatures.remove(&Some(function)), ..entry }),
            Ok(entry) => entries.push(entry),
            Err(why) => module.error(function, why),
        }
    }
    let flags = Flags::DISABLE_OPTIMIZATIONS
        .when(unoptimized || is_set(module, "dx.disable_optimizations"))
        | Flags::ALL_RESOURCES_BOUND.when(is_set(module, "dx.allresourcesbound"))
        | Flags::NATIVE_LOW_PRECISION.when(is_set(module, "dx.nativelowprec") && model.minor >= 2);
    let is_export = |function: &Function| function.string_attribute("hlsl.export").is_some();
    let resources = records(resources);
    let mut by_id: Vec<usize> = (0..resources.len()).collect();
    by_id.sort_by_key(|&index| (resources[index].description.class, resources[index].id));
    let shader = Shader {
        model,
        major,
        validator,
        entries,
        resources,
        by_id,
        root_signature: root_signatures.remove(&first),
        flags,
        subobjects: library::subobjects::read(module),
        is_loadable: first.is_some()
            || !module.named_metadata(ray::SUBOBJECTS).is_empty()
            || module.definitions().iter().any(is_export),
    };
    (!module.has_errors()).then_some(shader)
}
