//! The PDB and the reflection, which the backend writes itself. They wait in a temporary folder.

use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt, path::Path, process::Command};

use anyhow::{Context, Result};

use crate::{arguments::Arguments, clang::for_backend, write::Output};

pub const FLAGS: [&str; 2] = ["Fd", "Fre"];

const PDB_FOLDER: &str = "pdb";
const REFLECTION: &str = "reflection";

pub fn ask_for(clang: &mut Command, arguments: &Arguments, folder: &Path) -> Result<()> {
    if let Some(path) = arguments.path("Fd") {
        fs::create_dir(folder.join(PDB_FOLDER))?;
        clang.args(for_backend("-dx-pdb-path=", folder.join(PDB_FOLDER)));
        if pdb_folder(path).is_none() {
            clang.args(for_backend("-dx-pdb-name=", path));
        }
    }
    if arguments.has("Fre") {
        clang.args(for_backend("-dx-reflection-path=", folder.join(REFLECTION)));
    }
    Ok(())
}

/// The folder that `-Fd` names, if it names no file.
fn pdb_folder(path: &Path) -> Option<&Path> {
    match path.as_os_str().as_bytes() {
        [folder @ .., b'\\'] => Some(Path::new(OsStr::from_bytes(folder))),
        [.., b'/'] => Some(path),
        _ => path.is_dir().then_some(path),
    }
}

pub fn collect(arguments: &Arguments, folder: &Path) -> Result<Vec<Output>> {
    let mut outputs = Vec::new();
    if let Some(path) = arguments.path("Fd") {
        let pdb = folder.join(PDB_FOLDER).read_dir()?.next().context("-Fd needs a shader")??;
        let path = pdb_folder(path).map_or(path.into(), |folder| folder.join(pdb.file_name()));
        outputs.push(Output { path: Some(path), bytes: fs::read(pdb.path())? });
    }
    if let Some(path) = arguments.path("Fre") {
        let bytes = fs::read(folder.join(REFLECTION)).context("-Fre needs a shader")?;
        outputs.push(Output { path: Some(path.into()), bytes });
    }
    Ok(outputs)
}
