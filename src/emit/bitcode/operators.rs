//! The codes and flags of arithmetic and casts.

use super::codes::{binary, cast};
use crate::{
    ir::fast_math,
    llvm::{Opcode, Value},
};

const NO_UNSIGNED_WRAP: u64 = 1 << 0;
const NO_SIGNED_WRAP: u64 = 1 << 1;
/// All five of LLVM 3.7's fast-math flags.
const FAST: u64 = 0b11111;

pub fn binary_code(opcode: Opcode) -> Option<u64> {
    use Opcode::*;
    Some(match opcode {
        Add | FAdd => binary::ADD,
        Sub | FSub => binary::SUBTRACT,
        Mul | FMul => binary::MULTIPLY,
        UDiv => binary::UNSIGNED_DIVIDE,
        SDiv | FDiv => binary::DIVIDE,
        URem => binary::UNSIGNED_REMAINDER,
        SRem | FRem => binary::REMAINDER,
        Shl => binary::SHIFT_LEFT,
        LShr => binary::UNSIGNED_SHIFT_RIGHT,
        AShr => binary::SHIFT_RIGHT,
        And => binary::AND,
        Or => binary::OR,
        Xor => binary::XOR,
        _ => return None,
    })
}

pub fn cast_code(opcode: Opcode) -> Option<u64> {
    use Opcode::*;
    Some(match opcode {
        Trunc => cast::TRUNCATE,
        ZExt => cast::ZERO_EXTEND,
        SExt => cast::SIGN_EXTEND,
        FPToUI => cast::FLOAT_TO_UNSIGNED,
        FPToSI => cast::FLOAT_TO_SIGNED,
        UIToFP => cast::UNSIGNED_TO_FLOAT,
        SIToFP => cast::SIGNED_TO_FLOAT,
        FPTrunc => cast::FLOAT_TRUNCATE,
        FPExt => cast::FLOAT_EXTEND,
        BitCast => cast::BITS,
        _ => return None,
    })
}

/// `nuw` and `nsw`, or `fast`. In DXIL any one fast-math flag frees a driver to do all that `fast`
/// allows, so an instruction with only some of them is written precise.
pub fn flags(instruction: Value) -> Option<u64> {
    if fast_math::is_fast(instruction) {
        return Some(FAST);
    }
    match instruction.no_wrap() {
        (true, true) => Some(NO_UNSIGNED_WRAP | NO_SIGNED_WRAP),
        (true, false) => Some(NO_UNSIGNED_WRAP),
        (false, true) => Some(NO_SIGNED_WRAP),
        (false, false) => None,
    }
}
