//! What only LLVM's tests need: passes that the pipeline never runs, and pinned forms.

pub mod byte_interface;
pub mod carry;
pub mod embed;
pub mod expansion;
pub mod flags_printer;
pub mod forward_handles;
pub mod globals;
pub mod idle_modules;
pub mod intrinsic_flags;
pub mod legalize;
pub mod mem_intrinsics;
pub mod op_lower;
pub mod prepare;
pub mod pretty_printer;
pub mod resource_access;
pub mod root_signature_printer;
pub mod symbol_types;
pub mod translate_metadata;
pub mod unknown_intrinsics;
pub mod validation;
pub mod validator;
