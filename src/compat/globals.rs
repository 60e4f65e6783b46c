//! `dxil-globals`: adds the container's other parts beside `@dx.dxil`, each in its section.
//!
//! Needs: `dxil-embed` has run, and `dxil-translate-metadata` has not.
//! Guarantees: nothing else changes.

use std::os::unix::ffi::OsStrExt;

use super::{debug_hash, intrinsic_flags};
use crate::{
    analysis::{resources::Resources, root_signature, shader, target},
    container::{self, Part, ShaderHash},
    emit::{debug, metadata::validator},
    llvm::{Module, Place},
};

/// The sections that tell `dxil-pdb` where to write, and for which shader.
pub const PDB_NAME: &str = "PDBNAME";
pub const PDB_HASH: &str = "PDBHASH";

fn embedded(module: &Module, name: &str) -> Option<Vec<u8>> {
    module.find_global(name)?.initializer()?.as_bytes()
}

fn debug_parts(module: &Module, hash: ShaderHash) -> Vec<Part> {
    let debug::PdbName { name, path } = debug::pdb_name(hash.digest);
    if let Some(path) = path {
        module.add_section("dx.pdb.name", PDB_NAME, path.as_os_str().as_bytes());
        module.add_section("dx.pdb.hash", PDB_HASH, &hash.digest);
    }
    let parts = [container::debug::name_part(&name), container::debug::version_part()];
    parts.into_iter().chain(debug::sources_part(module)).collect()
}

fn parts(module: &Module) -> Option<Vec<Part>> {
    if target::is_root_signature(module) {
        return Some(vec![root_signature::target_part(module)?]);
    }
    let Some(bitcode) = embedded(module, "dx.dxil") else {
        module.error(Place::Module, "dxil-globals needs @dx.dxil: run dxil-embed first");
        return None;
    };
    let mut shader = shader::read(module, &Resources::collect(module))?;
    intrinsic_flags::collect(module, &mut shader);
    // LLVM writes the parts in one format, whichever validator the module names.
    shader.validator = shader.validator.max(validator::DEFAULT);
    let debug_bitcode = embedded(module, "dx.ildb");
    let hash = match &debug_bitcode {
        Some(it) if debug_hash::covers_sources(module) => debug::hash_with_sources(module, it),
        _ => ShaderHash::of_code(&bitcode),
    };
    let mut parts = container::descriptions(&shader, hash);
    parts.extend(debug_bitcode.into_iter().flat_map(|_| debug_parts(module, hash)));
    Some(parts)
}

pub fn run(module: &Module) {
    for Part { tag, data } in parts(module).unwrap_or_default() {
        let tag = String::from_utf8_lossy(&tag);
        module.add_section(&format!("dx.{}", tag.to_lowercase()), &tag, &data);
    }
}
