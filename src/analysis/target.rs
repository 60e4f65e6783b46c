//! What a module is compiled for. This is the only reader of its triple and of `!dx.valver`.

use crate::{
    dxil::{
        op::VECTORS_SINCE,
        shader_model::{ShaderModel, Triple, TripleError},
    },
    llvm::{Metadata, Module, Place},
};

#[derive(Debug, thiserror::Error)]
#[error("!dx.valver must be one node of two integers, such as !{{i32 1, i32 8}}")]
pub struct BadValidator;

fn triple(module: &Module) -> Triple {
    Triple::parse(&module.triple())
}

/// The module's shader model. A triple that names none is reported as an error.
pub fn shader_model(module: &Module) -> Option<ShaderModel> {
    triple(module).shader_model().map_err(|why| module.error(Place::Module, why)).ok()
}

/// The shader model, for code that also runs on modules that have none.
pub fn shader_model_if_any(module: &Module) -> Option<ShaderModel> {
    triple(module).shader_model().ok()
}

/// The major version and the rest of the model, for metadata, which repeats any version.
pub fn profile(module: &Module) -> Option<(u32, ShaderModel)> {
    let Triple { text, version, stage, .. } = triple(module);
    let Some(((major, minor), stage)) = version.zip(stage) else {
        module.error(Place::Module, TripleError::NotDxil(text));
        return None;
    };
    Some((major, ShaderModel { minor, stage }))
}

/// Whether the module is for the target that compiles a root signature and no code.
pub fn is_root_signature(module: &Module) -> bool {
    triple(module).is_root_signature
}

/// The major and minor number of the validator that the module asks for. With no `!dx.valver`,
/// the validator assumes 1.0.
pub fn validator(module: &Module) -> Result<(u32, u32), BadValidator> {
    let number = |part: Option<Metadata>| part?.as_uint()?.try_into().ok();
    match module.named_metadata("dx.valver")[..] {
        [] => Ok((1, 0)),
        [node] => match node.as_node().unwrap_or_default()[..] {
            [major, minor] => number(major).zip(number(minor)).ok_or(BadValidator),
            _ => Err(BadValidator),
        },
        _ => Err(BadValidator),
    }
}

/// The minor number of the validator, if the module names one.
pub fn named_validator(module: &Module) -> Option<u32> {
    let is_named = !module.named_metadata("dx.valver").is_empty() && !is_experimental(module);
    validator(module).ok().filter(|_| is_named).map(|(_, minor)| minor)
}

/// Whether the triple names neither a DXIL version nor a vendor.
pub fn has_bare_triple(module: &Module) -> bool {
    triple(module).text.starts_with("dxil-unknown-")
}

/// Whether the module asks for validator 0.0, which means none.
pub fn is_experimental(module: &Module) -> bool {
    matches!(validator(module), Ok((0, 0)))
}

/// Whether a module flag is there and not zero.
pub fn is_set(module: &Module, flag: &str) -> bool {
    module.flag(flag).and_then(|value| value.as_uint()).is_some_and(|value| value != 0)
}

/// Adds a module flag of 1, unless there is one of that name.
pub fn set(module: &Module, flag: &str) {
    /// How `!llvm.module.flags` says that modules which differ in a flag cannot be linked.
    const MUST_AGREE: u32 = 1;
    if module.flag(flag).is_none() {
        let cx = module.context();
        let fields =
            [cx.i32(MUST_AGREE).as_metadata(), cx.metadata_string(flag), cx.i32(1).as_metadata()];
        module.add_named_metadata("llvm.module.flags", cx.node(&fields.map(Some)));
    }
}

/// Whether `half` and `i16` have exactly 16 bits. Otherwise a device may give them more.
pub fn has_native_16_bits(module: &Module) -> bool {
    is_set(module, "dx.nativelowprec")
        && shader_model_if_any(module).is_some_and(|model| model.minor >= 2)
}

/// The module flag that lets a device compute `i16` with more bits, as HLSL's `min16int` does.
pub const MINIMUM_PRECISION: &str = "dx.minprecision";
/// The module flag that keeps arithmetic on vectors whole, from shader model 6.9.
pub const NATIVE_VECTORS: &str = "dx.nativevectors";
/// The module flag that keeps a resource's binding though nothing uses it.
pub const KEEP_UNUSED_RESOURCES: &str = "dx.keepunusedresources";

/// The module flag that lets `ptrtoint` take a pointer into a resource.
pub const RESOURCE_ADDRESSES: &str = "dx.resourceaddresses";

/// The module flag that packs signatures into the fewest rows.
pub const TIGHT_SIGNATURES: &str = "dx.packoptimized";

/// The module flag that `dxil-optimize` leaves. The backend then tidies the code that it adds.
pub const OPTIMIZED: &str = "dx.optimized";

pub fn keeps_vectors(module: &Module) -> bool {
    is_set(module, NATIVE_VECTORS)
        && shader_model_if_any(module).is_some_and(|model| model.minor >= VECTORS_SINCE)
}

/// Whether arithmetic on `i16` stays as it is.
pub fn keeps_i16(module: &Module) -> bool {
    has_native_16_bits(module) || is_set(module, MINIMUM_PRECISION)
}
