//! `dxil-pdb`: writes a PDB from the parts that `dxil-embed` and `dxil-globals` left in the module.
//!
//! Needs: valid IR. It does nothing unless the module names a PDB.
//! Guarantees: the module is unchanged.

use std::{ffi::OsStr, os::unix::ffi::OsStrExt, path::Path};

use super::globals::{PDB_HASH, PDB_NAME};
use crate::{
    analysis::target,
    container::{Part, debug::pdb, file},
    emit::files,
    llvm::Module,
};

fn section(module: &Module, name: &[u8]) -> Option<Vec<u8>> {
    let global = module.globals().into_iter().find(|global| global.section().as_bytes() == name)?;
    global.initializer()?.as_bytes()
}

fn write(module: &Module) -> Option<()> {
    let name = section(module, PDB_NAME.as_bytes())?;
    let digest = section(module, PDB_HASH.as_bytes())?.try_into().ok()?;
    let (major, model) = target::profile(module)?;
    let (stage, major, minor) = (model.stage as u16, major as u8, model.minor as u8);
    let program = |it: Vec<u8>| file::program(file::DEBUG_PROGRAM, stage, major, minor, &it);
    let mut parts = Vec::from_iter(section(module, &file::DEBUG_PROGRAM).map(program));
    let others = [file::DEBUG_NAME, file::HASH, file::SOURCES, file::COMPILER_VERSION];
    parts.extend(
        others.into_iter().filter_map(|tag| Some(Part { tag, data: section(module, &tag)? })),
    );
    files::write(module, Path::new(OsStr::from_bytes(&name)), &pdb::write(&parts, digest));
    Some(())
}

pub fn run(module: &Module) {
    write(module);
}
