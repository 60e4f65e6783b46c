//! The table of expansions.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, PI};

use super::{
    Site, angle,
    float::{self, Extreme::*, Nan},
    float_class,
    integer::{self, End, Sign::*},
    operands::{
        Operand::{self, *},
        *,
    },
    overflow, power, vector, wide_access,
};
use crate::llvm::{Opcode, Value};

/// Gives the call's replacement, or the call itself to keep it.
pub type Expand = fn(&Site, &[Value]) -> Value;

#[derive(Clone, Copy)]
pub struct Rule {
    /// Without `llvm.` and type suffixes.
    pub intrinsic: &'static str,
    /// `None` takes any arguments.
    pub operands: Option<&'static [Operand]>,
    pub expand: Expand,
}

pub const fn rule(intrinsic: &'static str, operands: &'static [Operand], expand: Expand) -> Rule {
    Rule { intrinsic, operands: Some(operands), expand }
}

/// A hint for the optimiser, which is dropped.
const fn hint(intrinsic: &'static str) -> Rule {
    Rule { intrinsic, operands: None, expand: |s, _| s.call.ty().poison() }
}

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    rule("exp", FLOAT, |s, a| float::exp(s, a[0], LOG2_E)),
    rule("exp10", FLOAT, |s, a| float::exp(s, a[0], LOG2_10)),
    rule("log", FLOAT, |s, a| float::log(s, a[0], LN_2)),
    rule("log10", FLOAT, |s, a| float::log(s, a[0], float::LOG10_2)),
    rule("pow", TWO_FLOATS, |s, a| power::pow(s, a[0], a[1], power::log2)),
    rule("powi", &[Floats, Integers], |s, a| power::powi(s, a[0], a[1], power::log2)),
    rule("atan2", TWO_FLOATS, |s, a| angle::atan2(s, a[0], a[1])),
    rule("copysign", TWO_FLOATS, |s, a| float::copysign(s, a[0], a[1])),
    rule("ldexp", &[Floats, Integers], |s, a| float::ldexp(s, a[0], a[1])),
    rule("round", FLOAT, |s, a| float::round(s, a[0])),
    rule("fma", THREE_FLOATS, float::fma),
    rule("sincos", FLOAT, |s, a| s.pair(s.math("llvm.sin", a), s.math("llvm.cos", a))),
    rule("canonicalize", FLOAT, |s, a| s.fmul(a[0], a[0].ty().const_float(1.0))),
    rule("minimum", TWO_FLOATS, |s, a| float::extreme(s, Least, Nan::Spreads, a[0], a[1])),
    rule("maximum", TWO_FLOATS, |s, a| float::extreme(s, Greatest, Nan::Spreads, a[0], a[1])),
    rule("minimumnum", TWO_FLOATS, |s, a| float::extreme(s, Least, Nan::Yields, a[0], a[1])),
    rule("maximumnum", TWO_FLOATS, |s, a| float::extreme(s, Greatest, Nan::Yields, a[0], a[1])),
    rule("fptosi.sat", FLOAT, |s, a| float::saturating_cast(s, a[0], Signed)),
    rule("fptoui.sat", FLOAT, |s, a| float::saturating_cast(s, a[0], Unsigned)),
    rule("dx.degrees", FLOAT, |s, a| s.fmul(a[0], a[0].ty().const_float(180.0 / PI))),
    rule("dx.radians", FLOAT, |s, a| s.fmul(a[0], a[0].ty().const_float(PI / 180.0))),
    rule("dx.rcp", FLOAT, |s, a| s.fdiv(a[0].ty().const_float(1.0), a[0])),
    rule("dx.lerp", THREE_FLOATS, |s, a| s.fadd(a[0], s.fmul(a[2], s.fsub(a[1], a[0])))),
    rule("dx.step", TWO_FLOATS, |s, a| float::step(s, a[0], a[1])),
    rule("dx.sign", &[Numbers], |s, a| integer::sign(s, a[0])),
    rule("dx.nclamp", THREE_FLOATS, |s, a| s.math("llvm.minnum", &[s.math("llvm.maxnum", &a[..2]), a[2]])),
    rule("is.fpclass", &[Floats, Integers], |s, a| float_class::test(s, a[0], a[1].as_uint().unwrap_or(0))),
    rule("dx.isnan", FLOAT, |s, a| float_class::test(s, a[0], float_class::NAN)),
    rule("dx.is.finite", FLOAT, |s, a| float_class::test(s, a[0], float_class::FINITE)),
rule("dx.is.normal", FLOAT, |s, a| float_class::test(s, a[0], float_class::NORMAL)),
rule("dx.isinf", FLOAT, |s, a| float_class::test(s, a[0], float_class::INFINITE)),

    rule("abs", &[Integers, Any], |s, a| integer::abs(s, a[0])),
    rule("dx.sclamp", THREE_INTEGERS, |s, a| integer::extreme(s, "llvm.smin", integer::extreme(s, "llvm.smax", a[0], a[1]), a[2])),
    rule("dx.uclamp", THREE_INTEGERS, |s, a| integer::extreme(s, "llvm.umin", integer::extreme(s, "llvm.umax", a[0], a[1]), a[2])),
    rule("smin", TWO_INTEGERS, |s, a| s.unless_native(a[0], || integer::extreme(s, "llvm.smin", a[0], a[1]))),
    rule("smax", TWO_INTEGERS, |s, a| s.unless_native(a[0], || integer::extreme(s, "llvm.smax", a[0], a[1]))),
    rule("umin", TWO_INTEGERS, |s, a| s.unless_native(a[0], || integer::extreme(s, "llvm.umin", a[0], a[1]))),
    rule("umax", TWO_INTEGERS, |s, a| s.unless_native(a[0], || integer::extreme(s, "llvm.umax", a[0], a[1]))),
    rule("ctpop", INTEGER, |s, a| s.unless_native(a[0], || integer::count_ones(s, a[0]))),
    rule("bitreverse", INTEGER, |s, a| s.unless_native(a[0], || integer::reverse_bits(s, a[0]))),
    rule("ctlz", &[Integers, Any], |s, a| integer::count_zeros(s, a[0], End::High)),
    rule("cttz", &[Integers, Any], |s, a| integer::count_zeros(s, a[0], End::Low)),
    rule("bswap", INTEGER, |s, a| integer::swap_bytes(s, a[0])),
    rule("fshl", THREE_INTEGERS, |s, a| integer::funnel_shift(s, a, End::High)),
    rule("fshr", THREE_INTEGERS, |s, a| integer::funnel_shift(s, a, End::Low)),
    rule("scmp", TWO_INTEGERS, |s, a| integer::three_way(s, a[0], a[1], Signed)),
    rule("ucmp", TWO_INTEGERS, |s, a| integer::three_way(s, a[0], a[1], Unsigned)),
    rule("dx.udiv", TWO_INTEGERS, |s, a| integer::divide(s, Opcode::UDiv, a[0], a[1])),
    rule("dx.sdiv", TWO_INTEGERS, |s, a| integer::divide(s, Opcode::SDiv, a[0], a[1])),
    rule("dx.urem", TWO_INTEGERS, |s, a| integer::divide(s, Opcode::URem, a[0], a[1])),
    rule("dx.srem", TWO_INTEGERS, |s, a| integer::divide(s, Opcode::SRem, a[0], a[1])),
    rule("uadd.sat", TWO_INTEGERS, |s, a| overflow::saturating(s, Opcode::Add, Unsigned, a)),
    rule("sadd.sat", TWO_INTEGERS, |s, a| overflow::saturating(s, Opcode::Add, Signed, a)),
    rule("usub.sat", TWO_INTEGERS, |s, a| overflow::saturating(s, Opcode::Sub, Unsigned, a)),
    rule("ssub.sat", TWO_INTEGERS, |s, a| overflow::saturating(s, Opcode::Sub, Signed, a)),
    rule("ushl.sat", TWO_INTEGERS, |s, a| overflow::saturating(s, Opcode::Shl, Unsigned, a)),
    rule("sshl.sat", TWO_INTEGERS, |s, a| overflow::saturating(s, Opcode::Shl, Signed, a)),
    rule("uadd.with.overflow", TWO_INTEGERS, |s, a| overflow::flagged(s, Opcode::Add, Unsigned, a)),
    rule("sadd.with.overflow", TWO_INTEGERS, |s, a| overflow::flagged(s, Opcode::Add, Signed, a)),
    rule("usub.with.overflow", TWO_INTEGERS, |s, a| overflow::flagged(s, Opcode::Sub, Unsigned, a)),
    rule("ssub.with.overflow", TWO_INTEGERS, |s, a| overflow::flagged(s, Opcode::Sub, Signed, a)),
    rule("umul.with.overflow", TWO_INTEGERS, |s, a| overflow::flagged(s, Opcode::Mul, Unsigned, a)),
    rule("smul.with.overflow", TWO_INTEGERS, |s, a| overflow::flagged(s, Opcode::Mul, Signed, a)),

    rule("dx.any", &[Numbers], |s, a| vector::reduce(s, vector::nonzero(s, a[0]), |x, y| s.or(x, y))),
    rule("dx.all", &[Numbers], |s, a| vector::reduce(s, vector::nonzero(s, a[0]), |x, y| s.and(x, y))),
    rule("dx.fdot", TWO_FLOATS, |s, a| vector::float_dot(s, a[0], a[1])),
    rule("dx.sdot", TWO_INTEGERS, |s, a| vector::integer_dot(s, "llvm.dx.imad", a[0], a[1])),
    rule("dx.udot", TWO_INTEGERS, |s, a| vector::integer_dot(s, "llvm.dx.umad", a[0], a[1])),
    rule("dx.cross", &[Vector3, LikeFirst], |s, a| vector::cross(s, a[0], a[1])),
    rule("dx.normalize", FLOAT, |s, a| vector::normalize(s, a[0])),
    rule("matrix.multiply", &[Numbers, Any, Any, Any, Any], vector::multiply),
    rule("matrix.transpose", &[Numbers, Any, Any], vector::transpose),
    rule("vector.reduce.add", INTEGER, |s, a| vector::reduce(s, a[0], |x, y| s.add(x, y))),
    rule("vector.reduce.mul", INTEGER, |s, a| vector::reduce(s, a[0], |x, y| s.mul(x, y))),
    rule("vector.reduce.and", INTEGER, |s, a| vector::reduce(s, a[0], |x, y| s.and(x, y))),
    rule("vector.reduce.or", INTEGER, |s, a| vector::reduce(s, a[0], |x, y| s.or(x, y))),
    rule("vector.reduce.xor", INTEGER, |s, a| vector::reduce(s, a[0], |x, y| s.xor(x, y))),
    rule("vector.reduce.smin", INTEGER, |s, a| vector::reduce(s, a[0], |x, y| integer::extreme(s, "llvm.smin", x, y))),
    rule("vector.reduce.smax", INTEGER, |s, a| vector::reduce(s, a[0], |x, y| integer::extreme(s, "llvm.smax", x, y))),
    rule("vector.reduce.umin", INTEGER, |s, a| vector::reduce(s, a[0], |x, y| integer::extreme(s, "llvm.umin", x, y))),
    rule("vector.reduce.umax", INTEGER, |s, a| vector::reduce(s, a[0], |x, y| integer::extreme(s, "llvm.umax", x, y))),
    rule("vector.reduce.fadd", &[Floats, Floats], |s, a| vector::sum(s, a[0], a[1])),
    rule("vector.reduce.fmul", &[Floats, Floats], |s, a| vector::product(s, a[0], a[1])),
    rule("vector.reduce.fmin", FLOAT, |s, a| vector::reduce(s, a[0], |x, y| s.math("llvm.minnum", &[x, y]))),
    rule("vector.reduce.fmax", FLOAT, |s, a| vector::reduce(s, a[0], |x, y| s.math("llvm.maxnum", &[x, y]))),
    rule("vector.reduce.fminimum", FLOAT, |s, a| vector::reduce(s, a[0], |x, y| float::extreme(s, Least, Nan::Spreads, x, y))),
    rule("vector.reduce.fmaximum", FLOAT, |s, a| vector::reduce(s, a[0], |x, y| float::extreme(s, Greatest, Nan::Spreads, x, y))),

    rule("dx.resource.load.typedbuffer", &[Any; 2], wide_access::load),
    rule("dx.resource.load.rawbuffer", &[Any; 3], wide_access::load),
    rule("dx.resource.store.typedbuffer", &[Any; 3], wide_access::store),
    rule("dx.resource.store.rawbuffer", &[Any; 4], wide_access::store),
    rule("dx.wave.ballot", &[Any], vector::ballot),

    rule("expect", TWO_INTEGERS, |_, a| a[0]),
    rule("expect.with.probability", &[Integers, LikeFirst, Any], |_, a| a[0]),
    rule("is.constant", &[Any], |s, _| s.cx.bool(false)),
    hint("dx.optimizer.paths.meet"),
    hint("dx.optimizer.resource.changed"),
    hint("assume"),
    hint("donothing"),
    hint("sideeffect"),
    hint("fake.use"),
    hint("invariant.start"),
    hint("invariant.end"),
    hint("experimental.noalias.scope.decl"),
];
