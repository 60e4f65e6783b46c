//! What the validator asks of entry points: their settings, their signatures, and the ops that
//! refer to those. `docs/stages.md` lists the rules.

mod accesses;
pub mod code;
mod settings;
mod signatures;
mod threads;

use crate::{
    analysis::shader::entry_points,
    dxil::{
        shader::{Entry, Shader},
        shader_model::Stage,
        stage::Properties,
    },
    ir::functions,
    llvm::{Function, Module, Place},
};

const LIBRARIES_SINCE: u32 = 3;
const WAVE_SIZES_SINCE: u32 = 6;
const WAVE_RANGES_SINCE: u32 = 8;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("Non-library shader: One and only one entry expected, found {0}")]
    Entries(usize),
    #[error("Shader stage '{0}' for entry '{1}' different from specified target profile '{2}'")]
    OtherStage(&'static str, String, Stage),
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
    #[error("no entry point: a {0} shader needs a function with \"hlsl.shader\"=\"{0}\"")]
    NoEntry(Stage),
    #[error("a {0} needs shader model 6.{1} or later")]
    Model(String, u32),
    #[error("\"library\" is no stage of an entry point")]
    NoStage,
    #[error("a {0} shader can be only in a library")]
    Alone(Stage),
    #[error("an entry point takes no parameters and returns void")]
    EntryType,
    #[error("\"hlsl.patchconstantfunc\" is {0:?}, but the module defines no such function")]
    NoPatchFunction(String),
    #[error(
        "the patch constant function {0:?} must be no entry point, take no parameters and return void"
    )]
    PatchFunction(String),
}

fn require<P>(condition: bool, problem: P) -> Result<(), P> {
    if condition { Ok(()) } else { Err(problem) }
}

fn with_functions<'s>(
    module: &Module,
    shader: &'s Shader,
) -> impl Iterator<Item = (Function, &'s Entry)> {
    entry_points(module).into_iter().map(|(function, _)| function).zip(&shader.entries)
}

/// Reports the entry points that do not fit the target. Not even metadata can describe those.
pub fn check_target(module: &Module, shader: &Shader) {
    if !shader.is_library() && shader.entries.len() > 1 {
        return module.error(Place::Module, Problem::Entries(shader.entries.len()));
    }
    for (function, entry) in with_functions(module, shader) {
        let [least, greatest, _] = entry.wave_size;
        let problem = if !shader.is_library() && entry.stage != shader.model.stage {
            Problem::OtherStage(entry.stage.profile(), entry.name.clone(), shader.model.stage)
        } else if least != 0 && shader.model.minor < WAVE_SIZES_SINCE {
            Problem::WaveSize
        } else if greatest != 0 && shader.model.minor < WAVE_RANGES_SINCE {
            Problem::WaveRange
        } else if module.find_function(&entry.name) != Some(function) {
            Problem::Name
        } else {
            continue;
        };
        module.error(function, problem);
    }
}

fn takes_and_gives_nothing(function: Function) -> bool {
    let (result, parameters) = function.function_type().signature();
    result.is_void() && parameters.is_empty()
}

fn check_patch_function(module: &Module, name: &str) -> Result<(), Problem> {
    let function = module.find_function(name).filter(|function| !function.is_declaration());
    let function = function.ok_or_else(|| Problem::NoPatchFunction(name.into()))?;
    let is_entry = functions::is_entry(function);
    require(takes_and_gives_nothing(function) && !is_entry, Problem::PatchFunction(name.into()))
}

fn check_functions(
    module: &Module,
    shader: &Shader,
    function: Function,
    entry: &Entry,
) -> Result<(), Problem> {
    let (stage, since) = (entry.stage, entry.stage.first_model());
    require(stage != Stage::Library, Problem::NoStage)?;
    require(shader.model.minor >= since, Problem::Model(format!("{stage} shader"), since))?;
    let is_ray = matches!(entry.properties, Properties::Ray(_));
    require(shader.is_library() || !is_ray && stage != Stage::Node, Problem::Alone(stage))?;
    require(is_ray || takes_and_gives_nothing(function), Problem::EntryType)?;
    entry.properties.patch_function().map_or(Ok(()), |name| check_patch_function(module, name))
}

/// Checks what a container needs of the entry points, before their code is lowered.
pub fn check(module: &Module, shader: &Shader) {
    if shader.is_library() && shader.model.minor < LIBRARIES_SINCE {
        module.error(Place::Module, Problem::Model("library".into(), LIBRARIES_SINCE));
    } else if !shader.is_library() && shader.entries.is_empty() {
        module.error(Place::Module, Problem::NoEntry(shader.model.stage));
    }
    for (function, entry) in with_functions(module, shader) {
        if let Err(why) = check_functions(module, shader, function, entry) {
            module.error(function, why);
        } else if let Err(why) = threads::check(entry) {
            module.error(function, why);
        } else if let Err(why) = signatures::check(entry) {
            module.error(function, why);
        } else if let Err(why) = settings::check(entry) {
            module.error(function, why);
        }
    }
}
