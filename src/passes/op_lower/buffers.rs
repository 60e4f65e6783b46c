//! Lowers accesses to buffers, and the loaded and stored values that textures share with them.

use super::{Lowering, Problem, Result, exactly, handles::Handle, mismatch, replace, textures};
use crate::{
    dxil::{
        op::Op,
        ops,
        resource::{Contents, Kind},
    },
    ir::rewrite,
    llvm::{Module, Opcode, Type, Value},
};

/// The data that a load returns, alone or beside its status bit.
fn loaded_type(call: Value) -> Result<Type> {
    let ty = match call.ty().fields()[..] {
        [data, status] if status.is_int() && status.bits() == 1 => data,
        _ => call.ty(),
    };
    if ty.lanes() <= 4 { Ok(ty) } else { Err(mismatch(ty, "at most 4 elements")) }
}

/// Reads a lane that is known only at run time from a copy in an array, as DXIL has no vectors.
fn index_through_memory(module: &Module, vector: Value, lanes: &[Value], extracts: &[Value]) {
    let b = module.before(vector);
    let entry = vector.function().blocks().next().filter(|&entry| entry != vector.block());
    let ty = vector.ty().scalar().array(lanes.len() as u64);
    let array = module.before(entry.map_or(lanes[0], |entry| entry.start())).alloca(ty);
    let element = |index| b.gep(ty, array, &[b.cx.i32(0), index], true);
    for (index, &lane) in (0..).zip(lanes) {
        b.move_before(lane.next().unwrap_or(vector));
        b.store(lane, element(b.cx.i32(index)));
    }
    for &extract in extracts {
        b.move_before(extract);
        let index = b.resize(extract.operand(1), b.cx.int(32), false);
        extract.replace_and_erase(b.load(extract.ty(), element(index)));
    }
}

/// Replaces and erases a scalar or vector with the first fields of an op's result.
fn replace_data(cx: &Lowering, old: Value, fetched: Value) {
    let b = &cx.b;
    b.move_before(old);
    if !old.ty().is_vector() {
        return old.replace_and_erase(b.extract_value(fetched, 0));
    }
    let is_extract = |user: &Value| user.is(Opcode::ExtractElement);
    let needs_all =
        old.users().iter().any(|user| !is_extract(user) || !user.operand(1).is_constant());
    let mut lanes = [None; 4];
    let mut lane =
        |index: usize| *lanes[index].get_or_insert_with(|| b.extract_value(fetched, index as u32));
    let count = if needs_all { old.ty().lanes() as usize } else { 0 };
    let all: Vec<Value> = (0..count).map(&mut lane).collect();
    rewrite::forward_lanes(old, lane);
    if !needs_all {
        return old.erase();
    }
    let dynamic: Vec<Value> = old.users().into_iter().filter(is_extract).collect();
    if !dynamic.is_empty() {
        index_through_memory(cx.module, old, &all, &dynamic);
    }
    rewrite::replace_with_lanes(b, old, &all);
}

/// Lowers a load or sample to an op that returns four values and a status.
pub fn fetch(cx: &mut Lowering, call: Value, op: &Op, arguments: &[Value]) -> Result {
    let fetched = cx.emit(op, Some(loaded_type(call)?.scalar()), arguments)?.take_name(call);
    if !call.ty().is_aggregate() {
        replace_data(cx, call, fetched);
        return Ok(());
    }
    rewrite::replace_struct(cx.module, call, |extract, field| {
        if field == 0 {
            replace_data(cx, extract, fetched);
        } else {
            cx.b.move_before(extract);
            let status = cx.b.extract_value(fetched, 4);
            extract.replace_and_erase(cx.emit(&ops::CHECK_ACCESS, Some(status.ty()), &[status])?);
        }
        Ok(())
    })
}

/// Lowers a store to an op that takes the place, four values, a mask, and perhaps an alignment.
pub fn store(
    cx: &mut Lowering,
    call: Value,
    op: &Op,
    handle: Handle,
    place: &[Value],
    data: Value,
) -> Result {
    let (ty, context) = (data.ty(), cx.b.cx);
    if ty.lanes() > 4 {
        return Err(Problem::StoreTooWide(ty));
    }
    let mut lanes = rewrite::lanes_of(data, |vector, lane| cx.b.lane(vector, lane));
    // A typed store must write all four lanes, none of them undefined.
    let is_typed = handle.description.kind.is_typed();
    lanes.resize(4, if is_typed { lanes[0] } else { ty.scalar().undef() });
    let mask = if is_typed { 15 } else { (1 << ty.lanes()) - 1 };
    let mut arguments = [&[handle.writable()?.value], place, &lanes, &[context.i8(mask)]].concat();
    arguments.extend((op.code == ops::RAW_STORE.code).then(|| context.i32(ty.bits() / 8)));
    let new = cx.emit(op, Some(ty.scalar()), &arguments)?;
    replace(cx.module, call, new)?;
    rewrite::erase_unused_inserts(data);
    Ok(())
}

fn typed(cx: &Lowering, source: Value) -> Result<Handle> {
    let handle = cx.handle(source)?;
    handle.expect(handle.description.kind == Kind::TypedBuffer, "a typed buffer")
}

/// A raw or structured buffer, and the offset as the op takes it.
fn raw(cx: &Lowering, source: Value, offset: Value) -> Result<(Handle, Value)> {
    let handle = cx.handle(source)?;
    match (handle.description.kind, offset.is_undef()) {
        (Kind::RawBuffer, true) => Ok((handle, offset.ty().undef())),
        (Kind::RawBuffer, false) => Err(Problem::RawOffset),
        (Kind::StructuredBuffer, true) => Err(Problem::StructuredOffset),
        (kind, _) => Ok((
            handle.expect(kind == Kind::StructuredBuffer, "a raw or structured buffer")?,
            offset,
        )),
    }
}

pub fn load_typed(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, index] = exactly(arguments)?;
    fetch(cx, call, &ops::BUFFER_LOAD, &[typed(cx, handle)?.value, index, index.ty().undef()])
}

pub fn store_typed(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, index, data] = exactly(arguments)?;
    store(cx, call, &ops::BUFFER_STORE, typed(cx, handle)?, &[index, index.ty().undef()], data)
}

pub fn load_raw(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, index, offset] = exactly(arguments)?;
    let ((handle, offset), ty) = (raw(cx, handle, offset)?, loaded_type(call)?);
    if cx.emitter.model.minor < ops::RAW_LOAD.since.0 {
        return fetch(cx, call, &ops::BUFFER_LOAD, &[handle.value, index, offset]);
    }
    let (mask, alignment) = (cx.b.cx.i8((1 << ty.lanes()) - 1), cx.b.cx.i32(ty.bits() / 8));
    fetch(cx, call, &ops::RAW_LOAD, &[handle.value, index, offset, mask, alignment])
}

pub fn store_raw(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, index, offset, data] = exactly(arguments)?;
    let (handle, offset) = raw(cx, handle, offset)?;
    let is_old = cx.emitter.model.minor < ops::RAW_STORE.since.0;
    store(
        cx,
        call,
        if is_old { &ops::BUFFER_STORE } else { &ops::RAW_STORE },
        handle,
        &[index, offset],
        data,
    )
}

pub fn load_row(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, row] = exactly(arguments)?;
    let handle = cx.handle(handle)?;
    handle.expect(handle.description.kind == Kind::CBuffer, "a constant buffer")?;
    // The validator refuses a constant row past the end, which unrolling leaves in dead code.
    let is_outside = |size: u32| row.as_uint().is_some_and(|row| row * 16 >= size.into());
    let row = match handle.description.contents {
        Contents::Constants { size } if is_outside(size) => row.ty().zero(),
        _ => row,
    };
    let lane = call.ty().member(0).unwrap_or(call.ty());
    let new = cx.emit(&ops::CBUFFER_LOAD, Some(lane), &[handle.value, row])?;
    replace(cx.module, call, new)
}

/// The handle and the three coordinates of an atomic op.
fn atomic_place(cx: &Lowering, source: Value, index: Value, offset: Value) -> Result<Vec<Value>> {
    let handle = cx.handle(source)?.writable()?;
    let mut place = vec![handle.value];
    if handle.description.kind.is_typed() {
        place.extend(textures::padded(cx, index, handle.description.kind.dimensions().0, 3)?);
    } else {
        place.extend([index, raw(cx, source, offset)?.1, index.ty().undef()]);
    }
    Ok(place)
}

pub fn atomic(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, index, offset, operation, value] = exactly(arguments)?;
    if operation.as_uint().is_none_or(|operation| operation > ops::Atomic::Exchange as u64) {
        return Err(mismatch(operation, "a constant that names an atomic operation"));
    }
    let mut arguments = atomic_place(cx, handle, index, offset)?;
    arguments.insert(1, operation);
    arguments.push(value);
    replace(cx.module, call, cx.emit(&ops::ATOMIC, Some(value.ty()), &arguments)?)
}

pub fn compare_exchange(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, index, offset, expected, value] = exactly(arguments)?;
    let arguments = [atomic_place(cx, handle, index, offset)?, vec![expected, value]].concat();
    replace(cx.module, call, cx.emit(&ops::COMPARE_EXCHANGE, Some(value.ty()), &arguments)?)
}

pub fn update_counter(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, step] = exactly(arguments)?;
    if !matches!(step.as_int(), Some(1 | -1)) {
        return Err(mismatch(step, "a step of 1 or -1"));
    }
    let handle = cx.handle(handle)?.value;
    replace(cx.module, call, cx.emit(&ops::UPDATE_COUNTER, None, &[handle, step])?)
}

pub fn length(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle] = exactly(arguments)?;
    let (handle, word) = (cx.handle(handle)?, cx.b.cx.int(32));
    let kind = handle.description.kind;
    handle.expect(!matches!(kind, Kind::CBuffer | Kind::Sampler), "a buffer or texture")?;
    let level =
        if kind.is_texture() && !kind.is_multisampled() { word.zero() } else { word.undef() };
    let dimensions = cx.emit(&ops::DIMENSIONS, None, &[handle.value, level])?;
    replace(cx.module, call, cx.b.extract_value(dimensions, 0))
}
