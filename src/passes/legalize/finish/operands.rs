//! Mends the operands of ops that the validator refuses even in code that never runs.

use crate::{
    analysis::op_calls,
    llvm::{Function, Value},
};

/// What calls to an op's function may need, for the validator to accept them.
pub fn repair_for(function: Function) -> Option<fn(Value)> {
    Some(match function.name().strip_prefix("dx.op.")?.split('.').next()? {
        "bufferLoad" | "rawBufferLoad" => |call| define_operands(call, None),
        "bufferStore" | "rawBufferStore" => |call| define_operands(call, Some(4)),
        "textureStore" => |call| define_operands(call, Some(5)),
        "unary" => fold_infinity,
        _ => return None,
    })
}

/// The validator refuses an undefined index into a buffer, and an undefined value that is stored.
/// The four `values` start at that operand, and their mask follows them.
fn define_operands(call: Value, values: Option<usize>) {
    let mask = values.and_then(|first| call.operands().nth(first + 4)?.as_uint()).unwrap_or(0);
    let needed = 1 << 2 | (mask & 15) << values.unwrap_or(0);
    for at in (0..call.operand_count().min(9)).filter(|at| needed >> at & 1 == 1) {
        if call.operand(at).is_undef() {
            call.set_operand(at, call.operand(at).ty().zero());
        }
    }
}

/// The validator refuses these operations on a constant infinity.
fn fold_infinity(call: Value) {
    let infinity = call.operands().nth(1).and_then(Value::as_float).filter(|x| x.is_infinite());
    if let Some(x) = infinity
        && let Some(op) = op_calls::op_of(call)
        && (matches!(op.name, "Log2" | "ASin" | "ACos") || op.name.starts_with("Deriv"))
    {
        let result = if op.name == "Log2" && x > 0.0 { x } else { f64::NAN };
        call.replace_and_erase(call.ty().const_float(result));
    }
}
