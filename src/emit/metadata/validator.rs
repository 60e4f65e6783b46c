//! Picks the validator that a container is for. The formats of several parts depend on it.

use super::words;
use crate::{
    dxil::{shader::Shader, shader_model::NEWEST_MINOR},
    llvm::{Module, Place},
};

/// For a module that names none.
pub const DEFAULT: u32 = 8;

/// Sets `!dx.valver` to 1.`wanted`, or to the nearest validator that knows the shader model.
pub fn settle(module: &Module, shader: &mut Shader, wanted: Option<u32>) {
    let oldest = shader.model.minor;
    let (named, chosen) =
        (shader.validator, wanted.unwrap_or(DEFAULT).max(oldest).min(NEWEST_MINOR));
    if wanted.is_some() && chosen != named {
        module.warning(
            Place::Module,
            format!("the container is for validator 1.{chosen}, not 1.{named}"),
        );
    }
    shader.validator = chosen;
    module.erase_named_metadata("dx.valver");
    module.add_named_metadata("dx.valver", words(module.context(), &[1, chosen]));
}
