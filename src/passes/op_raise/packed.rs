//! Raises a call to an intrinsic that has vectors where its op has runs of operands.

use super::{Raising, Result, calls::Call, declarations::Intrinsic};
use crate::{
    dxil::{
        op::Spelling,
        ops,
        resource::{Contents, Description},
        slot::Slot,
    },
    llvm::{Builder, Type, Value},
    passes::op_lower,
};

const MOST_LANES: u32 = 4;
/// The field after the four values of a load.
const STATUS_FIELD: u32 = MOST_LANES;

fn resource(call: &Call) -> Option<Description> {
    call.resources.first().map(|resource| resource.description)
}

/// The spellings to try. Before shader model 6.2, the ops of typed buffers serve raw ones too.
pub fn spellings(cx: &Raising, call: &Call) -> &'static [Spelling] {
    let is_raw = resource(call).is_some_and(|resource| resource.kind.is_raw());
    let has_minimum_precision =
        !cx.has_native_16_bits && call.overload.is_some_and(|ty| ty.bits() == 16);
    match call.op {
        // Only the op's own intrinsic gives 16 bits a word of their own.
        op if is_raw && has_minimum_precision && op.own_intrinsic().is_some() => &[],
        op if is_raw && op == &ops::BUFFER_LOAD => ops::RAW_LOAD.spellings,
        op if is_raw && op == &ops::BUFFER_STORE => ops::RAW_STORE.spellings,
        op => op.spellings,
    }
}

/// How many values a store writes, if they are the first ones.
fn stored_lanes(call: &Call) -> Option<u32> {
    let mask = call.in_slot(Slot::Mask).first()?.as_uint()?;
    let lanes = (1..=MOST_LANES).find(|lanes| mask == (1 << lanes) - 1)?;
    let Some(Contents::Typed { lanes: own, .. }) = resource(call).map(|it| it.contents) else {
        return Some(lanes);
    };
    // Lowering fills a typed store up with copies of the first value.
    let values = call.in_slot(Slot::Values);
    let is_filled = values.iter().skip(own as usize).all(|&it| it == values[0] || it.is_undef());
    (lanes == MOST_LANES).then_some(if is_filled { own } else { lanes })
}

/// How many values a load gives: those of an element, and at least those that are used.
fn loaded_lanes(call: &Call) -> Result<u32> {
    let used = call.extracts()?.into_iter().map(|(_, field)| field + 1).max().unwrap_or(1);
    let has = |slot| call.op.class.parameters.contains(&slot);
    let whole = match resource(call).map(|resource| resource.contents) {
        _ if has(ops::GATHER_OFFSETS) => MOST_LANES,
        _ if has(Slot::Reference) => 1,
        Some(Contents::Typed { lanes, .. }) => lanes,
        _ => 1,
    };
    Ok(whole.max(used))
}

/// Whether lowering gives a slot these operands, or ones as good, when an intrinsic lacks it.
fn has_default(call: &Call, slot: Slot) -> bool {
    let operands = call.in_slot(slot);
    match slot {
        Slot::Mask => call.op.class.result == Slot::Fetched || stored_lanes(call).is_some(),
        Slot::Alignment => {
            operands[0].as_uint() >= call.overload.map(|ty| u64::from(ty.bits() / 8))
        }
        // An index and an offset stand for a place in a buffer.
        Slot::Place => resource(call).is_some_and(|resource| !resource.kind.is_texture()),
        _ => operands.iter().all(|operand| operand.is_undef()),
    }
}

/// Whether an intrinsic with arguments for these slots can say all that the call does.
pub fn fits(cx: &Raising, call: &Call, slots: &[Slot]) -> Result<bool> {
    let mut handles = slots.iter().filter(|slot| slot.is_handle()).zip(&call.resources);
    let mut left_out =
        call.op.class.parameters.iter().filter(|slot| !slot.is_handle() && !slots.contains(slot));
    let reads_status = call.op.class.result == Slot::Fetched && loaded_lanes(call)? > STATUS_FIELD;
    Ok(!reads_status
        && handles.all(|(&slot, resource)| resource.check(slot, cx.minor).is_ok())
        && left_out.all(|&slot| has_default(call, slot)))
}

fn shaped(lane: Type, lanes: u32) -> Type {
    if lanes == 1 { lane } else { lane.vector(lanes) }
}

fn defined(value: Value) -> Value {
    if value.is_undef() { value.ty().zero() } else { value }
}

fn gather(b: &Builder, lanes: &[Value]) -> Value {
    let lanes: Vec<Value> = lanes.iter().copied().map(defined).collect();
    b.gather(shaped(lanes[0].ty(), lanes.len() as u32), &lanes)
}

/// The argument for a slot that is no handle's.
fn argument(b: &Builder, call: &Call, slot: Slot) -> Value {
    let (operands, place) = (call.in_slot(slot), call.in_slot(Slot::Place));
    match (slot, resource(call)) {
        (Slot::Unused, _) => b.cx.i32(0),
        (Slot::Index, _) if operands.is_empty() => place[0],
        (Slot::ElementOffset, _) if operands.is_empty() => place[1],
        (Slot::Values, _) => {
            gather(b, &operands[..stored_lanes(call).unwrap_or(MOST_LANES) as usize])
        }
        (Slot::Level, _) => defined(operands[0]),
        // An intrinsic has offsets even where they can only be zero.
        (Slot::Offsets(count), Some(resource)) => {
            gather(b, &operands[..count.min(resource.kind.axes() as usize)])
        }
        (_, Some(resource)) if slot.width() > 1 => {
            gather(b, &operands[..op_lower::lanes_in_use(slot, resource)])
        }
        _ => operands[0],
    }
}

pub fn intrinsic<'a>(
    b: &Builder,
    call: &Call,
    name: &'a str,
    slots: &[Slot],
) -> Result<Intrinsic<'a>> {
    let mut handles = call.resources.iter().map(|resource| resource.handle);
    let to_argument = |&slot: &Slot| {
        slot.is_handle()
            .then(|| handles.next())
            .flatten()
            .unwrap_or_else(|| argument(b, call, slot))
    };
    let arguments: Vec<Value> = slots.iter().map(to_argument).collect();
    let Some(lane) = call.overload.filter(|_| call.op.class.result == Slot::Fetched) else {
        let stored =
            slots.iter().position(|&slot| slot == Slot::Values).map(|at| arguments[at].ty());
        return Ok(Intrinsic {
            name,
            result: call.old.ty(),
            arguments,
            overload: stored.or(call.overload),
        });
    };
    let data = shaped(lane, loaded_lanes(call)?);
    // The loads of buffers have a status bit.
    let is_buffer = slots.contains(&Slot::Index);
    let result = if is_buffer { b.cx.literal_struct(&[data, b.cx.int(1)], false) } else { data };
    Ok(Intrinsic { name, result, arguments, overload: Some(data) })
}

/// Gives the users of the op the result of its intrinsic.
pub fn replace_result(b: &Builder, call: &Call, new: Value) -> Result {
    if call.op.class.result != Slot::Fetched {
        if !new.ty().is_void() {
            call.old.replace_uses(new);
        }
        return Ok(());
    }
    let data = if new.ty().is_aggregate() { b.extract_value(new, 0) } else { new };
    for (extract, field) in call.extracts()? {
        b.move_before(extract);
        let lane =
            if data.ty().is_vector() { b.lane(data, field).take_name(extract) } else { data };
        extract.replace_and_erase(lane);
    }
    Ok(())
}
