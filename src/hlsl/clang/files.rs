//! Finds a file that a shader names in another letter case, as Windows would.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

/// The entry of a folder with this name, or else those that differ from it only in case.
fn entries(folder: &Path, name: &OsStr) -> Vec<PathBuf> {
    if folder.join(name).exists() {
        return vec![folder.join(name)];
    }
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let listed = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let alike = listed.map(|entry| entry.file_name()).filter(|other| lower(other) == lower(name));
    alike.map(|other| folder.join(other)).collect()
}

/// The paths that differ from a missing one only in case.
pub fn in_other_case(path: &Path) -> Vec<PathBuf> {
    if path.exists() {
        return Vec::new();
    }
    path.iter().fold(vec![PathBuf::new()], |folders, name| {
        folders.iter().flat_map(|folder| entries(folder, name)).collect()
    })
}
