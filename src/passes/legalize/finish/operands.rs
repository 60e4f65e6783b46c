//! Rewrites the calls to ops that the validator refuses even in code that never runs.

use crate::{
    analysis::op_calls::{self, OpCall},
    dxil::{flags::Flags, op::Op, ops, slot::Slot},
    ir::{fast_math, intrinsics},
    llvm::{Module, Value},
};

/// `refuses_precise_halves` is for a shader whose 16-bit types have minimum precision.
pub fn repair(module: &Module, calls: &[OpCall], refuses_precise_halves: bool) {
    let precise = module.context().metadata_kind(fast_math::PRECISE);
    for &(op, call) in calls {
        if refuses_precise_halves && call.operands().any(|operand| operand.ty().bits() == 16) {
            call.set_attachment(precise, None);
        }
        if op.class.parameters.first().is_some_and(|slot| slot.is_handle()) {
            define_operands(op, call);
            show_unused_load(module, op, call);
        } else {
            fold_infinity(op, call);
        }
    }
    intrinsics::erase_unused(
        module.declarations().into_iter().filter(|&f| op_calls::is_op_function(f)),
    );
}

/// An index into a buffer must be defined, and so must just the values that a store's mask names.
fn define_operands(op: &Op, call: Value) {
    let operand_of = |slot| op.class.position(slot).map(|position| position as u32 + 1);
    let mask = operand_of(Slot::Mask).and_then(|at| call.operand(at).as_uint()).unwrap_or(0);
    let first_value = operand_of(Slot::Values).unwrap_or(0);
    for (position, slot) in (1..).zip(op.class.operands()) {
        let operand = call.operand(position);
        let is_needed = match slot {
            Slot::Index | Slot::Overload => true,
            Slot::Values => mask >> (position - first_value) & 1 == 1,
            _ => continue,
        };
        if is_needed == operand.is_undef() {
            let ty = operand.ty();
            call.set_operand(position, if is_needed { ty.zero() } else { ty.undef() });
        }
    }
}

/// A load of doubles needs a device that has them, even if nothing uses it. The validator goes by
/// scalars alone, so such a load gets one to show.
fn show_unused_load(module: &Module, op: &Op, call: Value) {
    let is_load = matches!(op.class.result, Slot::Fetched | Slot::Row);
    if is_load && !call.is_used() && call.ty().member(0).is_some_and(|lane| lane.bits() != 32) {
        module.after(call).extract_value(call, 0);
    }
}

/// These ops may not be given a constant infinity.
fn fold_infinity(op: &Op, call: Value) {
    let is_refused = [&ops::LOG2, &ops::ASIN, &ops::ACOS].contains(&op)
        || op.sets.contains(Flags::USES_DERIVATIVES);
    let argument = is_refused.then(|| call.operand(1).as_float()).flatten();
    if let Some(x) = argument.filter(|x| x.is_infinite()) {
        let result = if op == &ops::LOG2 && x > 0.0 { x } else { f64::NAN };
        call.replace_and_erase(call.ty().const_float(result));
    }
}
