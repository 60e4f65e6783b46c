//! `pow` and `powi`, as `exp2(log2(x) * y)`. That alone is NaN for a negative base, and where the
//! product is zero times infinity.

use rustc_hash::FxHashMap;

use super::{
    Site,
    float::{self, equals},
};
use crate::llvm::{Builder, FastMath, FloatPredicate::*, IntPredicate, Opcode, Type, Value};

/// Gives the logarithm of `size`, which is `x` or its absolute value.
pub type Logarithm = fn(b: &Builder, x: Value, size: Value) -> Value;

pub fn log2(b: &Builder, _: Value, size: Value) -> Value {
    b.math("llvm.log2", &[size])
}

/// What a power needs to know of its exponent.
#[derive(Clone, Copy)]
pub struct Exponent {
    is_zero: Value,
    /// A base up to this has a real power: +infinity for a whole exponent, and else -infinity.
    greatest_base: Value,
    /// A base whose bits are above this has a negative power. Only an odd exponent has any such.
    greatest_bits: Value,
}

/// The powers in a function that have one exponent share what is known of it.
pub type Exponents = FxHashMap<Value, Exponent>;

impl Exponent {
    fn new(b: &Builder, ty: Type, is_zero: Value, is_whole: Value, is_odd: Value) -> Exponent {
        let bits = ty.with_scalar(b.cx.int(ty.bits()));
        let [high, low] = [f64::INFINITY, f64::NEG_INFINITY].map(|limit| ty.const_float(limit));
        let last_positive = bits.const_int(i64::MAX >> (64 - ty.bits()));
        let greatest_bits = b.select(is_odd, last_positive, bits.const_int(-1));
        Exponent { is_zero, greatest_base: b.select(is_whole, high, low), greatest_bits }
    }

    fn of_float(b: &Builder, y: Value) -> Exponent {
        let scaled = |x, by| b.fmul(x, y.ty().const_float(by));
        let is_whole = b.fcmp(OEQ, b.math("llvm.trunc", &[y]), y);
        let even_part = scaled(b.math("llvm.trunc", &[scaled(y, 0.5)]), 2.0);
        Exponent::new(
            b,
            y.ty(),
            equals(b, y, 0.0),
            is_whole,
            b.and(is_whole, b.fcmp(ONE, even_part, y)),
        )
    }

    fn raise(self, b: &Builder, x: Value, y: Value, logarithm: Logarithm) -> Value {
        let size = b.select(b.fcmp(OLE, x, self.greatest_base), b.math("llvm.fabs", &[x]), x);
        let power = b.math("llvm.exp2", &[b.fmul(logarithm(b, x, size), y)]);
        let one = x.ty().const_float(1.0);
        let power = b.select(self.is_zero, one, b.select(equals(b, size, 1.0), one, power));
        let bits = b.bitcast(x, self.greatest_bits.ty());
        let is_negative = b.icmp(IntPredicate::UGT, bits, self.greatest_bits);
        b.select(is_negative, float::negate(b, power), power)
    }
}

pub fn pow(s: &Site, x: Value, y: Value, logarithm: Logarithm) -> Value {
    let b = s.precise();
    if s.call.fast_math().has(FastMath::APPROXIMATE) {
        return b.math("llvm.exp2", &[b.fmul(b.math("llvm.log2", &[x]), y)]);
    }
    let examine = || Exponent::of_float(&s.module.after_definition(y, s.call.function()), y);
    let exponent = *s.exponents.borrow_mut().entry(y).or_insert_with(examine);
    exponent.raise(&b, x, y, logarithm)
}

/// No flag waives a negative base.
pub fn powi(s: &Site, x: Value, n: Value, logarithm: Logarithm) -> Value {
    if let Some(constant) = n.as_int() {
        return by_squaring(s, x, constant);
    }
    let b = s.precise();
    let mut y = b.cast(Opcode::SIToFP, n, n.ty().with_scalar(x.ty().scalar()));
    if y.ty() != x.ty() {
        y = b.splat(y, x.ty());
    }
    let is_odd = b.icmp(IntPredicate::NE, b.and(n, n.ty().const_int(1)), n.ty().zero());
    let is_zero = b.icmp(IntPredicate::EQ, n, n.ty().zero());
    Exponent::new(&b, y.ty(), is_zero, b.cx.bool(true), is_odd).raise(&b, x, y, logarithm)
}

fn by_squaring(s: &Site, x: Value, n: i64) -> Value {
    let one = x.ty().const_float(1.0);
    let Some(top_bit) = n.unsigned_abs().checked_ilog2() else { return one };
    let power = (0..top_bit).rev().fold(x, |power, bit| {
        let square = s.fmul(power, power);
        if n.unsigned_abs() & (1 << bit) != 0 { s.fmul(square, x) } else { square }
    });
    if n < 0 { s.fdiv(one, power) } else { power }
}
