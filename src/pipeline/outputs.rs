//! Puts a finished shader's parts into its container, and into the files that flags ask for.

use std::{
    fs::{self, Permissions},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::Path,
};

use super::Compilation;
use crate::{
    container::{self, file},
    emit::{bitcode, reflection},
    flags,
    llvm::{Module, Place},
};

/// The permissions of a new file, before the user's mask.
const NEW_FILE_MODE: u32 = 0o666;

/// Leaves no part of a file behind.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a link must not be replaced.
    if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(NEW_FILE_MODE));
    let mut file = builder.tempfile_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// Writes a file that goes with the container, unless there has been an error.
pub fn write_beside(module: &Module, path: &Path, bytes: &[u8]) {
    if !module.has_errors()
        && let Err(why) = write_whole(path, bytes)
    {
        module.error(Place::Module, format!("cannot write {}: {}", path.display(), why.kind()));
    }
}

pub(super) fn container(compilation: Compilation) -> Option<Vec<u8>> {
    let Compilation { module, shader, reflection, runtime_data, .. } = compilation;
    let shader = shader?;
    let bitcode = bitcode::write(module);
    let mut parts = vec![container::program(file::PROGRAM, &shader, &bitcode)];

    let keeps_reflection = reflection.is_some() && !flags::STRIP_REFLECTION.is_set();
    let reflection_path = flags::REFLECTION_PATH.path();
    let reflection = (keeps_reflection || reflection_path.is_some()).then(|| {
        let bitcode = reflection::bitcode(module, &shader, &reflection.unwrap_or_default());
        container::program(file::REFLECTION, &shader, &bitcode)
    });
    if let Some(path) = reflection_path {
        write_beside(module, &path, &file::write_bare(reflection.iter().chain(&runtime_data)));
    }

    parts.extend(reflection.filter(|_| keeps_reflection));
    parts.extend(container::descriptions(&shader, &bitcode));
    parts.extend(runtime_data);
    Some(file::write(&parts, shader.is_loadable))
}
