//! `dxil-edge-cases`: corrects the lowerings that LLVM's tests pin but that are wrong at an edge.
//!
//! Needs: valid IR, before `dxil-intrinsic-expansion`.
//! Guarantees: the later passes give IEEE results, but where a call's fast-math flags waive them.

use std::f64::consts::{FRAC_PI_4, PI};

use rustc_hash::FxHashMap;

use crate::{
    ir::{intrinsics, rewrite},
    llvm::{Builder, FastMath, FloatPredicate::*, Function, IntPredicate, Module, Value},
};

/// Gives the call's replacement, if it needs one.
type Correct<'a> = &'a mut dyn FnMut(&Builder, Value, &[Value]) -> Option<Value>;

pub fn run(module: &Module) {
    let mut exponents = Exponents::default();
    for (function, name) in intrinsics::declared(module) {
        let correct: Correct = match name.as_str() {
            "atan2" => &mut atan2,
            "pow" => &mut |b, call, arguments| pow(b, call, arguments, &mut exponents),
            "powi" => &mut powi,
            "vector.reduce.fadd" => &mut sum_from_zero,
            "is.fpclass" => &mut is_normal,
            "dx.normalize" => &mut normalize,
            "dx.wave.ballot" => &mut ballot,
            _ => continue,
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
    let is_left = equals(b, b.math("llvm.copysign", &[number(1.0), x]), -1.0);
    let sizes = [y, x].map(|value| b.math("llvm.fabs", &[value]));
    let mut angle = b.copy(call);
    for (needed, size, right) in [(has_zeros, 0.0, 0.0), (has_infinities, f64::INFINITY, FRAC_PI_4)]
    {
        if needed {
            let both = b.and(equals(b, sizes[0], size), equals(b, sizes[1], size));
            angle = b.select(both, b.select(is_left, number(PI - right), number(right)), angle);
        }
    }
    Some(b.math("llvm.copysign", &[angle, y]))
}

/// What a power needs to know of its exponent.
#[derive(Clone, Copy)]
struct Exponent {
    is_zero: Value,
    /// A base up to this has a real power: +infinity for a whole exponent, and else -infinity.
    greatest_base: Value,
    /// A base whose bits are above this has a negative power. Only an odd exponent has any such.
    greatest_bits: Value,
}

/// Powers with one exponent share what is known of it.
type Exponents = FxHashMap<(Function, Value), Exponent>;

impl Exponent {
    fn new(b: &Builder, base: Value, is_zero: Value, is_whole: Value, is_odd: Value) -> Exponent {
        let (ty, bits) = (base.ty(), base.ty().with_scalar(b.cx.int(base.ty().bits())));
        let [high, low] = [f64::INFINITY, f64::NEG_INFINITY].map(|limit| ty.const_float(limit));
        let last_positive = bits.const_int(i64::MAX >> (64 - ty.bits()));
        let greatest_bits = b.select(is_odd, last_positive, bits.const_int(-1));
        Exponent { is_zero, greatest_base: b.select(is_whole, high, low), greatest_bits }
    }

    fn of_float(b: &Builder, y: Value) -> Exponent {
        let scaled = |x, by| b.fmul(x, y.ty().const_float(by));
        let is_whole = b.fcmp(OEQ, b.math("llvm.trunc", &[y]), y);
        let even_part = scaled(b.math("llvm.trunc", &[scaled(y, 0.5)]), 2.0);
        Exponent::new(b, y, equals(b, y, 0.0), is_whole, b.and(is_whole, b.fcmp(ONE, even_part, y)))
    }

    /// The expansion takes a logarithm, which is NaN for a negative base and leaves `0 * infinity`.
    fn raise(self, b: &Builder, call: Value, x: Value) -> Value {
        let base = b.select(b.fcmp(OLE, x, self.greatest_base), b.math("llvm.fabs", &[x]), x);
        let (power, one) = (b.copy(call), x.ty().const_float(1.0));
        power.set_operand(0, base);
        let power = b.select(self.is_zero, one, b.select(equals(b, base, 1.0), one, power));
        let bits = b.bitcast(x, self.greatest_bits.ty());
        let negated = b.fsub(x.ty().const_float(-0.0), power);
        b.select(b.icmp(IntPredicate::UGT, bits, self.greatest_bits), negated, power)
    }
}

fn pow(b: &Builder, call: Value, arguments: &[Value], known: &mut Exponents) -> Option<Value> {
    let (&[x, y], function) = (arguments, call.function()) else { return None };
    if !are_floats(call, arguments) || call.fast_math().has(FastMath::APPROXIMATE) {
        return None;
    }
    let exponent = known
        .entry((function, y))
        .or_insert_with(|| Exponent::of_float(&b.module.after_definition(y, function), y));
    Some(exponent.raise(b, call, x))
}

/// No flag waives a negative base. A constant exponent becomes multiplications.
fn powi(b: &Builder, call: Value, arguments: &[Value]) -> Option<Value> {
    let &[x, n] = arguments else { return None };
    if !are_floats(call, &[x]) || !n.ty().scalar().is_int() {
        return None;
    }
    let Some(n) = n.as_int() else {
        let is_odd = b.icmp(IntPredicate::NE, b.and(n, n.ty().const_int(1)), n.ty().zero());
        let is_zero = b.icmp(IntPredicate::EQ, n, n.ty().zero());
        return Some(Exponent::new(b, x, is_zero, b.cx.bool(true), is_odd).raise(b, call, x));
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
    applies.then(|| b.fdiv(x, b.math("llvm.fabs", &[x])).with_fast_math(call.fast_math()))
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
