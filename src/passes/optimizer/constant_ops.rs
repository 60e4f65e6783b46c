//! Computes the DirectX intrinsics whose operands are constants, which LLVM knows nothing of.

use super::identities;
use crate::{
    ir::{division, intrinsics},
    llvm::{Module, Value},
};

fn on_floats(name: &str, x: &[f64]) -> Option<f64> {
    Some(match (name, x) {
        ("dx.dot2" | "dx.dot3" | "dx.dot4", _) => {
            let (left, right) = x.split_at(x.len() / 2);
            left.iter().zip(right).map(|(a, b)| a * b).sum()
        }
        ("dx.saturate", [x]) => {
            if *x > 0.0 {
                x.min(1.0)
            } else {
                0.0
            }
        }
        ("dx.frac", [x]) => x - x.floor(),
        ("dx.rsqrt", [x]) => x.sqrt().recip(),
        _ => return None,
    })
}

/// A word with no bit to find gives -1.
fn on_word(name: &str, word: u32) -> Option<i64> {
    let position = match name {
        "dx.firstbitlow" => word.trailing_zeros(),
        "dx.firstbituhigh" => word.leading_zeros(),
        "dx.firstbitshigh" => word.leading_zeros().max(word.leading_ones()),
        _ => return None,
    };
    Some(if position == u32::BITS { -1 } else { position.into() })
}

fn folded(module: &Module, name: &str, call: Value) -> Option<Value> {
    let (arguments, ty) = (call.arguments(), call.ty());
    if let Some(&(_, opcode)) = division::INTRINSICS.iter().find(|(known, _)| *known == name) {
        let [dividend, divisor] = arguments[..] else { return None };
        let is_defined = divisor.as_int().is_some_and(|it| it != 0 && it != -1);
        return is_defined.then(|| module.before(call).binary(opcode, dividend, divisor));
    }
    match (name, &arguments[..]) {
        ("dx.imad" | "dx.umad", &[x, y, sum]) => {
            let is_trivial = |factor: Value| matches!(factor.as_int(), Some(0 | 1));
            let b = module.before(call);
            (is_trivial(x) || is_trivial(y) || x.is_constant() && y.is_constant())
                .then(|| b.add(b.mul(x, y), sum))
        }
        (_, &[word]) if word.ty().is_int() && word.ty().bits() == u32::BITS => {
            on_word(name, word.as_uint()? as u32).map(|value| ty.const_int(value))
        }
        ("dx.isnan" | "dx.isinf" | "dx.is.finite", &[number]) => {
            let x = number.as_float()?;
            let holds = match name {
                "dx.isnan" => x.is_nan(),
                "dx.isinf" => x.is_infinite(),
                _ => x.is_finite(),
            };
            Some(ty.const_int(holds.into()))
        }
        _ => {
            let numbers: Vec<f64> =
                arguments.iter().map(|it| it.as_float()).collect::<Option<_>>()?;
            // A device may flush a denormal.
            let is_plain = |x: &f64| !(*x as f32).is_subnormal() && !x.is_nan();
            let value =
                on_floats(name, &numbers).filter(|it| numbers.iter().chain([it]).all(is_plain))?;
            Some(ty.const_float(value))
        }
    }
}

/// Returns whether anything has changed, so that more may now be constant.
pub fn fold(module: &Module) -> bool {
    let mut has_changed = false;
    for (function, name) in intrinsics::declared(module) {
        for call in function.calls().into_iter().filter(|_| name.starts_with("dx.")) {
            if let Some(value) = folded(module, &name, call) {
                call.replace_and_erase(value);
                has_changed = true;
            }
        }
    }
    // Last, because the other factor may yet turn out to be a constant infinity.
    has_changed || identities::fold(module)
}
