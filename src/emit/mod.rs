//! Writes a finished module down: as metadata, as a listing and as bitcode.

pub mod bitcode;
pub mod debug;
pub mod files;
pub mod library;
pub mod listing;
pub mod metadata;
pub mod reflection;
