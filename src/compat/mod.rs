//! What only LLVM's tests need: passes that the pipeline never runs, and pinned forms.

pub mod embed;
pub mod forward_handles;
pub mod globals;
pub mod prepare;
pub mod root_signature_printer;
