//! The files that go beside a container, such as its PDB.

use std::{
    fs::{self, Permissions},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::Path,
};

use crate::llvm::{Module, Place};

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

/// Does nothing once there has been an error.
pub fn write(module: &Module, path: &Path, bytes: &[u8]) {
    if !module.has_errors()
        && let Err(why) = write_whole(path, bytes)
    {
        module.error(Place::Module, format!("cannot write {}: {}", path.display(), why.kind()));
    }
}
