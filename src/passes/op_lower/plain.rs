//! Lowers a call whose arguments are its op's operands, whole or lane by lane.

use super::{Lowering, Result, mismatch, results};
use crate::{
    analysis::records,
    dxil::{
        op::{Op, Overloads},
        ops,
        slot::Slot,
    },
    ir::rewrite,
    llvm::{Opcode, Type, Value},
};

/// The operands that a spelling's constants stand for: the op's last ones.
pub fn constants(cx: &Lowering, op: &Op, constants: &[u8]) -> impl Iterator<Item = Value> {
    let slots = &op.class.parameters[op.class.parameters.len() - constants.len()..];
    let context = cx.b.cx;
    slots.iter().zip(constants).map(move |(slot, &constant)| {
        context.int(slot.scalar().map_or(32, |scalar| scalar.bits())).const_int(constant.into())
    })
}

/// The type that a call shows for the overload: in an operand, or else in its result.
fn overload(
    cx: &Lowering,
    op: &Op,
    call: Value,
    operands: &[Value],
    result: Type,
) -> Result<Option<Type>> {
    Ok(match op.overloads {
        Overloads::None => None,
        Overloads::Structs => {
            let named = records::struct_of(cx.module, call);
            Some(named.ok_or_else(|| mismatch("a pointer of unknown type", "one to a struct"))?)
        }
        _ => match op.class.operands().zip(operands).find(|(slot, _)| slot.is_overloaded()) {
            Some((_, operand)) => Some(operand.ty()),
            None if result.is_aggregate() => result.member(0).or(Some(result)),
            None => Some(result),
        },
    })
}

/// Whether a call on vectors is one call for each lane.
fn is_lanewise(op: &Op) -> bool {
    let takes_whole_vector =
        op == &ops::WAVE_MATCH || matches!(op.overloads, Overloads::Vectors(_));
    !takes_whole_vector && !op.class.parameters.iter().any(|slot| slot.is_handle())
}

/// `splits` allows vectors that the op does not take.
pub fn lower(
    cx: &mut Lowering,
    call: Value,
    op: &Op,
    operands: &mut [Value],
    splits: bool,
) -> Result {
    let has_vectors = || operands.iter().chain([&call]).any(|value| value.ty().is_vector());
    let is_column = || op.class.parameters.contains(&Slot::Column);
    let starts_with_vector = operands.first().is_some_and(|first| first.ty().is_vector());
    if splits && (starts_with_vector && is_lanewise(op) || is_column() && has_vectors()) {
        return split(cx, call, op, operands);
    }
    if op == &ops::DIMENSIONS {
        check_dimensions(cx, call, operands)?;
    }
    let new = cx.apply(op, overload(cx, op, call, operands, call.ty())?, operands)?;
    cx.mark_if_precise(op, call, new);
    if op == &ops::COUNT_BITS && call.ty() != new.ty() && call.ty().scalar().is_int() {
        results::replace_count(cx, call, new);
        return Ok(());
    }
    results::replace(cx.module, call, new)
}

fn check_dimensions(cx: &Lowering, call: Value, operands: &[Value]) -> Result {
    let Some(&handle) = operands.first() else { return Ok(()) };
    let resource = cx.handle(handle)?.resource;
    for user in call.users() {
        match user.is(Opcode::ExtractValue) {
            true if !user.is_used() => user.erase(),
            true => resource.check_dimension(user.indices()[0])?,
            false => (0..4).try_for_each(|field| resource.check_dimension(field))?,
        }
    }
    Ok(())
}

/// Lowers a call on vectors to an op for each lane. The lanes of a signature element are columns.
fn split(cx: &mut Lowering, call: Value, op: &Op, operands: &[Value]) -> Result {
    let mut vectors =
        operands.iter().chain([&call]).map(|value| value.ty()).filter(|ty| ty.is_vector());
    let count = vectors.next().map_or(1, Type::lanes);
    if let Some(odd) = vectors.find(|ty| ty.lanes() != count) {
        return Err(mismatch(odd, format!("{count} lanes")));
    }
    // A lane that is still its vector here is extracted next to its op, as the scalarizer would.
    let inputs: Vec<_> =
        operands.iter().map(|&operand| rewrite::lanes_of(operand, |vector, _| vector)).collect();
    let mut results = Vec::new();
    for lane in 0..count {
        let input = |lanes: &Vec<Value>| match *lanes.get(lane as usize).unwrap_or(&lanes[0]) {
            vector if vector.ty().is_vector() => {
                cx.b.wide().lane(vector, lane).named(&format!("{}.i{lane}", vector.name()))
            }
            scalar => scalar,
        };
        let mut scalars: Vec<Value> = inputs.iter().map(input).collect();
        let column = op.class.position(Slot::Column).and_then(|at| scalars.get_mut(at));
        if let Some(column) = column.filter(|column| column.ty().is_int()) {
            *column = cx.b.add(*column, column.ty().const_int(lane.into()));
        }
        let overload = overload(cx, op, call, &scalars, call.ty().scalar())?;
        let new = cx.apply(op, overload, &mut scalars)?;
        cx.mark_if_precise(op, call, new);
        results.push(new);
    }
    gather(cx, call, &results)?;
    operands.iter().copied().for_each(rewrite::erase_unused_inserts);
    Ok(())
}

/// Replaces and erases a call on vectors, given the result for each lane.
fn gather(cx: &Lowering, call: Value, results: &[Value]) -> Result {
    let (result, count) = (results[0].ty(), results.len() as u32);
    let widened: Vec<Type> = result.fields().iter().map(|field| field.vector(count)).collect();
    if result.is_void() && call.ty().is_void() {
        call.erase();
    } else if result.is_aggregate() && call.ty().fields() == widened {
        return rewrite::replace_struct(cx.module, call, |extract, field| {
            cx.b.move_before(extract);
            let lanes: Vec<Value> =
                results.iter().map(|&lane| cx.b.extract_value(lane, field)).collect();
            rewrite::replace_with_lanes(&cx.b, extract, &lanes);
            Ok(())
        });
    } else if call.ty().is_vector() && (call.ty().scalar(), call.ty().lanes()) == (result, count) {
        rewrite::replace_with_lanes(&cx.b, call, results);
    } else {
        return Err(mismatch(call.ty(), format!("{count} lanes of {result}")));
    }
    Ok(())
}
