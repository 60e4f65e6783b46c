//! Turns what DXIL's metadata and the container say of a shader into what a front end would say:
//! the triple, module flags, function attributes, signatures and root signatures.
//!
//! Guarantees: of DXIL's metadata for the whole module, only `!dx.resources` is left.

mod entry;
mod fields;
pub mod root_signature;
mod settings;
mod signatures;

use std::{env, fs, io};

use self::entry::EntryNode;
pub use self::fields::{Fields, Malformed};
use super::{library, reflection};
use crate::{
    analysis::target,
    container::file::{self, Container, Damage},
    dxil::{
        flags::Flags,
        op::VECTORS_SINCE,
        resource::Class,
        shader_model::{NEWEST_MINOR, Stage},
    },
    llvm::{Module, Place},
};

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Malformed(#[from] Malformed),
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error("cannot read the container that {variable} names: {0}", variable = file::PATH_VARIABLE)]
    Unreadable(#[from] io::Error),
    #[error("the shader model is {0}.{1}, and only 6.0 to 6.{NEWEST_MINOR} can be read")]
    Model(u32, u32),
}

/// What only DXIL has, or what the backend works out anew.
const ERASED: [&str; 12] = [
    "dx.entryPoints",
    "dx.shaderModel",
    "dx.version",
    "dx.viewIdState",
    "dx.rootSignature",
    "dx.typeAnnotations",
    "dx.counters",
    "dx.intermediateOptions",
    "dx.source.contents",
    "dx.source.defines",
    "dx.source.mainFileName",
    "dx.source.args",
];

/// The minor number of `lib_6_x`, a library that is only for linking.
const OFFLINE_MINOR: u32 = 0xf;
/// From this shader model on, UAVs do not alias unless the module says so.
const NO_ALIASING_SINCE: u32 = 7;

/// Returns the stage and the minor number of the shader model.
fn raise_triple(module: &Module) -> Result<(Stage, u32), Problem> {
    let fields = Fields::of(module.named_metadata("dx.shaderModel").pop(), "!dx.shaderModel")?;
    let profile = fields.text(0)?;
    let stage = Stage::all().find(|stage| stage.profile() == profile).ok_or(fields.malformed())?;
    let minor = match (fields.word(1)?, fields.word(2)?) {
        (6, OFFLINE_MINOR) => NEWEST_MINOR,
        (6, minor @ ..=NEWEST_MINOR) => minor,
        (major, minor) => return Err(Problem::Model(major, minor)),
    };
    if target::shader_model_if_any(module).is_none() {
        module.set_triple(&format!("dxil-pc-shadermodel6.{minor}-{stage}"));
    }
    Ok((stage, minor))
}

fn raise_flags(module: &Module, first: &EntryNode, minor: u32) -> Result<(), Malformed> {
    let given = first.flags();
    let uavs = Fields::of(first.resources, "!dx.resources")?.get(Class::Uav as usize);
    let may_have_uavs = uavs.is_some() || given.contains(Flags::RESOURCE_HEAP);
    let may_alias = minor >= NO_ALIASING_SINCE && !given.contains(Flags::NO_ALIASING);
    let options = [
        ("dx.nativelowprec", given.contains(Flags::NATIVE_LOW_PRECISION)),
        ("dx.allresourcesbound", given.contains(Flags::ALL_RESOURCES_BOUND)),
        (target::MINIMUM_PRECISION, given.features().any(|it| it.flags == Flags::LOW_PRECISION)),
        (target::NATIVE_VECTORS, minor >= VECTORS_SINCE),
        (target::KEEP_UNUSED_RESOURCES, first.resources.is_some()),
        ("dx.resmayalias", may_have_uavs && may_alias),
    ];
    options.into_iter().filter(|&(_, on)| on).for_each(|(name, _)| target::set(module, name));
    Ok(())
}

/// The formats of a newer validator are not known, and a shader of a known model needs none.
fn limit_validator(module: &Module) {
    if target::validator(module).is_ok_and(|version| version > (1, NEWEST_MINOR)) {
        let version = [1, NEWEST_MINOR].map(|part| Some(module.context().i32(part).as_metadata()));
        module.erase_named_metadata("dx.valver");
        module.add_named_metadata("dx.valver", module.context().node(&version));
    }
}

fn raise_shader(module: &Module, container: Option<&Container>) -> Result<(), Problem> {
    let nodes = module.named_metadata("dx.entryPoints").into_iter().map(EntryNode::read);
    let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
    let (stage, minor) = raise_triple(module)?;
    let (first, members) = nodes.split_first().ok_or(Malformed("!dx.entryPoints"))?;
    raise_flags(module, first, minor)?;
    limit_validator(module);

    if stage == Stage::Library {
        library::raise_module(module, container)?;
        for member in members {
            member.raise(module, member.stage()?, first.flags())?;
        }
        library::mark_exports(module);
    } else if members.is_empty() {
        let function = first.raise(module, stage, first.flags())?;
        let embedded = module.named_metadata("dx.rootSignature").pop().map(entry::bytes_in);
        let embedded = embedded.transpose()?;
        let part = container.and_then(|container| container.part(file::ROOT_SIGNATURE));
        if let Some(bytes) = part.or(embedded.as_deref()) {
            root_signature::raise(module, Some(function), bytes)?;
        }
    } else {
        return Err(Malformed("!dx.entryPoints").into());
    }
    ERASED.into_iter().for_each(|name| module.erase_named_metadata(name));
    Ok(())
}

/// The file that `dxil-raise` names, if it is what runs this.
pub fn read_container() -> io::Result<Option<Vec<u8>>> {
    env::var_os(file::PATH_VARIABLE).map(fs::read).transpose()
}

fn try_raise(module: &Module) -> Result<reflection::Resources, Problem> {
    let file = read_container()?;
    let container = file.as_deref().map(Container::read).transpose()?;
    let reflected = container.as_ref().map(|it| reflection::raise(module, it)).transpose()?;
    match container {
        Some(container) if container.bitcode().is_none() => {
            module.set_triple("dxil-pc-shadermodel1.1-rootsignature");
            let bytes = container.part(file::ROOT_SIGNATURE).unwrap_or_default();
            root_signature::raise(module, None, bytes)?;
        }
        None if module.named_metadata("dx.entryPoints").is_empty() => {}
        _ => raise_shader(module, container.as_ref())?,
    }
    Ok(reflected.unwrap_or_default())
}

/// Does nothing to a module that has no `!dx.entryPoints` and came from no container.
pub fn raise(module: &Module) -> reflection::Resources {
    try_raise(module).map_err(|why| module.error(Place::Module, why)).unwrap_or_default()
}

/// The shader flags in the metadata, before it is raised.
pub fn flags(module: &Module) -> Option<Flags> {
    Some(EntryNode::read(*module.named_metadata("dx.entryPoints").first()?).ok()?.flags())
}
