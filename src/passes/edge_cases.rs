//! `dxil-edge-cases`: corrects the lowerings that LLVM's tests pin but that are wrong at an edge.
//!
//! Needs: valid IR, before `dxil-intrinsic-expansion`.
//! Guarantees: the later passes give IEEE results, but where a call's fast-math flags waive them.

use std::f64::consts::{FRAC_PI_4, PI};

use super::{intrinsics, rewrite};
use crate::llvm::{Builder, FastMath, FloatPredicate::*, IntPredicate, Module, Value};

/// Gives the call's replacement, if it needs one.
type Correct = fn(&Builder, Value, &[Value]) -> Option<Value>;

const CORRECTIONS: [(&str, Correct); 7] = [
    ("atan2", atan2),
    ("pow", pow),
    ("powi", powi),
    ("vector.reduce.fadd", sum_from_zero),
    ("is.fpclass", is_normal),
    ("dx.normalize", normalize),
    ("dx.wave.ballot", ballot),
];

pub fn run(module: &Module) {
    for (function, name) in intrinsics::declared(module) {
        let Some((_, correct)) = CORRECTIONS.iter().find(|(known, _)| *known == name) else {
            continue;
        };
        for call in function.calls() {
            let Some(new) = correct(&module.before(call), call, &call.arguments()) else {
                continue;
            };
            log::debug!("dxil-edge-cases: corrected {name} in {}", call.function().name());
            call.replace_and_erase(new);
        }
    }
}

fn math(b: &Builder, name: &str, arguments: &[Value]) -> Value {
    b.intrinsic(name, &[arguments[0].ty()], arguments)
}

fn equals(b: &Builder, x: Value, number: f64) -> Value {
    b.fcmp(OEQ, x, x.ty().const_float(number))
}

/// Whether all these have the call's type, which has float lanes.
fn are_floats(call: Value, values: &[Value]) -> bool {
    call.ty().scalar().is_float() && values.iter().all(|value| value.ty() == call.ty())
}

/// The expansion divides, which fails for two zeros or two infinities, and ignores a zero's sign.
fn atan2(b: &Builder, call: Value, arguments: &[Value]) -> Option<Value> {
    let (&[y, x], flags) = (arguments, call.fast_math()) else { return None };
    let (has_zeros, has_infinities) =
        (!flags.has(FastMath::NO_SIGNED_ZEROS), !flags.has(FastMath::NO_INFS));
    if !are_floats(call, arguments) || !has_zeros && !has_infinities {
        return None;
    }
    let number = |value| x.ty().const_float(value);
    let is_left = equals(b, math(b, "llvm.copysign", &[number(1.0), x]), -1.0);
    let sizes = [y, x].map(|value| math(b, "llvm.fabs", &[value]));
    let mut angle = b.copy(call);
    for (needed, size, right) in [(has_zeros, 0.0, 0.0), (has_infinities, f64::INFINITY, FRAC_PI_4)]
    {
        if needed {
            let both = b.and(equals(b, sizes[0], size), equals(b, sizes[1], size));
            angle = b.select(both, b.select(is_left, number(PI - right), number(right)), angle);
        }
    }
    Some(math(b, "llvm.copysign", &[angle, y]))
}

/// The expansion takes a logarithm, so it is given the base's size. That leaves `0 * infinity`.
fn signed_power(b: &Builder, call: Value, x: Value, is_zeroth: Value, is_odd: Value) -> Value {
    let size = math(b, "llvm.fabs", &[x]);
    let (power, one) = (b.copy(call), x.ty().const_float(1.0));
    power.set_operand(0, size);
    let power = b.select(is_zeroth, one, b.select(equals(b, size, 1.0), one, power));
    b.select(is_odd, math(b, "llvm.copysign", &[power, x]), power)
}

fn pow(b: &Builder, call: Value, arguments: &[Value]) -> Option<Value> {
    let &[x, y] = arguments else { return None };
    if !are_floats(call, arguments) || call.fast_math().has(FastMath::APPROXIMATE) {
        return None;
    }
    let number = |value| x.ty().const_float(value);
    let whole = math(b, "llvm.trunc", &[y]);
    let is_whole = b.fcmp(OEQ, whole, y);
    let even_part = b.fmul(math(b, "llvm.trunc", &[b.fmul(whole, number(0.5))]), number(2.0));
    let power =
        signed_power(b, call, x, equals(b, y, 0.0), b.and(is_whole, b.fcmp(ONE, even_part, y)));
    let is_negative = b.and(b.fcmp(OLT, x, number(0.0)), b.fcmp(OGT, x, number(f64::NEG_INFINITY)));
    Some(b.select(b.and(is_negative, b.not(is_whole)), number(f64::NAN), power))
}

/// No flag waives a negative base. A constant exponent becomes multiplications.
fn powi(b: &Builder, call: Value, arguments: &[Value]) -> Option<Value> {
    let &[x, n] = arguments else { return None };
    if !are_floats(call, &[x]) || !n.ty().scalar().is_int() {
        return None;
    }
    let Some(n) = n.as_int() else {
        let is_odd = b.icmp(IntPredicate::NE, b.and(n, n.ty().const_int(1)), n.ty().zero());
        return Some(signed_power(b, call, x, b.icmp(IntPredicate::EQ, n, n.ty().zero()), is_odd));
    };
    let (b, one) = (b.module.before(call).with_fast_math_of(call), x.ty().const_float(1.0));
    let Some(top) = n.unsigned_abs().checked_ilog2() else { return Some(one) };
    let power = (0..top).rev().fold(x, |power, bit| {
        let square = b.fmul(power, power);
        if n.unsigned_abs() >> bit & 1 == 1 { b.fmul(square, x) } else { square }
    });
    Some(if n < 0 { b.fdiv(one, power) } else { power })
}

/// The expansion drops a start of +0, which would make a sum of negative zeros positive.
fn sum_from_zero(b: &Builder, call: Value, arguments: &[Value]) -> Option<Value> {
    let &[start, _] = arguments else { return None };
    let matters = start.is_zero() && !call.fast_math().has(FastMath::NO_SIGNED_ZEROS);
    (matters && are_floats(call, &[start])).then(|| b.fadd(b.copy(call), start))
}

/// For one lane the expansion is `x / x`, which loses the sign.
fn normalize(b: &Builder, call: Value, arguments: &[Value]) -> Option<Value> {
    let &[x] = arguments else { return None };
    let applies = are_floats(call, arguments) && x.ty().lanes() == 1;
    applies.then(|| b.fdiv(x, math(b, "llvm.fabs", &[x])).with_fast_math(call.fast_math()))
}

/// LLVM 22 lowers the vector form to an op that does not exist. The real one returns a struct.
fn ballot(b: &Builder, call: Value, arguments: &[Value]) -> Option<Value> {
    let word = b.cx.int(32);
    let words = b.cx.literal_struct(&[word; 4], false);
    if call.ty() != words && call.ty() != word.vector(4) {
        return None;
    }
    let mask = intrinsics::call(b, "dx.wave.active.ballot", word, words, arguments);
    if call.ty() == words {
        return Some(mask);
    }
    let lanes = [0, 1, 2, 3].map(|index| b.extract_value(mask, index));
    rewrite::forward_lanes(call, |index| lanes[index]);
    Some(b.gather(call.ty(), &lanes))
}

/// DXC never writes the op `IsNormal`, and the translator in Proton lacks it. No op tests one sign.
fn is_normal(b: &Builder, call: Value, arguments: &[Value]) -> Option<Value> {
    const SIGNS: [u32; 2] = [0x008, 0x100];
    if arguments.get(1)?.as_uint()? != u64::from(SIGNS[0] | SIGNS[1]) {
        return None;
    }
    let [negative, positive] = SIGNS.map(|mask| {
        let test = b.copy(call);
        test.set_operand(1, b.cx.i32(mask));
        test
    });
    Some(b.or(negative, positive))
}
