//! Checks. They report errors and change nothing.

pub mod bindings;
pub mod features;
pub mod globals;
pub mod library;
pub mod limits;
pub mod ops;
pub mod resources;
pub mod stages;
pub mod structure;
