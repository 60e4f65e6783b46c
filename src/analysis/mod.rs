//! What a module says of itself. Each fact is read in one place.

pub mod debug;
pub mod effects;
pub mod entry;
pub mod group_shared;
pub mod handle_type;
pub mod handles;
pub mod lanes;
pub mod library;
pub mod op_calls;
pub mod records;
pub mod reflection;
pub mod resources;
pub mod root_signature;
pub mod shader;
pub mod shader_flags;
pub mod signatures;
pub mod target;
