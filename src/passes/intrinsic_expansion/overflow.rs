//! Arithmetic that reports overflow or saturates.

use super::{
    Site,
    integer::{self, Sign},
};
use crate::{
    ir::intrinsics,
    llvm::{IntPredicate::*, Opcode, Value},
};

fn is_negative(s: &Site, x: Value) -> Value {
    s.icmp(SLT, x, x.ty().zero())
}

fn multiply(s: &Site, signed: bool, x: Value, y: Value) -> (Value, Value) {
    let (ty, width) = (x.ty(), x.ty().bits());
    if width == 32 {
        let halves = s.cx.literal_struct(&[ty, ty], false);
        let product =
            intrinsics::call(s, if signed { "dx.imul" } else { "dx.umul" }, ty, halves, &[x, y]);
        let (high, low) = (s.extract_value(product, 0), s.extract_value(product, 1));
        return (
            low,
            s.icmp(NE, high, if signed { s.ashr(low, ty.const_int(31)) } else { ty.zero() }),
        );
    }
    let product = s.mul(x, y);
    if width < 32 {
        let wide = s.ints(ty, if width <= 16 { 32 } else { 64 });
        let exact = s.mul(s.resize(x, wide, signed), s.resize(y, wide, signed));
        return match signed {
            true => (product, s.icmp(NE, exact, s.sext(product, wide))),
            false => {
                (product, s.icmp(NE, s.lshr(exact, wide.const_int(width.into())), wide.zero()))
            }
        };
    }
    // No type is wide enough, so compare one factor with the most that the other allows.
    let (mut x, mut y, mut most) = (x, y, ty.const_int(-1));
    if signed {
        most = s.add(integer::signed_max(s, ty), s.zext(is_negative(s, s.xor(x, y)), ty));
        (x, y) = (integer::abs(s, x), integer::abs(s, y));
    }
    let allowed = s.udiv(most, integer::extreme(s, "llvm.umax", x, ty.const_int(1)));
    (product, s.icmp(UGT, y, allowed))
}

/// The wrapped result, and whether it differs from the true one.
fn checked(s: &Site, opcode: Opcode, signed: bool, x: Value, y: Value) -> (Value, Value) {
    if opcode == Opcode::Mul {
        return multiply(s, signed, x, y);
    }
    if opcode == Opcode::Sub && !signed {
        let borrows = s.icmp(ULT, x, y);
        return (s.sub(x, y), borrows);
    }
    let result = s.binary(opcode, x, y);
    let overflows = match (opcode, signed) {
        (Opcode::Add, false) => s.icmp(ULT, result, x),
        (Opcode::Add, true) => is_negative(s, s.and(s.xor(x, result), s.xor(y, result))),
        (Opcode::Sub, _) => is_negative(s, s.and(s.xor(x, result), s.xor(x, y))),
        (_, false) => s.icmp(NE, s.lshr(result, y), x),
        (_, true) => s.icmp(NE, s.ashr(result, y), x),
    };
    (result, overflows)
}

/// An unsigned sum does without the op `UAddc`, which the translator in Proton gets wrong.
pub fn flagged(s: &Site, opcode: Opcode, sign: Sign, arguments: &[Value]) -> Value {
    let signed = sign == Sign::Signed;
    let (result, overflows) = checked(s, opcode, signed, arguments[0], arguments[1]);
    s.pair(result, overflows)
}

pub fn saturating(s: &Site, opcode: Opcode, sign: Sign, arguments: &[Value]) -> Value {
    let signed = sign == Sign::Signed;
    let (x, ty) = (arguments[0], arguments[0].ty());
    let (result, overflows) = checked(s, opcode, signed, x, arguments[1]);
    let limit = match (signed, opcode) {
        (true, _) => {
            s.xor(s.ashr(x, ty.const_int(i64::from(ty.bits()) - 1)), integer::signed_max(s, ty))
        }
        (false, Opcode::Sub) => ty.zero(),
        (false, _) => ty.const_int(-1),
    };
    s.select(overflows, limit, result)
}
