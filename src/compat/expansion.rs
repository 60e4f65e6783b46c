//! The legacy flag `-dxil-intrinsic-expansion`, with the forms that LLVM's tests pin.
//!
//! Two of them are wrong at an edge, and the tests check the value that is returned: `atan2` of
//! zeros and infinities, and a sum of negative zeros that starts at +0. The others are only slower
//! or less portable than the pass's own.
//!
//! Needs: what the pass needs.
//! Guarantees: what it does, but for those forms.

use crate::{
    llvm::{Builder, FloatPredicate, Module, Opcode, Value},
    passes::intrinsic_expansion::{
        self, Site, angle, float_class,
        operands::{Operand::*, TWO_FLOATS},
        power,
        rules::{Rule, rule},
        vector,
    },
};

const PINNED: &[Rule] = &[
    rule("atan2", TWO_FLOATS, |s, a| angle::by_quadrant(s, a[0], a[1])),
    rule("pow", TWO_FLOATS, |s, a| power::pow(s, a[0], a[1], two_logarithms)),
    rule("powi", &[Floats, Integers], |s, a| power::powi(s, a[0], a[1], two_logarithms)),
    rule("vector.reduce.fadd", &[Floats, Floats], sum_without_zero),
    rule("is.fpclass", &[Floats, Integers], class_test),
];

pub fn run(module: &Module) {
    intrinsic_expansion::run_with(module, PINNED);
}

/// The tests look for the logarithm of the base itself.
fn two_logarithms(b: &Builder, x: Value, size: Value) -> Value {
    let [of_base, of_size] = [x, size].map(|value| b.math("llvm.log2", &[value]));
    b.select(b.fcmp(FloatPredicate::OEQ, x, size), of_base, of_size)
}

fn sum_without_zero(s: &Site, arguments: &[Value]) -> Value {
    let start = Some(arguments[0]).filter(|start| start.as_float() != Some(0.0));
    vector::accumulate(s, Opcode::FAdd, start, arguments[1])
}

/// Keeps the op `IsNormal`.
fn class_test(s: &Site, arguments: &[Value]) -> Value {
    match arguments[1].as_uint().unwrap_or(0) {
        float_class::NORMAL if float_class::has_ops(s, arguments[0]) => s.call,
        mask => float_class::test(s, arguments[0], mask),
    }
}
