//! Fast-math flags, of which DXIL has only "all" and "none".

use crate::llvm::{FastMath, Value};

/// The attachment that forbids a driver to refactor a call.
pub const PRECISE: &str = "dx.precise";

/// In DXIL any one flag frees a driver to do all that `fast` allows, so an instruction with only
/// some of them is precise.
pub fn is_fast(instruction: Value) -> bool {
    use FastMath as F;
    let flags = instruction.fast_math();
    let all = [F::REASSOC, F::NO_NANS, F::NO_INFS, F::NO_SIGNED_ZEROS, F::RECIPROCAL];
    all.into_iter().all(|flag| flags.has(flag))
}
