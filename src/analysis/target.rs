//! What a module is compiled for.

use crate::{
    dxil::shader_model::ShaderModel,
    llvm::{Module, Place},
};

/// The module's shader model. A triple that names none is reported as an error.
pub fn shader_model(module: &Module) -> Option<ShaderModel> {
    ShaderModel::from_triple(&module.triple()).map_err(|why| module.error(Place::Module, why)).ok()
}

/// Whether a module flag is there and not zero.
pub fn is_set(module: &Module, flag: &str) -> bool {
    module.flag(flag).and_then(|value| value.as_uint()).is_some_and(|value| value != 0)
}

/// Whether `half` and `i16` have exactly 16 bits. Otherwise a device may give them more.
pub fn has_native_16_bits(module: &Module) -> bool {
    is_set(module, "dx.nativelowprec")
        && ShaderModel::from_triple(&module.triple()).is_ok_and(|model| model.minor >= 2)
}
