//! Functions that work lane by lane.

use std::f64::consts::{LN_2, LOG2_E, LOG10_2, PI};

use super::row::{
    Action::*,
    Call,
    Elements::{All, Floats, Numbers},
    Row, row,
};
use crate::{
    ir::{Builder, F32, I32, Value, word},
    types::{Number, Scalar},
};

pub const MINIMUM: [&str; 3] = ["minnum", "smin", "umin"];
pub const MAXIMUM: [&str; 3] = ["maxnum", "smax", "umax"];

pub const ROWS: &[Row] = &[
    row("T<S> abs(T<S> x)", Lanewise(absolute)).of(Numbers).folds(|x| x[0].abs()),
    row("T<S> acos(T<S> x)", Op("acos")).folds(|x| x[0].acos()),
    row("T<S> asin(T<S> x)", Op("asin")).folds(|x| x[0].asin()),
    row("T<S> atan(T<S> x)", Op("atan")).folds(|x| x[0].atan()),
    row("T<S> atan2(T<S> y, T<S> x)", Op("atan2")).folds(|x| x[0].atan2(x[1])),
    row("T<S> ceil(T<S> x)", Op("ceil")).folds(|x| x[0].ceil()),
    row("T<S> clamp(T<S> x, T<S> least, T<S> most)", Lanewise(clamp))
        .of(Numbers)
        .folds(|x| x[0].max(x[1]).min(x[2])),
    row("T<S> cos(T<S> x)", Op("cos")).folds(|x| x[0].cos()),
    row("T<S> cosh(T<S> x)", Op("cosh")).folds(|x| x[0].cosh()),
    row("T<S> degrees(T<S> x)", Lanewise(|b, _, x| scaled(b, x[0], 180.0 / PI)))
        .folds(|x| x[0].to_degrees()),
    row("T<S> exp(T<S> x)", Lanewise(exponential)).folds(|x| x[0].exp()),
    row("T<S> exp2(T<S> x)", Op("exp2")).folds(|x| x[0].exp2()),
    row("T<S> floor(T<S> x)", Op("floor")).folds(|x| x[0].floor()),
    row("double<S> fma(double<S> a, double<S> b, double<S> c)", Op("fma")),
    row("T<S> fmod(T<S> a, T<S> b)", Lanewise(modulus)),
    row("T<S> frac(T<S> x)", Op("dx.frac")).folds(|x| x[0] - x[0].floor()),
    row("float<S> frexp(float<S> x, out float<S> exponent)", Whole(split_exponent)),
    row("bool<S> isfinite(T<S> x)", Op("dx.is.finite")),
    row("bool<S> isinf(T<S> x)", Op("dx.isinf")),
    row("bool<S> isnan(T<S> x)", Op("dx.isnan")),
    row("bool<S> isnormal(T<S> x)", Op("dx.is.normal")),
    row("T<S> ldexp(T<S> x, T<S> exponent)", Lanewise(load_exponent)),
    row("T<S> lerp(T<S> a, T<S> b, T<S> s)", Lanewise(|b, _, x| lerp(b, x[0], x[1], x[2]))),
    row("T<S> log(T<S> x)", Lanewise(|b, _, x| logarithm(b, x[0], LN_2))).folds(|x| x[0].ln()),
    row("T<S> log10(T<S> x)", Lanewise(|b, _, x| logarithm(b, x[0], LOG10_2)))
        .folds(|x| x[0].log10()),
    row("T<S> log2(T<S> x)", Op("log2")).folds(|x| x[0].log2()),
    row(
        "T<S> mad(T<S> a, T<S> b, T<S> c)",
        Lanewise(|b, t, x| b.multiply_add(t, [x[0], x[1], x[2]])),
    )
    .of(Numbers),
    row("T<S> max(T<S> a, T<S> b)", Ops(MAXIMUM)).of(Numbers).folds(|x| x[0].max(x[1])),
    row("T<S> min(T<S> a, T<S> b)", Ops(MINIMUM)).of(Numbers).folds(|x| x[0].min(x[1])),
    row("T<S> modf(T<S> x, out T<S> whole)", Whole(split_fraction)),
    row("T<S> pow(T<S> x, T<S> y)", Lanewise(|b, _, x| power(b, x[0], x[1])))
        .folds(|x| x[0].powf(x[1])),
    row("T<S> radians(T<S> x)", Lanewise(|b, _, x| scaled(b, x[0], PI / 180.0)))
        .folds(|x| x[0].to_radians()),
    row("T<S> rcp(T<S> x)", Lanewise(|b, t, x| b.divide(t, x[0].ty.int(1), x[0])))
        .of(Floats)
        .folds(|x| x[0].recip()),
    row("T<S> round(T<S> x)", Op("roundeven")).folds(|x| x[0].round_ties_even()),
    row("T<S> rsqrt(T<S> x)", Op("dx.rsqrt")).folds(|x| x[0].sqrt().recip()),
    row("T<S> saturate(T<S> x)", Lanewise(|b, t, x| saturate(b, t, x[0])))
        .of(Floats)
        .folds(|x| x[0].clamp(0.0, 1.0)),
    row("int<S> sign(T<S> x)", Lanewise(sign)).of(Numbers),
    row("T<S> sin(T<S> x)", Op("sin")).folds(|x| x[0].sin()),
    row("void sincos(T<S> x, out T<S> sine, out T<S> cosine)", Whole(sine_and_cosine)),
    row("T<S> sinh(T<S> x)", Op("sinh")).folds(|x| x[0].sinh()),
    row("T<S> smoothstep(T<S> low, T<S> high, T<S> x)", Lanewise(smooth_step)),
    row("T<S> sqrt(T<S> x)", Op("sqrt")).folds(|x| x[0].sqrt()),
    row("T<S> step(T<S> edge, T<S> x)", Lanewise(step)),
    row("T<S> tan(T<S> x)", Op("tan")).folds(|x| x[0].tan()),
    row("T<S> tanh(T<S> x)", Op("tanh")).folds(|x| x[0].tanh()),
    row("T<S> trunc(T<S> x)", Op("trunc")).folds(|x| x[0].trunc()),
    row("bool all(T<S> x)", Whole(|call| reduce_truth(call, "and"))).of(All),
    row("bool any(T<S> x)", Whole(|call| reduce_truth(call, "or"))).of(All),
    row("bool<S> and(bool<S> a, bool<S> b)", Lanewise(|b, _, x| b.binary("and", x[0], x[1]))),
    row("bool<S> or(bool<S> a, bool<S> b)", Lanewise(|b, _, x| b.binary("or", x[0], x[1]))),
    row(
        "T<S> select(bool<S> test, T<S> a, T<S> b)",
        Lanewise(|b, _, x| b.select(x[0], x[1], x[2])),
    )
    .of(All),
    row("Stored select(bool test, Stored a, Stored b)", Whole(select_whole)),
];

pub fn scaled(b: &mut Builder, x: Value, factor: f64) -> Value {
    b.multiply(x, x.ty.float(factor))
}

pub fn absolute(b: &mut Builder, scalar: Scalar, x: &[Value]) -> Value {
    if scalar.is_float() {
        return b.math("fabs", x);
    }
    let negated = scalar.is_signed().then(|| b.negate(x[0]));
    negated.map_or(x[0], |negated| b.math("smax", &[x[0], negated]))
}

pub fn clamp(b: &mut Builder, scalar: Scalar, x: &[Value]) -> Value {
    let raised = b.math(scalar.choose(MAXIMUM), &x[..2]);
    b.math(scalar.choose(MINIMUM), &[raised, x[2]])
}

fn saturate(b: &mut Builder, scalar: Scalar, x: Value) -> Value {
    match x.as_number(scalar).map(Number::as_float) {
        Some(known) => x.ty.float(if known > 0.0 { known.min(1.0) } else { 0.0 }),
        None => b.math("dx.saturate", &[x]),
    }
}

fn exponential(b: &mut Builder, _: Scalar, x: &[Value]) -> Value {
    let exponent = scaled(b, x[0], LOG2_E);
    b.math("exp2", &[exponent])
}

fn logarithm(b: &mut Builder, x: Value, of_two: f64) -> Value {
    let binary = b.math("log2", &[x]);
    scaled(b, binary, of_two)
}

/// By squaring, from the exponent's highest bit.
fn whole_power(b: &mut Builder, base: Value, exponent: i32) -> Value {
    let (size, one) = (exponent.unsigned_abs(), base.ty.int(1));
    let Some(highest) = size.checked_ilog2() else { return one };
    let product = (0..highest).rev().fold(base, |so_far, bit| {
        let square = b.multiply(so_far, so_far);
        if size >> bit & 1 == 1 { b.multiply(square, base) } else { square }
    });
    if exponent < 0 { b.divide(Scalar::Float, one, product) } else { product }
}

/// A negative base gives NaN, but for the constant exponent 2, or in HLSL 2016 any whole constant.
pub fn power(b: &mut Builder, base: Value, exponent: Value) -> Value {
    let [x, y] = [base, exponent].map(|it| it.as_number(Scalar::Float).map(Number::as_float));
    match (x, y) {
        (Some(x), Some(y)) => return base.ty.float(x.powf(y)),
        (_, Some(y)) if y == 2.0 || b.multiplies_out_powers && y == f64::from(y as i32) => {
            return whole_power(b, base, y as i32);
        }
        _ => {}
    }
    let logarithm = b.math("log2", &[base]);
    let product = b.multiply(logarithm, exponent);
    b.math("exp2", &[product])
}

fn load_exponent(b: &mut Builder, _: Scalar, x: &[Value]) -> Value {
    let factor = b.math("exp2", &x[1..]);
    b.multiply(factor, x[0])
}

pub fn lerp(b: &mut Builder, from: Value, to: Value, share: Value) -> Value {
    let span = b.subtract(to, from);
    let part = b.multiply(share, span);
    b.add(from, part)
}

/// The fraction of the quotient, with its sign, times the divisor.
fn modulus(b: &mut Builder, scalar: Scalar, x: &[Value]) -> Value {
    let quotient = b.divide(scalar, x[0], x[1]);
    let size = b.math("fabs", &[quotient]);
    let fraction = b.math("dx.frac", &[size]);
    let (is_negative, negated) = (b.less(scalar, quotient, quotient.ty.int(0)), b.negate(fraction));
    let signed = b.select(is_negative, negated, fraction);
    b.multiply(signed, x[1])
}

fn sign(b: &mut Builder, scalar: Scalar, x: &[Value]) -> Value {
    let zero = x[0].ty.int(0);
    let tests = [b.less(scalar, zero, x[0]), b.less(scalar, x[0], zero)];
    let [positive, negative] = tests.map(|test| b.cast("zext", test, I32));
    b.subtract(positive, negative)
}

fn step(b: &mut Builder, scalar: Scalar, x: &[Value]) -> Value {
    let is_below = b.less(scalar, x[1], x[0]);
    b.select(is_below, x[0].ty.int(0), x[0].ty.int(1))
}

fn smooth_step(b: &mut Builder, scalar: Scalar, x: &[Value]) -> Value {
    let (distance, span) = (b.subtract(x[2], x[0]), b.subtract(x[1], x[0]));
    let share = b.divide(scalar, distance, span);
    let t = saturate(b, scalar, share);
    let (square, twice) = (b.multiply(t, t), scaled(b, t, 2.0));
    let rest = b.subtract(t.ty.int(3), twice);
    b.multiply(square, rest)
}

fn sine_and_cosine(call: &mut Call) -> Vec<Value> {
    for (output, name) in [("sine", "sin"), ("cosine", "cos")] {
        let values = call.get("x").into_iter().map(|x| call.b.math(name, &[x])).collect();
        call.give(output, values);
    }
    Vec::new()
}

fn split_fraction(call: &mut Call) -> Vec<Value> {
    let whole = call.get("x").into_iter().map(|x| call.b.math("trunc", &[x])).collect();
    call.give("whole", whole);
    call.lanewise(|b, _, x| b.subtract(x[0], x[1]))
}

/// As in DXC, the fraction has no sign.
fn split_exponent(call: &mut Call) -> Vec<Value> {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let (exponent_mask, half) = (word(f32::INFINITY.to_bits()), word(0.5_f32.to_bits()));
    let (mut fractions, mut exponents) = (Vec::new(), Vec::new());
    for x in call.get("x") {
        let b = &mut *call.b;
        let (is_nonzero, bits) = (b.is_nonzero(x), b.reinterpret(x, I32));
        let biased = b.binary("and", bits, exponent_mask);
        let unbiased = b.subtract(biased, half);
        let exponent = b.binary("ashr", unbiased, word(FRACTION_BITS));
        let exponent = b.select(is_nonzero, exponent, word(0));
        exponents.push(b.convert(exponent, Scalar::Int, Scalar::Float));
        let fraction = b.binary("and", bits, word((1 << FRACTION_BITS) - 1));
        let fraction = b.binary("or", fraction, half);
        let fraction = b.select(is_nonzero, fraction, word(0));
        fractions.push(b.reinterpret(fraction, F32));
    }
    call.give("exponent", exponents);
    fractions
}

fn reduce_truth(call: &mut Call, opcode: &str) -> Vec<Value> {
    let truths: Vec<Value> =
        call.all_lanes().into_iter().map(|lane| call.b.is_nonzero(lane)).collect();
    truths.into_iter().reduce(|a, b| call.b.binary(opcode, a, b)).into_iter().collect()
}

fn select_whole(call: &mut Call) -> Vec<Value> {
    let [test, chosen, other] = call.first();
    chosen
        .into_iter()
        .zip(other)
        .map(|(chosen, other)| call.b.select(test[0], chosen, other))
        .collect()
}
