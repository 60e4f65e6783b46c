//! Writes every output whole, or none.

use std::{
    fs::{self, Permissions},
    io::{self, Write},
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Before the user's mask, as for any new file.
const FILE_MODE: u32 = 0o666;

pub struct Output {
    /// With none, it is printed.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
}

/// What is the same for all the names of one file.
fn identity(path: &Path) -> Option<(u64, u64)> {
    fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| (file.dev(), file.ino()))
}

fn check_is_no_source(path: &Path, sources: &[PathBuf]) -> Result<()> {
    let Some(file) = identity(path) else { return Ok(()) };
    let source = sources.iter().position(|source| identity(source) == Some(file));
    let kind = if source == Some(0) { "the shader" } else { "an included file" };
    ensure!(source.is_none(), "{} is both {kind} and an output", path.display());
    Ok(())
}

/// Writes beside the file, for a rename to finish. A device or a pipe is written at once.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) || path.starts_with("/dev") {
        return fs::write(path, bytes).map(|()| None);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(FILE_MODE));
    let staged = builder.tempfile_in(target.parent().unwrap_or(&target));
    // The error would name the temporary file.
    let staged = staged.map_err(|why| io::Error::from(why.kind()))?;
    staged.as_file().write_all(bytes)?;
    Ok(Some((staged, target)))
}

/// `sources` starts with the shader.
pub fn all(outputs: &[Output], sources: &[PathBuf]) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let mut staged = Vec::new();
    for Output { path, bytes } in outputs {
        let Some(path) = path else {
            io::stdout().write_all(bytes).context("cannot print")?;
            continue;
        };
        check_is_no_source(path, sources)?;
        let Some((file, target)) = stage(path, bytes).with_context(|| cannot_write(path))? else {
            continue;
        };
        let is_new = staged.iter().all(|(_, other)| *other != target);
        ensure!(is_new, "{} is named for two outputs", path.display());
        staged.push((file, target));
    }
    for (file, target) in staged {
        file.persist(&target).map_err(|why| why.error).with_context(|| cannot_write(&target))?;
    }
    Ok(())
}
