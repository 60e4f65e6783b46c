//! The host's command-line options, and flags that the plugin adds to them.

use std::{
    ffi::{CStr, OsStr},
    os::unix::ffi::OsStrExt,
    path::PathBuf,
};

use super::{bytes, shim::*, text};

/// A flag without a value, such as `-disable-dxil-remove-unused-resources`.
pub struct Flag {
    pub name: &'static CStr,
    pub help: &'static CStr,
}

impl Flag {
    /// Makes the host accept the flag, unless it has one of this name already.
    pub fn register(&'static self) {
        ffi!(dxil_add_flag(self.name.as_ptr(), self.help.as_ptr()));
    }

    pub fn is_set(&self) -> bool {
        ffi!(dxil_flag_is_set(self.name.as_ptr()))
    }
}

/// A flag with a value, such as `-dx-pdb-path=FILE`.
pub struct TextFlag {
    pub name: &'static CStr,
    pub help: &'static CStr,
}

impl TextFlag {
    /// Makes the host accept the flag, in place of any that it has of this name.
    pub fn register(&'static self) {
        ffi!(dxil_add_text_flag(self.name.as_ptr(), self.help.as_ptr()));
    }

    /// The value, with its bytes as they were given. `None` if it is absent or empty.
    pub fn path(&self) -> Option<PathBuf> {
        let (name, mut length) = (self.name.to_bytes(), 0);
        let value = ffi!(dxil_text_option(name.as_ptr(), name.len(), &mut length));
        (length > 0).then(|| OsStr::from_bytes(bytes(value, length)).into())
    }
}

/// The options with which `llc` runs only a part of a backend.
#[derive(Clone, Copy)]
pub enum Limit {
    StartBefore,
    StartAfter,
    StopBefore,
    StopAfter,
}

impl Limit {
    pub fn option(self) -> &'static str {
        match self {
            Limit::StartBefore => "start-before",
            Limit::StartAfter => "start-after",
            Limit::StopBefore => "stop-before",
            Limit::StopAfter => "stop-after",
        }
    }

    /// The pass that the user named.
    pub fn pass(self) -> Option<String> {
        let (name, mut length) = (self.option(), 0);
        // Each of these options holds a string.
        let value = ffi!(dxil_text_option(name.as_ptr(), name.len(), &mut length));
        (length > 0).then(|| text(value, length))
    }
}
