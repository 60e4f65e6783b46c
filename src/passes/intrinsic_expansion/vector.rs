//! Expansions that work across the lanes of a vector or matrix.

use super::{Site, float, integer};
use crate::ir::{intrinsics, rewrite};
use crate::llvm::{FastMath, FloatPredicate, IntPredicate, Opcode, Value};

fn lane(s: &Site, x: Value, index: u32) -> Value {
    if x.ty().is_vector() { s.wide().lane(x, index) } else { x }
}

pub fn nonzero(s: &Site, x: Value) -> Value {
    match x.ty().scalar().is_float() {
        true => s.fcmp(FloatPredicate::UNE, x, x.ty().zero()),
        false => s.icmp(IntPredicate::NE, x, x.ty().zero()),
    }
}

pub fn reduce(s: &Site, x: Value, combine: impl Fn(Value, Value) -> Value) -> Value {
    (1..x.ty().lanes()).fold(lane(s, x, 0), |all, index| combine(all, lane(s, x, index)))
}

/// A reduction in the order of the lanes.
pub fn accumulate(s: &Site, opcode: Opcode, start: Option<Value>, x: Value) -> Value {
    let first = lane(s, x, 0);
    let first = start.map_or(first, |start| s.binary(opcode, first, start));
    (1..x.ty().lanes()).fold(first, |all, index| s.binary(opcode, all, lane(s, x, index)))
}

/// A start of +0 counts, as it makes a sum of negative zeros positive.
pub fn sum(s: &Site, start: Value, x: Value) -> Value {
    let ignores_sign = s.call.fast_math().has(FastMath::NO_SIGNED_ZEROS);
    let changes_nothing = start == start.ty().const_float(-0.0) || start.is_zero() && ignores_sign;
    accumulate(s, Opcode::FAdd, (!changes_nothing).then_some(start), x)
}

pub fn product(s: &Site, start: Value, x: Value) -> Value {
    accumulate(s, Opcode::FMul, (start.as_float() != Some(1.0)).then_some(start), x)
}

/// A sum of products, by multiply and add. `pairs` is asked for each pair just before its use.
fn chain(s: &Site, mad: &str, pairs: impl Iterator<Item = (Value, Value)>) -> Option<Value> {
    pairs.fold(None, |sum, (x, y)| {
        Some(match sum {
            None if x.ty().is_float() => s.fmul(x, y),
            None => s.mul(x, y),
            Some(sum) if integer::is_native(x.ty()) => s.math(mad, &[x, y, sum]),
            Some(sum) => s.add(s.mul(x, y), sum),
        })
    })
}

fn dot(s: &Site, x: &[Value], y: &[Value], has_op: bool) -> Value {
    let mad = if x[0].ty().is_float() { "llvm.fmuladd" } else { "llvm.dx.imad" };
    match x.len() {
        2..=4 if has_op => s.math(&format!("llvm.dx.dot{}", x.len()), &[x, y].concat()),
        _ => chain(s, mad, x.iter().copied().zip(y.iter().copied())).unwrap_or(x[0]),
    }
}

pub fn float_dot(s: &Site, x: Value, y: Value) -> Value {
    dot(s, &s.lanes(x), &s.lanes(y), x.ty().bits() < 64)
}

pub fn integer_dot(s: &Site, mad: &str, x: Value, y: Value) -> Value {
    chain(s, mad, (0..x.ty().lanes()).map(|index| (lane(s, x, index), lane(s, y, index))))
        .unwrap_or(x)
}

pub fn cross(s: &Site, x: Value, y: Value) -> Value {
    let lanes = |vector, name| [0, 1, 2].map(|i| lane(s, vector, i).named(&format!("{name}{i}")));
    let (p, q, name) = (lanes(x, 'x'), lanes(y, 'y'), s.call.name());
    let minor =
        |(i, j): (usize, usize)| s.fsub(s.fmul(p[i], q[j]), s.fmul(p[j], q[i])).named(&name);
    s.wide().gather(x.ty(), &[(1, 2), (2, 0), (0, 1)].map(minor))
}

pub fn normalize(s: &Site, x: Value) -> Value {
    if x.ty().lanes() == 1 {
        // NaN for zero and infinity, as for a vector.
        let one = s.fdiv(x, x);
        return s.select(s.fcmp(FloatPredicate::OLT, x, x.ty().zero()), float::negate(s, one), one);
    }
    let lanes = s.lanes(x);
    let scale = s.math("llvm.dx.rsqrt", &[dot(s, &lanes, &lanes, true)]);
    s.fmul(x, s.splat(scale, x.ty()).named(".splat"))
}

fn size(argument: Value) -> usize {
    argument.as_uint().unwrap_or(0) as usize
}

/// Matrices are stored by column.
pub fn multiply(s: &Site, arguments: &[Value]) -> Value {
    let (rows, inner, columns) = (size(arguments[2]), size(arguments[3]), size(arguments[4]));
    let (x, y) = (s.wide().lanes(arguments[0]), s.wide().lanes(arguments[1]));
    let ty = x[0].ty();
    if x.len() != rows * inner || y.len() != inner * columns || y[0].ty() != ty {
        return s.cx.void().poison();
    }
    let mut result = ty.vector((rows * columns) as u32).poison();
    for index in 0..rows * columns {
        let row: Vec<Value> = x[index % rows..].iter().step_by(rows).copied().collect();
        let value =
            dot(s, &row, &y[index / rows * inner..][..inner], ty.is_float() && ty.bits() < 64);
        result = s.insert_element(result, value, s.cx.int(64).const_int(index as i64));
    }
    result
}

pub fn transpose(s: &Site, arguments: &[Value]) -> Value {
    let (x, rows, columns) = (arguments[0], size(arguments[1]) as u32, size(arguments[2]) as u32);
    let mask: Vec<u32> = (0..x.ty().lanes()).map(|i| i % columns * rows + i / columns).collect();
    s.shuffle(x, x.ty().poison(), &mask)
}

/// The op returns a struct. Given a vector, the legacy flag `-dxil-op-lower` writes no real op.
pub fn ballot(s: &Site, arguments: &[Value]) -> Value {
    let word = s.cx.int(32);
    let words = s.cx.literal_struct(&[word; 4], false);
    let mask = intrinsics::call(s, "dx.wave.active.ballot", word, words, arguments);
    if s.call.ty() != word.vector(4) {
        return mask;
    }
    let lanes = [0, 1, 2, 3].map(|index| s.extract_value(mask, index));
    rewrite::forward_lanes(s.call, |index| lanes[index]);
    s.gather(s.call.ty(), &lanes)
}
