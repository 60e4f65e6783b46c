//! Fast-math flags, of which DXIL has only "all" and "none".

use crate::llvm::{AttributeSite, FastMath, FloatPredicate, Function, Opcode, Value};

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

/// Marks a function whose fast-math flags lack [`FINITE`] only until it has been optimised.
const WITHHELD: &str = "dxil-withheld-fast-math";

/// With these flags, LLVM makes poison of every NaN and infinity, which shaders do compute with.
const FINITE: u32 = FastMath::NO_NANS.0 | FastMath::NO_INFS.0;

/// What `fast` is in a function whose flags are [withheld](withhold).
pub const WHILE_OPTIMISING: FastMath = FastMath(FastMath::ALL.0 & !FINITE);

/// Takes [`FINITE`] from a function's instructions, until [`restore`].
pub fn withhold(function: Function) {
    let mark = function.ty().context().string_attribute(WITHHELD, "");
    function.add_attribute(AttributeSite::Function, mark);
    for instruction in function.instructions() {
        let flags = instruction.fast_math().0;
        if flags & FINITE != 0 {
            instruction.without_fast_math().with_fast_math(FastMath(flags & !FINITE));
        }
    }
}

pub fn is_withheld(function: Function) -> bool {
    function.string_attribute(WITHHELD).is_some()
}

/// The optimiser turns `a >= b` into "not `a < b` or unordered". A driver that may assume no NaNs
/// would drop the second half, and give the other answer for one.
fn asks_about_nans(instruction: Value) -> bool {
    use FloatPredicate::*;
    instruction.is(Opcode::FCmp)
        && matches!(instruction.float_predicate(), UGT | UGE | ULT | ULE | UEQ | ONE | UNO | ORD)
}

/// Gives the flags back, so that drivers may still refactor what DXC lets them.
pub fn restore(function: Function) {
    if is_withheld(function) {
        let was_fast = |it: &Value| it.fast_math().has(FastMath::REASSOC) && !asks_about_nans(*it);
        for instruction in function.instructions().filter(was_fast) {
            instruction.with_fast_math(FastMath(FINITE));
        }
    }
}
