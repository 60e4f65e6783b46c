//! Expansions of floating-point functions.

use super::{
    Site,
    integer::{self, Sign},
};
use crate::llvm::{Builder, FastMath, FloatPredicate::*, IntPredicate, Opcode, Value};

/// Divided in single precision, because LLVM's tests pin that last bit.
pub const LOG10_2: f64 = (std::f32::consts::LN_2 / std::f32::consts::LN_10) as f64;

pub fn exp(s: &Site, x: Value, log2_of_base: f64) -> Value {
    s.math("llvm.exp2", &[s.fmul(x.ty().const_float(log2_of_base), x)])
}

pub fn log(s: &Site, x: Value, log_of_2: f64) -> Value {
    s.fmul(x.ty().const_float(log_of_2), s.math("llvm.log2", &[x]))
}

pub fn equals(b: &Builder, x: Value, number: f64) -> Value {
    b.fcmp(OEQ, x, x.ty().const_float(number))
}

/// `fneg` as DXIL has it.
pub fn negate(b: &Builder, x: Value) -> Value {
    b.fsub(x.ty().const_float(-0.0), x)
}

pub fn step(s: &Site, edge: Value, x: Value) -> Value {
    s.select(s.fcmp(OLT, x, edge), x.ty().zero(), x.ty().const_float(1.0))
}

pub fn to_bits(s: &Site, x: Value) -> Value {
    s.bitcast(x, s.ints(x.ty(), x.ty().bits()))
}

pub fn mantissa_bits(x: Value) -> u32 {
    match x.ty().bits() {
        16 => 10,
        32 => 23,
        _ => 52,
    }
}

pub fn copysign(s: &Site, magnitude: Value, sign: Value) -> Value {
    let ty = magnitude.ty();
    let rest = integer::signed_max(s, s.ints(ty, ty.bits()));
    let bits = s.or(s.and(to_bits(s, magnitude), rest), s.and(to_bits(s, sign), s.not(rest)));
    s.bitcast(bits, ty)
}

/// Rounds halves away from zero.
pub fn round(s: &Site, x: Value) -> Value {
    let just_under_half = 0.5 - 0.25 / (1u64 << mantissa_bits(x)) as f64;
    s.math("llvm.trunc", &[s.fadd(x, copysign(s, x.ty().const_float(just_under_half), x))])
}

/// Only doubles have a fused op. It holds the product of narrower floats exactly.
pub fn fma(s: &Site, arguments: &[Value]) -> Value {
    let ty = s.call.ty();
    if ty.bits() == 64 || ty != arguments[0].ty() {
        return s.call;
    }
    if s.call.fast_math().has(FastMath::APPROXIMATE) {
        return s.math("llvm.fmuladd", arguments);
    }
    let widen = |&x: &Value| s.cast(Opcode::FPExt, x, ty.with_scalar(s.cx.float(64)));
    s.cast(
        Opcode::FPTrunc,
        s.math("llvm.fma", &arguments.iter().map(widen).collect::<Vec<_>>()),
        ty,
    )
}

#[derive(Clone, Copy)]
pub enum Extreme {
    Least,
    Greatest,
}

/// What a NaN does when it meets a number.
#[derive(Clone, Copy, PartialEq)]
pub enum Nan {
    Spreads,
    Yields,
}

/// The minimum or maximum, with -0 below +0.
pub fn extreme(s: &Site, extreme: Extreme, nan: Nan, x: Value, y: Value) -> Value {
    let (name, merge) = match extreme {
        Extreme::Least => ("llvm.minnum", Opcode::Or),
        Extreme::Greatest => ("llvm.maxnum", Opcode::And),
    };
    let (flags, mut result) = (s.call.fast_math(), s.math(name, &[x, y]));
    if !flags.has(FastMath::NO_SIGNED_ZEROS) {
        let tie = s.bitcast(s.binary(merge, to_bits(s, x), to_bits(s, y)), x.ty());
        let same_size = s.icmp(
            IntPredicate::EQ,
            to_bits(s, s.math("llvm.fabs", &[x])),
            to_bits(s, s.math("llvm.fabs", &[y])),
        );
        result = s.select(same_size, tie, result);
    }
    if nan == Nan::Spreads && !flags.has(FastMath::NO_NANS) {
        result = s.select(s.fcmp(UNO, x, y), x.ty().const_float(f64::NAN), result);
    }
    result
}

/// Scales by up to three powers of two, so that only the last product rounds.
pub fn ldexp(s: &Site, x: Value, n: Value) -> Value {
    let ty = x.ty();
    if ty.bits() == 16 {
        let wide = ldexp(s, s.cast(Opcode::FPExt, x, ty.with_scalar(s.cx.float(32))), n);
        return s.cast(Opcode::FPTrunc, wide, ty);
    }
    let (b, mantissa) = (s.precise(), i64::from(mantissa_bits(x)));
    let bias = (1 << (i64::from(ty.bits()) - mantissa - 2)) - 1;
    let mut n = b.resize(n, s.ints(n.ty(), n.ty().bits().max(32)), true);
    if ty.is_vector() && !n.ty().is_vector() {
        n = b.splat(n, ty.with_scalar(n.ty()));
    }
    let (int, bits) = (n.ty(), s.ints(ty, ty.bits()));
    let scale = |x, by| {
        let exponent = b.resize(b.add(by, int.const_int(bias)), bits, false);
        b.fmul(x, b.bitcast(b.shl(exponent, bits.const_int(mantissa)), ty))
    };
    let (least, most) = (int.const_int(1 - bias), int.const_int(bias));
    let mut result = x;
    for _ in 0..2 {
        let down = b.select(
            b.icmp(IntPredicate::SLT, n, least),
            int.const_int(2 - bias + mantissa),
            int.zero(),
        );
        let by = b.select(b.icmp(IntPredicate::SGT, n, most), most, down);
        (result, n) = (scale(result, by), b.sub(n, by));
    }
    scale(
        result,
        integer::extreme(s, "llvm.smin", integer::extreme(s, "llvm.smax", n, least), most),
    )
}

/// A conversion to an integer that clamps, and takes NaN to zero.
pub fn saturating_cast(s: &Site, x: Value, sign: Sign) -> Value {
    let signed = sign == Sign::Signed;
    let to = s.call.ty();
    let limit = 2f64.powi(to.bits() as i32 - i32::from(signed));
    let (opcode, most) = if signed {
        (Opcode::FPToSI, integer::signed_max(s, to))
    } else {
        (Opcode::FPToUI, to.const_int(-1))
    };
    let (floor, least) = if signed { (-limit, s.not(most)) } else { (0.0, to.zero()) };
    let mut result = s.cast(opcode, x, to);
    result = s.select(s.fcmp(OLE, x, x.ty().const_float(floor)), least, result);
    result = s.select(s.fcmp(OGE, x, x.ty().const_float(limit)), most, result);
    s.select(s.fcmp(UNO, x, x), to.zero(), result)
}
