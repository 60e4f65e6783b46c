//! Finds a file that a shader names in another letter case, as Windows would.

use std::path::{Path, PathBuf};

/// The one existing path that differs from a missing one only in case.
pub fn in_other_case(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return None;
    }
    let mut found = PathBuf::new();
    for part in path {
        if !found.join(part).exists() {
            let wanted = part.to_str()?.to_lowercase();
            let folder = if found.as_os_str().is_empty() { Path::new(".") } else { &found };
            let names = folder.read_dir().ok()?.flatten().map(|entry| entry.file_name());
            let alike: Vec<_> =
                names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).collect();
            let [only] = &alike[..] else { return None };
            found.push(only);
        } else {
            found.push(part);
        }
    }
    Some(found)
}
