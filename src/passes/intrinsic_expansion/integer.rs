//! Expansions of integer functions, for any width.

use super::Site;
use crate::llvm::{FloatPredicate, IntPredicate::*, Opcode, Type, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Signed,
    Unsigned,
}

/// An end of an integer's bits.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    High,
    Low,
}

/// Whether DXIL's ops take integers of this width.
pub fn is_native(ty: Type) -> bool {
    matches!(ty.bits(), 16 | 32 | 64)
}

pub fn signed_max(s: &Site, ty: Type) -> Value {
    if ty.bits() == 1 { ty.zero() } else { s.lshr(ty.const_int(-1), ty.const_int(1)) }
}

/// The value in words of 32 bits, or as one of 64, lowest first.
fn words(s: &Site, x: Value) -> Vec<Value> {
    let ty = x.ty();
    let size = if ty.bits() == 64 { 64 } else { 32 };
    let word = |at: u32| if at == 0 { x } else { s.lshr(x, ty.const_int(at.into())) };
    (0..ty.bits())
        .step_by(size as usize)
        .map(|at| s.resize(word(at), s.ints(ty, size), false))
        .collect()
}

/// `llvm.smin`, `llvm.smax`, `llvm.umin` or `llvm.umax`.
pub fn extreme(s: &Site, name: &str, x: Value, y: Value) -> Value {
    let predicate = match name {
        _ if is_native(x.ty()) => return s.math(name, &[x, y]),
        "llvm.smin" => SLT,
        "llvm.smax" => SGT,
        "llvm.umin" => ULT,
        _ => UGT,
    };
    s.select(s.icmp(predicate, x, y), x, y)
}

pub fn abs(s: &Site, x: Value) -> Value {
    extreme(s, "llvm.smax", x, s.sub(x.ty().zero(), x))
}

/// `(y < x) - (x < y)`, in the call's type.
pub fn three_way(s: &Site, x: Value, y: Value, sign: Sign) -> Value {
    let less = |x: Value, y| match x.ty().scalar().is_float() {
        true => s.fcmp(FloatPredicate::OLT, x, y),
        false => s.icmp(if sign == Sign::Signed { SLT } else { ULT }, x, y),
    };
    let (above, below, ty) = (less(y, x), less(x, y), s.ints(x.ty(), s.call.ty().bits().max(2)));
    s.sub(s.zext(above, ty), s.zext(below, ty))
}

pub fn sign(s: &Site, x: Value) -> Value {
    three_way(s, x, x.ty().zero(), Sign::Signed)
}

pub fn count_ones(s: &Site, x: Value) -> Value {
    let counts = words(s, x).into_iter().map(|word| s.math("llvm.ctpop", &[word]));
    s.resize(counts.reduce(|sum, count| s.add(sum, count)).unwrap_or(x), x.ty(), false)
}

/// Leading or trailing zeros. The ops count from the same ends, and give -1 for zero.
pub fn count_zeros(s: &Site, x: Value, from: End) -> Value {
    let leading = from == End::High;
    let (mut words, count) = (words(s, x), s.ints(x.ty(), 32));
    let size = i64::from(words[0].ty().bits());
    let padding = if leading { size * words.len() as i64 - i64::from(x.ty().bits()) } else { 0 };
    if leading {
        words.reverse();
    }
    let mut result = count.const_int(x.ty().bits().into());
    for (index, word) in words.into_iter().enumerate().rev() {
        let mut found =
            s.math(if leading { "llvm.dx.firstbituhigh" } else { "llvm.dx.firstbitlow" }, &[word]);
        let skipped = size * index as i64 - padding;
        if skipped != 0 {
            found = s.add(found, count.const_int(skipped));
        }
        result = s.select(s.icmp(EQ, word, word.ty().zero()), result, found);
    }
    s.resize(result, x.ty(), false)
}

pub fn reverse_bits(s: &Site, x: Value) -> Value {
    let ty = x.ty();
    let parts = (1..).zip(words(s, x)).map(|(count, word)| {
        let (reversed, place) =
            (s.math("llvm.bitreverse", &[word]), i64::from(ty.bits()) - 32 * count);
        let aligned = s.lshr(reversed, word.ty().const_int((-place).max(0)));
        s.shl(s.resize(aligned, ty, false), ty.const_int(place.max(0)))
    });
    parts.reduce(|all, part| s.or(all, part)).unwrap_or(x)
}

pub fn swap_bytes(s: &Site, x: Value) -> Value {
    let (ty, last) = (x.ty(), i64::from(x.ty().bits()) - 8);
    let byte = |at| s.and(s.lshr(x, ty.const_int(at)), ty.const_int(0xff));
    let parts = (0..=last).step_by(8).map(|at| s.shl(byte(at), ty.const_int(last - at)));
    parts.reduce(|all, part| s.or(all, part)).unwrap_or(x)
}

/// The far operand moves by one and then by the rest, so that no shift reaches the width.
pub fn funnel_shift(s: &Site, arguments: &[Value], towards: End) -> Value {
    let left = towards == End::High;
    let (high, low, amount, ty) = (arguments[0], arguments[1], arguments[2], arguments[0].ty());
    let (width, one) = (i64::from(ty.bits()), ty.const_int(1));
    if width == 1 {
        return if left { high } else { low };
    }
    let last = ty.const_int(width - 1);
    let (near, far) = if ty.bits().is_power_of_two() {
        (s.and(amount, last), s.and(s.not(amount), last))
    } else {
        let near = s.urem(amount, ty.const_int(width));
        (near, s.sub(last, near))
    };
    match left {
        true => s.or(s.shl(high, near), s.lshr(s.lshr(low, one), far)),
        false => s.or(s.shl(s.shl(high, one), far), s.lshr(low, near)),
    }
}

/// A division that gives all ones for a divisor of zero, as a device does. The validator refuses
/// one by a constant zero, and LLVM would fold the least integer over -1 to poison.
pub fn divide(s: &Site, opcode: Opcode, x: Value, y: Value) -> Value {
    match (opcode, y.as_int()) {
        _ if y.is_zero() || y.is_undef() => x.ty().const_int(-1),
        (Opcode::SDiv, Some(-1)) => s.sub(x.ty().zero(), x),
        (Opcode::SRem, Some(-1)) => x.ty().zero(),
        _ => s.binary(opcode, x, y),
    }
}
