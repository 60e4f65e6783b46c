//! Lowers a call that has one argument for each slot of its op, with vectors for the wide slots.

use super::{Lowering, Problem, Result, mismatch, operands::lanes_in_use, plain, results};
use crate::{
    dxil::{op::Op, ops, resource::Description, slot::Slot},
    ir::{op_functions, rewrite},
    llvm::{Type, Value},
};

/// The arguments of a call, by their slots.
struct Arguments<'a> {
    slots: &'a [Slot],
    values: &'a [Value],
}

impl Arguments<'_> {
    fn get(&self, wanted: Slot) -> Option<Value> {
        self.slots.iter().position(|&slot| slot == wanted).map(|at| self.values[at])
    }

    fn handles(&self) -> impl Iterator<Item = (Slot, Value)> {
        let pairs = self.slots.iter().copied().zip(self.values.iter().copied());
        pairs.filter(|(slot, _)| slot.is_handle())
    }
}

/// The op that does this one's work for a resource in a shader model.
fn fitting(op: &'static Op, resource: Description, minor: u32) -> &'static Op {
    if op == &ops::RAW_LOAD && minor < op.since {
        &ops::BUFFER_LOAD
    } else if op == &ops::RAW_STORE && minor < op.since {
        &ops::BUFFER_STORE
    } else if op == &ops::TEXTURE_STORE && resource.kind.is_multisampled() {
        &ops::TEXTURE_STORE_SAMPLE
    } else {
        op
    }
}

/// The operands that a vector of coordinates, offsets or gradients gives its slot.
pub fn lanes(cx: &Lowering, slot: Slot, value: Value, resource: Description) -> Result<Vec<Value>> {
    let (used, lane) = (lanes_in_use(slot, resource), value.ty().scalar());
    if matches!(slot, Slot::Offsets(_)) && value.is_zero() {
        return Ok(vec![lane.zero(); slot.width()]);
    }
    // Offsets where there can be none get an error of their own.
    if value.ty().lanes() as usize != used && used > 0 {
        return Err(mismatch(value.ty(), format!("{used} coordinates")));
    }
    let mut lanes = rewrite::lanes_of(value, |vector, lane| cx.b.wide().lane(vector, lane));
    lanes.resize(slot.width(), lane.undef());
    Ok(lanes)
}

/// The place of an atomic that is given as an index, or a texel's coordinates, and an offset.
fn place(cx: &Lowering, index: Value, offset: Value, resource: Description) -> Result<Vec<Value>> {
    if index.ty().is_vector() {
        return lanes(cx, Slot::Place, index, resource);
    }
    if lanes_in_use(Slot::Place, resource) == Slot::Place.width() {
        return Err(mismatch(index.ty(), "3 coordinates"));
    }
    Ok(vec![index, offset, index.ty().undef()])
}

/// The four values of a store. A typed store writes all four, none of them undefined.
fn values(cx: &Lowering, data: Value, resource: Description) -> Result<Vec<Value>> {
    if data.ty().lanes() as usize > Slot::Values.width() {
        return Err(Problem::StoreTooWide(data.ty()));
    }
    let mut lanes = rewrite::lanes_of(data, |vector, lane| cx.b.lane(vector, lane));
    let filler = if resource.kind.is_typed() { lanes[0] } else { data.ty().scalar().undef() };
    lanes.resize(Slot::Values.width(), filler);
    Ok(lanes)
}

/// The operands of an op that moves a value of type `moved` to or from a resource.
fn operands(
    cx: &Lowering,
    op: &Op,
    given: &Arguments,
    resource: Description,
    moved: Type,
) -> Result<Vec<Value>> {
    let (mut operands, mut handles) = (Vec::with_capacity(20), given.handles());
    for &slot in op.class.parameters {
        match (slot, given.get(slot)) {
            _ if slot.is_handle() => operands.extend(handles.next().map(|(_, handle)| handle)),
            (Slot::Values, Some(data)) => operands.extend(values(cx, data, resource)?),
            (_, Some(vector)) if slot.width() > 1 => {
                operands.extend(lanes(cx, slot, vector, resource)?);
            }
            (_, Some(value)) => operands.push(value),
            (Slot::Place, None) => {
                if let Some((index, offset)) =
                    given.get(Slot::Index).zip(given.get(Slot::ElementOffset))
                {
                    operands.extend(place(cx, index, offset, resource)?);
                }
            }
            (Slot::Mask, None) => {
                let count = if resource.kind.is_typed() { 4 } else { moved.lanes() };
                operands.push(cx.b.cx.i8((1 << count) - 1));
            }
            (Slot::Alignment, None) => operands.push(cx.b.cx.i32(moved.bits() / 8)),
            (_, None) => operands.push(op_functions::slot_type(slot, moved).undef()),
        }
    }
    Ok(operands)
}

pub fn lower(
    cx: &mut Lowering,
    call: Value,
    op: &'static Op,
    slots: &[Slot],
    values: &[Value],
) -> Result {
    let given = Arguments { slots, values };
    for (slot, handle) in given.handles() {
        cx.handle(handle)?.resource.check(slot, cx.model.minor)?;
    }
    let Some((_, first)) = given.handles().next() else {
        let mut operands: Vec<Value> =
            op.class.operands().filter_map(|slot| given.get(slot)).collect();
        return plain::lower(cx, call, op, &mut operands, true);
    };
    let resource = cx.handle(first)?.resource.description;
    let (op, data) = (fitting(op, resource, cx.model.minor), given.get(Slot::Values));
    let moved = match data {
        Some(data) => data.ty(),
        None => results::loaded_type(call)?,
    };
    let mut operands = operands(cx, op, &given, resource, moved)?;
    let new = cx.apply(op, Some(moved.scalar()), &mut operands)?;
    match op.class.result {
        Slot::Fetched => results::replace_load(cx, call, new)?,
        _ => results::replace(cx.module, call, new)?,
    }
    data.into_iter().for_each(rewrite::erase_unused_inserts);
    Ok(())
}
