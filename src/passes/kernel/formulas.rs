//! The C library's functions that LLVM has no intrinsic for.

use crate::llvm::{Builder, FloatPredicate, Value};

/// Below this size, five terms of a series are nearer than a device's logarithm or power.
const SMALL: f64 = 1.0 / 16.0;

pub fn positive_difference(b: &Builder, x: Value, y: Value) -> Value {
    b.select(b.fcmp(FloatPredicate::OLE, x, y), x.ty().zero(), b.fsub(x, y))
}

/// Scales by the longer side, so that the squares do not overflow.
pub fn hypotenuse(b: &Builder, x: Value, y: Value) -> Value {
    let [x, y] = [x, y].map(|side| b.math("llvm.fabs", &[side]));
    let (one, infinity) = (x.ty().const_float(1.0), x.ty().const_float(f64::INFINITY));
    let is_x_longer = b.fcmp(FloatPredicate::OGT, x, y);
    let (long, short) = (b.select(is_x_longer, x, y), b.select(is_x_longer, y, x));
    let ratio =
        b.select(b.fcmp(FloatPredicate::OEQ, short, x.ty().zero()), short, b.fdiv(short, long));
    let length = b.fmul(long, b.math("llvm.sqrt", &[b.fadd(one, b.fmul(ratio, ratio))]));
    let [x_is_infinite, y_is_infinite] =
        [x, y].map(|side| b.fcmp(FloatPredicate::OEQ, side, infinity));
    b.select(b.or(x_is_infinite, y_is_infinite), infinity, length)
}

pub fn cube_root(b: &Builder, x: Value) -> Value {
    let logarithm = b.math("llvm.log2", &[b.math("llvm.fabs", &[x])]);
    let size = b.math("llvm.exp2", &[b.fdiv(logarithm, x.ty().const_float(3.0))]);
    b.math("llvm.copysign", &[size, x])
}

/// `x * (1 + x * (terms[0] + x * ...))` where `x` is small, and `otherwise` elsewhere.
fn series_if_small(b: &Builder, x: Value, terms: [f64; 4], otherwise: Value) -> Value {
    let number = |value| x.ty().const_float(value);
    let step = |sum, &term| b.fadd(number(term), b.fmul(x, sum));
    let sum = [1.0, terms[0], terms[1], terms[2]].iter().rfold(number(terms[3]), step);
    let is_small = b.fcmp(FloatPredicate::OLT, b.math("llvm.fabs", &[x]), number(SMALL));
    b.select(is_small, b.fmul(x, sum), otherwise)
}

pub fn exp_minus_one(b: &Builder, x: Value) -> Value {
    let plain = b.fsub(b.math("llvm.exp", &[x]), x.ty().const_float(1.0));
    series_if_small(b, x, [1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0], plain)
}

pub fn log_of_one_plus(b: &Builder, x: Value) -> Value {
    let plain = b.math("llvm.log", &[b.fadd(x, x.ty().const_float(1.0))]);
    series_if_small(b, x, [-1.0 / 2.0, 1.0 / 3.0, -1.0 / 4.0, 1.0 / 5.0], plain)
}

pub fn inverse_sinh(b: &Builder, x: Value) -> Value {
    let size = b.math("llvm.fabs", &[x]);
    let logarithm =
        b.math("llvm.log", &[b.fadd(size, hypotenuse(b, size, x.ty().const_float(1.0)))]);
    series_if_small(
        b,
        x,
        [0.0, -1.0 / 6.0, 0.0, 3.0 / 40.0],
        b.math("llvm.copysign", &[logarithm, x]),
    )
}

pub fn inverse_cosh(b: &Builder, x: Value) -> Value {
    let one = x.ty().const_float(1.0);
    let [below, above] = [b.fsub(x, one), b.fadd(x, one)].map(|it| b.math("llvm.sqrt", &[it]));
    log_of_one_plus(b, b.fadd(b.fsub(x, one), b.fmul(below, above)))
}

pub fn inverse_tanh(b: &Builder, x: Value) -> Value {
    let negated = b.fsub(x.ty().const_float(-0.0), x);
    b.fmul(b.fsub(log_of_one_plus(b, x), log_of_one_plus(b, negated)), x.ty().const_float(0.5))
}
