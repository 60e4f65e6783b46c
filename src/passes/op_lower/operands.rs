//! Brings operands to the form that DXC writes: `undef` where a resource has no use for one, and
//! nowhere else. Any value refines an undefined one.

use super::{Problem, Result};
use crate::{
    dxil::{
        op::Op,
        ops,
        resource::{Class, Contents, Description, Kind},
        shader_model::Stage,
        slot::Slot,
    },
    llvm::Value,
};

const ROW_BYTES: u64 = 16;

/// How many of a slot's operands mean something for a resource.
pub fn lanes_in_use(slot: Slot, resource: Description) -> usize {
    let Description { class, kind, .. } = resource;
    let count = match slot {
        Slot::Place if kind == Kind::StructuredBuffer => 2,
        Slot::Place | Slot::Coordinates => kind.coordinates(),
        Slot::Direction | Slot::GradientX | Slot::GradientY => kind.axes(),
        Slot::Offsets(_) if class == Class::Uav => 0,
        Slot::Offsets(_) => kind.offsets(),
        _ => return slot.width(),
    };
    slot.width().min(count as usize)
}

fn define(operand: &mut Value) {
    if operand.is_undef() {
        *operand = operand.ty().zero();
    }
}

fn keep_first(count: usize, operands: &mut [Value]) {
    let (used, spare) = operands.split_at_mut(count);
    used.iter_mut().for_each(define);
    spare.iter_mut().for_each(|operand| *operand = operand.ty().undef());
}

/// Whether an op takes a level or a sample for this resource.
fn has_level(op: &Op, Description { class, kind, .. }: Description) -> bool {
    match op == &ops::DIMENSIONS {
        true => kind.is_texture() && !kind.is_multisampled(),
        false => class != Class::Uav || kind.is_multisampled(),
    }
}

fn settle_element_offset(offset: &mut Value, kind: Kind) -> Result {
    match (kind, offset.is_undef()) {
        (Kind::StructuredBuffer, true) => return Err(Problem::StructuredOffset),
        (Kind::StructuredBuffer, false) => {}
        (Kind::RawBuffer, false) => return Err(Problem::RawOffset),
        _ => *offset = offset.ty().undef(),
    }
    Ok(())
}

fn settle_access(op: &Op, slot: Slot, operands: &mut [Value], resource: Description) -> Result {
    match (slot, resource.contents) {
        (Slot::ElementOffset, _) => settle_element_offset(&mut operands[0], resource.kind)?,
        (Slot::Place, _) if resource.kind.is_raw() => {
            settle_element_offset(&mut operands[1], resource.kind)?;
            keep_first(lanes_in_use(slot, resource), operands);
        }
        (Slot::Level, _) => keep_first(has_level(op, resource).into(), operands),
        // The validator refuses a constant row past the end, which unrolling leaves in dead code.
        (Slot::Index, Contents::Constants { size }) => {
            let unit = if op == &ops::CBUFFER_LOAD { ROW_BYTES } else { 1 };
            if operands[0].as_uint().is_some_and(|index| index * unit >= size.into()) {
                operands[0] = operands[0].ty().zero();
            }
        }
        // `dxil-finish` defines these, once it knows each lane.
        (Slot::Index | Slot::Values, _) => {}
        (Slot::Clamp, _) if operands[0].is_undef() => operands[0] = operands[0].ty().undef(),
        _ => keep_first(lanes_in_use(slot, resource), operands),
    }
    Ok(())
}

/// `resource` is that of the op's first handle. The operands have the types that the op takes.
pub fn settle(
    op: &Op,
    mut operands: &mut [Value],
    resource: Option<Description>,
    stage: Stage,
) -> Result {
    for &slot in op.class.parameters {
        let (own, rest) = operands.split_at_mut(slot.width());
        match (slot, resource) {
            (Slot::Vertex, _) => {
                keep_first((!matches!(stage, Stage::Vertex | Stage::Pixel)).into(), own);
            }
            (Slot::ElementRow, _) => define(&mut own[0]),
            (_, Some(resource)) if !slot.is_handle() => settle_access(op, slot, own, resource)?,
            _ => {}
        }
        operands = rest;
    }
    Ok(())
}
