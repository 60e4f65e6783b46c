//! `atan2`, from the `atan` of a quotient.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::{
    Site,
    float::{self, equals},
};
use crate::llvm::{FastMath, FloatPredicate::*, IntPredicate, Value};

pub fn atan2(s: &Site, y: Value, x: Value) -> Value {
    let (flags, mut angle) = (s.call.fast_math(), by_quadrant(s, y, x));
    // Where both are zero or both infinite, the quotient is NaN. Each row has that size, the angle
    // to the right of the y axis, and the flag that waives it.
    let corners =
        [(0.0, 0.0, FastMath::NO_SIGNED_ZEROS), (f64::INFINITY, FRAC_PI_4, FastMath::NO_INFS)];
    if corners.iter().all(|&(.., waiver)| flags.has(waiver)) {
        return angle;
    }
    let (b, number) = (s.precise(), |value| x.ty().const_float(value));
    let x_bits = float::to_bits(s, x);
    let is_left = b.icmp(IntPredicate::SLT, x_bits, x_bits.ty().zero());
    let [height, width] = [y, x].map(|value| b.math("llvm.fabs", &[value]));
    for (size, right, _) in corners.into_iter().filter(|&(.., waiver)| !flags.has(waiver)) {
        let is_corner = b.and(equals(&b, height, size), equals(&b, width, size));
        angle = b.select(is_corner, b.select(is_left, number(PI - right), number(right)), angle);
    }
    float::copysign(s, angle, y)
}

/// Right but for two zeros, two infinities, and the sign of a zero.
pub fn by_quadrant(s: &Site, y: Value, x: Value) -> Value {
    let (b, number) = (s.precise(), |value| x.ty().const_float(value));
    let angle = b.math("llvm.atan", &[b.fdiv(y, x)]);
    let (turned_up, turned_down) = (b.fadd(angle, number(PI)), b.fsub(angle, number(PI)));
    let (left, on_axis) = (b.fcmp(OLT, x, number(0.0)), b.fcmp(OEQ, x, number(0.0)));
    let (above, below) = (b.fcmp(OGE, y, number(0.0)), b.fcmp(OLT, y, number(0.0)));
    let cases = [
        (left, above, turned_up),
        (left, below, turned_down),
        (on_axis, below, number(-FRAC_PI_2)),
        (on_axis, above, number(FRAC_PI_2)),
    ];
    cases.into_iter().fold(angle, |other, (p, q, value)| b.select(b.and(p, q), value, other))
}
