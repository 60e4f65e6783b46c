//! The one module whose hash covers its sources though no flag asks for that.
//!
//! LLVM 22's backend says so of every module with debug information, and its test pins that under a
//! triple that starts `dxil-unknown-`. No front end writes such a triple.

use crate::{
    analysis::target,
    flags,
    llvm::{HOST_VERSION, Module},
};

/// For a module that has debug information.
pub fn covers_sources(module: &Module) -> bool {
    flags::HASH_SOURCES.is_set() || HOST_VERSION < 23 && target::has_bare_triple(module)
}
