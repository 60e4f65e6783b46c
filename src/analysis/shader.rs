//! Reads what a module says of its shader, from the triple, attributes and metadata.
//!
//! Needs: `dxil-op-lower` and `dxil-prepare` have not yet erased the bindings and attributes.

use super::{
    resources::Resources,
    root_signature,
    target::{self, is_set},
};
use crate::{
    dxil::{
        flags,
        shader::{Entry, Record, Shader},
        shader_model::Stage,
    },
    llvm::{Function, Module, Place},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("\"hlsl.shader\" is {0:?}, expected a stage such as \"compute\"")]
    Stage(String),
    #[error("{0:?} is {1:?}, expected three numbers such as \"8,8,1\"")]
    Numbers(&'static str, String),
    #[error("Inconsistent optnone attribute: every entry point has it, or none")]
    Optnone,
}

fn entry(function: Function, stage: String) -> Result<Entry, Problem> {
    let numbers = |key| {
        let Some(text) = function.string_attribute(key) else { return Ok([0; 3]) };
        let list: Option<Vec<u32>> = text.split(',').map(|n| n.trim().parse().ok()).collect();
        list.and_then(|list| list.try_into().ok()).ok_or(Problem::Numbers(key, text))
    };
    Ok(Entry {
        name: function.name(),
        stage: Stage::parse(&stage).ok_or(Problem::Stage(stage))?,
        threads: numbers("hlsl.numthreads")?,
        wave_size: numbers("hlsl.wavesize")?,
    })
}

/// The functions that `entries` of the [`Shader`] describe, with their stages.
pub fn entry_points(module: &Module) -> Vec<(Function, String)> {
    let staged = |function: Function| Some((function, function.string_attribute("hlsl.shader")?));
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
    let mut entries = Vec::new();
    for (function, stage) in functions {
        if function.has_attribute("optnone") != unoptimized {
            module.error(function, Problem::Optnone);
        }
        entries.extend(entry(function, stage).map_err(|why| module.error(function, why)));
    }
    let options = [
        (flags::DISABLE_OPTIMIZATIONS, unoptimized),
        (flags::ALL_RESOURCES_BOUND, is_set(module, "dx.allresourcesbound")),
        (flags::NATIVE_LOW_PRECISION, is_set(module, "dx.nativelowprec") && model.minor >= 2),
    ];
    let is_export = |function: &Function| function.string_attribute("hlsl.export").is_some();
    let shader = Shader {
        model,
        major,
        validator,
        entries,
        resources: records(resources),
        root_signature: root_signature::read(module).remove(&first),
        flags: options.iter().filter(|(_, set)| *set).map(|(flag, _)| flag).sum(),
        has_debug_info: !module.named_metadata("llvm.dbg.cu").is_empty(),
        is_loadable: first.is_some() || module.definitions().iter().any(is_export),
    };
    (!module.has_errors()).then_some(shader)
}
