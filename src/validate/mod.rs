//! Checks. They report errors and change nothing.

pub mod bindings;
pub mod container_rules;
pub mod limits;
pub mod stages;
pub mod structure;
