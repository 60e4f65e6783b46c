//! Puts a finished shader's parts into its container, and into the files that flags ask for.

use super::Compilation;
use crate::{
    analysis,
    compat::debug_hash,
    container::{self, Part, ShaderHash, debug::pdb, file},
    dxil::shader::Shader,
    emit::{bitcode, debug, files, reflection},
    flags,
    llvm::Module,
};

/// The first validators that know the ILDN part, and the VERS part of a library.
const DEBUG_NAME_SINCE: u32 = 1;
const VERSION_SINCE: u32 = 8;

/// Writes the PDB if one is wanted. Returns the shader's hash, and the parts for its container.
fn debug_parts(
    module: &Module,
    shader: &Shader,
    code: ShaderHash,
    reflection: Option<&Part>,
) -> (ShaderHash, Vec<Part>) {
    let bitcode = debug::bitcode(module);
    let hash = match debug_hash::covers_sources(module) {
        true => debug::hash_with_sources(module, &bitcode),
        false => code,
    };
    let debug::PdbName { name, path } = debug::pdb_name(hash.digest);
    let program = container::program(file::DEBUG_PROGRAM, shader, &bitcode);
    let (name, version) = (container::debug::name_part(&name), container::debug::version_part());
    if let Some(path) = path {
        let mut parts = vec![hash.part(), name.clone(), version.clone()];
        parts.extend(debug::sources_part(module));
        parts.extend(reflection.cloned());
        parts.extend((!flags::SOURCES_ONLY.is_set()).then(|| program.clone()));
        files::write(module, &path, &pdb::write(&parts, hash.digest));
    }
    let parts = [
        debug::is_embedded().then_some(program),
        (shader.validator >= DEBUG_NAME_SINCE).then_some(name),
        (shader.is_library() && shader.validator >= VERSION_SINCE).then_some(version),
    ];
    (hash, parts.into_iter().flatten().collect())
}

pub fn container(compilation: Compilation) -> Option<Vec<u8>> {
    let Compilation { module, shader, reflection, runtime_data, .. } = compilation;
    let (shader, has_debug_info) = (shader?, analysis::debug::is_wanted(module));
    if !has_debug_info {
        debug::refuse_flags(module);
    }
    let bitcode = bitcode::write(module);
    if module.has_errors() {
        return None;
    }

    let keeps_reflection = reflection.is_some() && !flags::STRIP_REFLECTION.is_set();
    let reflection_path = flags::REFLECTION_PATH.path();
    let reflection = (reflection.is_some() || reflection_path.is_some()).then(|| {
        let bitcode = reflection::bitcode(module, &shader, &reflection.unwrap_or_default());
        container::program(file::REFLECTION, &shader, &bitcode)
    });
    if let Some(path) = reflection_path {
        files::write(module, &path, &file::write_bare(reflection.iter().chain(&runtime_data)));
    }

    let hash = ShaderHash::of_code(&bitcode);
    let (hash, mut parts) = match has_debug_info {
        true => debug_parts(module, &shader, hash, reflection.as_ref()),
        false => (hash, Vec::new()),
    };
    parts.push(container::program(file::PROGRAM, &shader, &bitcode));
    parts.extend(reflection.filter(|_| keeps_reflection));
    parts.extend(container::descriptions(&shader, hash));
    parts.extend(runtime_data);
    Some(file::write(&parts, shader.is_loadable))
}
