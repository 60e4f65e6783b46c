//! Decides, from the flags, where a shader's debug information goes and what its hash covers.

use std::{
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use super::bitcode;
use crate::{
    analysis::debug,
    container::{Digest, Part, ShaderHash},
    flags,
    llvm::{self, Module, Place},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("Missing debug info for embedding into the container")]
    NothingToEmbed,
    #[error("Missing debug info for writing to the PDB file")]
    NothingToWrite,
    #[error("/Zss requires debug info, and the module has none")]
    NothingToHash,
    #[error("-compress-srci is zlib or none, not {0:?}")]
    Compression(PathBuf),
}

/// Reports the flags that need debug information, for a module that has none.
pub fn refuse_flags(module: &Module) {
    let problems = [
        (flags::EMBED_DEBUG.is_set(), Problem::NothingToEmbed),
        (flags::PDB_PATH.path().is_some(), Problem::NothingToWrite),
        (flags::HASH_SOURCES.is_set(), Problem::NothingToHash),
    ];
    for (_, problem) in problems.into_iter().filter(|(is_set, _)| *is_set) {
        module.error(Place::Module, problem);
    }
}

/// Whether the container itself has the ILDB part.
pub fn is_embedded() -> bool {
    let goes_elsewhere = flags::PDB_PATH.path().is_some() || flags::SOURCES_ONLY.is_set();
    flags::EMBED_DEBUG.is_set() || !goes_elsewhere && !flags::STRIP_DEBUG.is_set()
}

/// The bitcode of the ILDB part. The validator allows no SRCI in a container, so there it has the
/// sources too.
pub fn bitcode(module: &Module) -> Vec<u8> {
    let has_sources = is_embedded() || flags::SOURCES_IN_MODULE.is_set();
    let sources = if has_sources { bitcode::Sources::Included } else { bitcode::Sources::Blank };
    bitcode::write_with_debug_info(module, sources)
}

/// The SRCI part, unless the sources are to be only in the bitcode.
pub fn sources_part(module: &Module) -> Option<Part> {
    let method = flags::COMPRESS_SOURCES.path().unwrap_or("zlib".into());
    if method != Path::new("zlib") && method != Path::new("none") {
        module.error(Place::Module, Problem::Compression(method));
        return None;
    }
    let is_wanted = !flags::SOURCES_IN_MODULE.is_set() || flags::SOURCES_ONLY.is_set();
    is_wanted.then(|| {
        debug::sources(module).part((method == Path::new("zlib")).then_some(llvm::compress))
    })
}

/// A hash that changes with the sources and the arguments, and not only with the code.
pub fn hash_with_sources(module: &Module, debug_bitcode: &[u8]) -> ShaderHash {
    ShaderHash::with_sources(debug_bitcode, &debug::sources(module).part(None))
}

pub struct PdbName {
    /// What the container says.
    pub name: Vec<u8>,
    /// Where the file goes, if one is wanted.
    pub path: Option<PathBuf>,
}

/// A PDB is named after the shader's hash, unless the flag names a file and not a folder.
pub fn pdb_name(digest: Digest) -> PdbName {
    let hashed = format!("{:032x}.pdb", u128::from_be_bytes(digest));
    let is_folder = |path: &Path| path.as_os_str().as_bytes().ends_with(b"/") || path.is_dir();
    let mut pdb = match flags::PDB_PATH.path() {
        Some(file) if !is_folder(&file) => {
            PdbName { name: file.as_os_str().as_bytes().into(), path: Some(file) }
        }
        folder => PdbName { path: folder.map(|folder| folder.join(&hashed)), name: hashed.into() },
    };
    if let Some(name) = flags::PDB_NAME.path() {
        pdb.name = name.as_os_str().as_bytes().into();
    }
    pdb
}
