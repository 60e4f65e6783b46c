//! Describes the shader in DXIL's metadata.
//!
//! Guarantees: the module has no metadata that DXIL lacks, but for debug information.

mod instructions;
mod resources;

use crate::{
    analysis::{resources::Resources, shader, shader_flags::Phase},
    dxil::{
        shader::{Entry, Record, Shader},
        shader_model::Stage,
    },
    llvm::{Context, Global, Metadata, Module, Place, Type},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("Non-library shader: One and only one entry expected, found {0}")]
    Entries(usize),
    #[error("Shader stage '{0}' for entry '{1}' different from specified target profile '{2}'")]
    Stage(&'static str, String, Stage),
    #[error(
        "Shader model 6.6 or greater is required to specify the \"hlsl.wavesize\" function attribute"
    )]
    WaveSize,
    #[error(
        "Shader model 6.8 or greater is required to specify wave size range values of the \
         \"hlsl.wavesize\" function attribute"
    )]
    WaveRange,
    #[error("an entry point needs a name in UTF-8")]
    Name,
}

/// The named metadata that DXIL has.
const KEPT: [&str; 5] =
    ["llvm.ident", "llvm.module.flags", "llvm.dbg.cu", "dx.valver", "dx.resources"];

fn word(cx: Context, value: u32) -> Option<Metadata> {
    Some(cx.i32(value).as_metadata())
}

fn words(cx: Context, values: &[u32]) -> Metadata {
    cx.node(&values.iter().map(|&value| word(cx, value)).collect::<Vec<_>>())
}

/// DXIL writes an empty list as null.
fn list(cx: Context, items: &[Option<Metadata>]) -> Option<Metadata> {
    (!items.is_empty()).then(|| cx.node(items))
}

/// Reports the entry points that do not fit the target.
pub fn check_entries(module: &Module, shader: &Shader) {
    if !shader.is_library() && shader.entries.len() > 1 {
        return module.error(Place::Module, Problem::Entries(shader.entries.len()));
    }
    for ((function, _), entry) in shader::entry_points(module).into_iter().zip(&shader.entries) {
        let problem = if !shader.is_library() && entry.stage != shader.model.stage {
            Problem::Stage(entry.stage.profile(), entry.name.clone(), shader.model.stage)
        } else if entry.wave_size[0] != 0 && shader.model.minor < 6 {
            Problem::WaveSize
        } else if entry.wave_size[1] != 0 && shader.model.minor < 8 {
            Problem::WaveRange
        } else if module.find_function(&entry.name) != Some(function) {
            Problem::Name
        } else {
            continue;
        };
        module.error(function, problem);
    }
}

/// An entry point's node. A library has one more, with no function, for the whole module.
fn entry_node(
    module: &Module,
    shader: &Shader,
    entry: Option<&Entry>,
    resources: Option<Metadata>,
) -> Metadata {
    let cx = module.context();
    let mut properties = Vec::new();
    let mut add = |tag, value| properties.extend([word(cx, tag), Some(value)]);
    let member = entry.filter(|_| shader.is_library());
    match member {
        Some(entry) => add(8, cx.i32(entry.stage as u32).as_metadata()),
        None if shader.flags != 0 => {
            add(0, cx.int(64).const_int(shader.flags as i64).as_metadata())
        }
        None => {}
    }
    if let Some(entry) = entry.filter(|entry| entry.stage == Stage::Compute) {
        add(4, words(cx, &entry.threads));
        match entry.wave_size {
            [0, ..] => {}
            [lanes, ..] if shader.model.minor < 8 => add(11, words(cx, &[lanes])),
            range => add(23, words(cx, &range)),
        }
    }
    let name = entry.map_or("", |entry| &entry.name);
    let function = module.find_function(name).map(|function| function.as_metadata());
    let (signatures, resources) = (None, resources.filter(|_| member.is_none()));
    cx.node(&[
        function,
        Some(cx.metadata_string(name)),
        signatures,
        resources,
        list(cx, &properties),
    ])
}

pub fn set_validator(module: &Module, minor: u32) {
    module.erase_named_metadata("dx.valver");
    module.add_named_metadata("dx.valver", words(module.context(), &[1, minor]));
}

/// The types of the resources' symbols. Lowering erases what they are made from.
pub fn symbol_types(resources: &Resources) -> Vec<Type> {
    resources.all.iter().map(resources::symbol_type).collect()
}

/// Returns the symbol of each resource.
pub fn write(module: &Module, shader: &Shader, symbol_types: &[Type], phase: Phase) -> Vec<Global> {
    let cx = module.context();
    for name in module.metadata_names().iter().filter(|name| !KEPT.contains(&name.as_str())) {
        module.erase_named_metadata(name);
    }
    // LLVM 3.7 has six ways to merge module flags. The later ones become "warn".
    for flag in module.named_metadata("llvm.module.flags") {
        if flag.as_node().and_then(|fields| (*fields.first()?)?.as_uint()) > Some(6) {
            flag.set_operand(0, cx.i32(2).as_metadata());
        }
    }
    instructions::translate(module, phase);

    let declare = |(resource, &ty): (&Record, _)| module.add_global(&resource.name, ty, 0);
    let symbols: Vec<Global> = shader.resources.iter().zip(symbol_types).map(declare).collect();
    symbols.iter().for_each(|symbol| symbol.set_read_only(true));
    if !symbols.is_empty() {
        module.erase_named_metadata("dx.resources");
        module.add_named_metadata("dx.resources", resources::table(cx, shader, &symbols));
    }
    let Shader { major, model, .. } = *shader;
    let profile = Some(cx.metadata_string(model.stage.profile()));
    let profile = cx.node(&[profile, word(cx, major), word(cx, model.minor)]);
    module.add_named_metadata("dx.shaderModel", profile);
    module.add_named_metadata("dx.version", words(cx, &[1, model.minor]));
    let resources = module.named_metadata("dx.resources").pop();
    for entry in
        shader.is_library().then_some(None).into_iter().chain(shader.entries.iter().map(Some))
    {
        module.add_named_metadata("dx.entryPoints", entry_node(module, shader, entry, resources));
    }
    symbols
}
