//! The one `!dx.valver` that is not taken at its word.
//!
//! LLVM's backend writes PSV0 in the format of validator 1.8 whatever the module says. Its tests
//! pin that format for modules that say 1.7, under a triple that starts `dxil-unknown-`. Validator
//! 1.7 refuses such a part, so those modules become containers for 1.8, with a warning.

use crate::{analysis::target, emit::metadata::validator::DEFAULT, llvm::Module};

const PINNED: u32 = 7;

/// The minor number of the validator to write for, if the module names one.
pub fn wanted(module: &Module) -> Option<u32> {
    let named = target::named_validator(module)?;
    Some(if named == PINNED && target::has_bare_triple(module) { DEFAULT } else { named })
}
