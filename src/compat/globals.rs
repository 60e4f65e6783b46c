//! `dxil-globals`: adds the container's other parts beside `@dx.dxil`, each in its section.
//!
//! Needs: `dxil-embed` has run, and `dxil-translate-metadata` has not.
//! Guarantees: nothing else changes.

use super::intrinsic_flags;
use crate::{
    analysis::{resources::Resources, root_signature, shader, target},
    container::{self, Part},
    emit::metadata::validator,
    llvm::{Module, Place},
};

fn parts(module: &Module) -> Option<Vec<Part>> {
    if target::is_root_signature(module) {
        return Some(vec![root_signature::target_part(module)?]);
    }
    let Some(bitcode) = module.find_global("dx.dxil").and_then(|g| g.initializer()?.as_bytes())
    else {
        module.error(Place::Module, "dxil-globals needs @dx.dxil: run dxil-embed first");
        return None;
    };
    let mut shader = shader::read(module, &Resources::collect(module))?;
    intrinsic_flags::collect(module, &mut shader);
    // LLVM writes the parts in one format, whichever validator the module names.
    shader.validator = shader.validator.max(validator::DEFAULT);
    Some(container::descriptions(&shader, &bitcode))
}

pub fn run(module: &Module) {
    for Part { tag, data } in parts(module).unwrap_or_default() {
        let tag = String::from_utf8_lossy(&tag);
        module.add_section(&format!("dx.{}", tag.to_lowercase()), &tag, &data);
    }
}
