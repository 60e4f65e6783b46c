//! Lowers the intrinsics that touch no resource.

use super::{Lowering, Problem, Result, exactly, mismatch, replace, unsupported};
use crate::{
    dxil::{
        op::{Op, Slot, Stages},
        ops,
        shader_model::Stage,
    },
    ir::rewrite,
    llvm::{Opcode, Type, Value},
};

/// Where the op's overload shows: in its first such argument, or else in the result.
fn overload(op: &Op, arguments: &[Value], result: Type) -> Option<Type> {
    let position = op.class.parameters.iter().position(|&slot| slot == Slot::Overload);
    let argument = position.and_then(|position| arguments.get(position));
    (!op.overloads.is_empty()).then(|| argument.map_or(result, |argument| argument.ty()))
}

pub fn lower(cx: &mut Lowering, call: Value, op: &Op, constants: &[u8], splits: bool) -> Result {
    let mut arguments = call.arguments();
    let slots = op.class.parameters.iter().skip(op.class.parameters.len() - constants.len());
    for (&constant, slot) in constants.iter().zip(slots) {
        let bits = if let Slot::Is(scalar) = slot { scalar.bits() } else { 32 };
        arguments.push(cx.b.cx.int(bits).const_int(constant.into()));
    }
    let model = cx.emitter.model;
    let needs_group = op.code == ops::BARRIER.code && constants[0] & ops::BARRIER_GROUP_BITS != 0;
    if needs_group && model.stage != Stage::Library && !Stages::Groups.contains(model) {
        return Err(Problem::Stage { op: op.name, model, allowed: Stages::Groups });
    }
    apply(cx, call, op, &arguments, splits)
}

fn apply(cx: &mut Lowering, call: Value, op: &Op, arguments: &[Value], splits: bool) -> Result {
    if splits && arguments.first().is_some_and(|first| first.ty().is_vector()) {
        return split(cx, call, op, arguments);
    }
    let new = cx.emit(op, overload(op, arguments, call.ty()), arguments)?;
    if op.code == ops::COUNT_BITS.code && call.ty() != new.ty() && call.ty().is_int() {
        // The count is an `i32`, so a cast to that is no longer needed.
        for user in call.users() {
            let is_cast =
                matches!(user.opcode(), Some(Opcode::ZExt | Opcode::SExt | Opcode::Trunc));
            if is_cast && user.ty() == new.ty() {
                user.replace_and_erase(new);
            }
        }
        if call.is_used() {
            call.replace_uses(cx.b.resize(new, call.ty(), false));
        }
        call.erase();
        return Ok(());
    }
    replace(cx.module, call, new)
}

/// Lowers a call on vectors to an op for each lane.
fn split(cx: &mut Lowering, call: Value, op: &Op, arguments: &[Value]) -> Result {
    let count = arguments[0].ty().lanes();
    if let Some(odd) = arguments.iter().find(|a| a.ty().is_vector() && a.ty().lanes() != count) {
        return Err(mismatch(odd.ty(), format!("{count} lanes")));
    }
    // A lane that is still its vector here is extracted next to its op, as the scalarizer would.
    let inputs: Vec<_> =
        arguments.iter().map(|&a| rewrite::lanes_of(a, |vector, _| vector)).collect();
    let mut results = Vec::new();
    for lane in 0..count as usize {
        let input = |lanes: &Vec<Value>| match lanes[lane.min(lanes.len() - 1)] {
            vector if vector.ty().is_vector() => {
                cx.b.wide().lane(vector, lane as u32).named(&format!("{}.i{lane}", vector.name()))
            }
            scalar => scalar,
        };
        let scalars: Vec<Value> = inputs.iter().map(input).collect();
        results.push(cx.emit(op, overload(op, &scalars, call.ty().scalar()), &scalars)?);
    }
    let result = results[0].ty();
    let widened: Vec<Type> = result.fields().iter().map(|field| field.vector(count)).collect();
    if result.is_aggregate() && call.ty().fields() == widened {
        rewrite::replace_struct(cx.module, call, |extract, field| {
            cx.b.move_before(extract);
            let lanes: Vec<Value> =
                results.iter().map(|&lane| cx.b.extract_value(lane, field)).collect();
            rewrite::replace_with_lanes(&cx.b, extract, &lanes);
            Ok(())
        })?;
    } else if call.ty().is_vector() && (call.ty().scalar(), call.ty().lanes()) == (result, count) {
        rewrite::replace_with_lanes(&cx.b, call, &results);
    } else {
        return Err(mismatch(call.ty(), format!("{count} lanes of {result}")));
    }
    arguments.iter().copied().for_each(rewrite::erase_unused_inserts);
    Ok(())
}

pub fn float_class(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [value, mask] = exactly(arguments)?;
    let op = mask.as_uint().and_then(ops::float_class_test);
    let op = op.ok_or_else(|| unsupported(call, ": run dxil-intrinsic-expansion first"))?;
    apply(cx, call, op, &[value], true)
}

/// Before shader model 6.6 a store stands in for the marker: `undef` if the validator allows it.
pub fn lifetime(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    if cx.emitter.model.minor >= 6 {
        return Ok(());
    }
    if let Some(&variable) = arguments.last().filter(|pointer| pointer.is(Opcode::Alloca)) {
        let allows_undef =
            crate::analysis::target::validator(cx.module).is_ok_and(|version| version >= (1, 6));
        let ty = variable.allocated_type();
        cx.b.store(if allows_undef { ty.undef() } else { ty.zero() }, variable);
    }
    call.erase();
    Ok(())
}
