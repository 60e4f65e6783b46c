//! Lowers texture loads, stores and samples.

use super::{Lowering, Problem, Result, buffers, exactly, handles::Handle, mismatch, replace};
use crate::{
    dxil::{
        op::Op,
        ops,
        resource::{Class, Contents, Kind},
    },
    ir::rewrite,
    llvm::Value,
};

/// The validator refuses an undefined operand where one is needed, and any value refines it.
fn defined(value: Value) -> Value {
    if value.is_undef() { value.ty().zero() } else { value }
}

/// The `used` lanes of a coordinate, then `undef` up to the `slots` that the op has.
pub fn padded(cx: &Lowering, value: Value, used: u32, slots: usize) -> Result<Vec<Value>> {
    if value.ty().lanes() != used || used as usize > slots {
        return Err(mismatch(value.ty(), format!("{used} coordinates")));
    }
    let mut lanes = rewrite::lanes_of(value, |vector, lane| cx.b.wide().lane(vector, lane));
    lanes.iter_mut().for_each(|lane| *lane = defined(*lane));
    lanes.resize(slots, value.ty().scalar().undef());
    Ok(lanes)
}

/// Offsets of zero are left out.
fn offsets(cx: &Lowering, value: Value, kind: Kind) -> Result<Vec<Value>> {
    if value.is_zero() {
        return Ok(vec![cx.b.cx.int(32).undef(); 3]);
    }
    padded(cx, value, kind.dimensions().1, 3)
}

/// The offsets of a load or sample. Only a gather may reach further before shader model 6.7.
fn near_offsets(cx: &Lowering, value: Value, kind: Kind) -> Result<Vec<Value>> {
    let lanes = offsets(cx, value, kind)?;
    match lanes.iter().filter_map(|lane| lane.as_int()).find(|offset| !(-8..8).contains(offset)) {
        Some(offset) if cx.emitter.model.minor < 7 => Err(Problem::FarOffset(offset)),
        _ => Ok(lanes),
    }
}

fn texture(cx: &Lowering, source: Value) -> Result<(Handle, Kind)> {
    let handle = cx.handle(source)?;
    let kind = handle.description.kind;
    Ok((handle.expect(kind.is_texture(), "a texture")?, kind))
}

/// A texture whose texels have integer coordinates.
fn grid(cx: &Lowering, source: Value) -> Result<(Handle, Kind)> {
    let (handle, kind) = texture(cx, source)?;
    Ok((handle.expect(kind.dimensions().1 > 0, "addressable by texel: it is a cube")?, kind))
}

pub fn load(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, coordinates, mut level, offset] = exactly(arguments)?;
    let (handle, kind) = grid(cx, handle)?;
    level = defined(level);
    if handle.description.class == Class::Uav && !kind.is_multisampled() {
        handle.expect(
            level.is_zero() && offset.is_zero(),
            "read with levels or offsets: it is writable",
        )?;
        level = level.ty().undef();
    }
    let coordinates = padded(cx, coordinates, kind.dimensions().0, 3)?;
    let arguments =
        [vec![handle.value, level], coordinates, near_offsets(cx, offset, kind)?].concat();
    buffers::fetch(cx, call, &ops::TEXTURE_LOAD, &arguments)
}

pub fn store(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [handle, coordinates, data] = exactly(arguments)?;
    let (handle, kind) = grid(cx, handle)?;
    let place = padded(cx, coordinates, kind.dimensions().0, 3)?;
    buffers::store(cx, call, &ops::TEXTURE_STORE, handle, &place, data)
}

/// The handles of a texture and a sampler that suits the op.
fn sampled(
    cx: &Lowering,
    image: Value,
    sampler: Value,
    comparison: bool,
) -> Result<(Vec<Value>, Kind)> {
    let ((image, kind), sampler) = (texture(cx, image)?, cx.handle(sampler)?);
    let can_sample = image.description.class == Class::Srv && !kind.is_multisampled();
    image.expect(can_sample, "a read-only texture with one sample")?;
    let expected = if comparison { "a comparison sampler" } else { "a plain sampler" };
    sampler.expect(sampler.description.contents == Contents::Sampler { comparison }, expected)?;
    Ok((vec![image.value, sampler.value], kind))
}

/// The coordinates that are directions, not a place in an array. A cube has three.
fn axes(kind: Kind) -> u32 {
    Some(kind.dimensions().1).filter(|&axes| axes > 0).unwrap_or(3)
}

/// The intrinsics take a texture, a sampler, coordinates, `extras` values of their own (a bias,
/// a level, a reference or two gradients), offsets, and perhaps a clamp.
pub fn sample(
    cx: &mut Lowering,
    call: Value,
    arguments: &[Value],
    op: &Op,
    extras: usize,
) -> Result {
    let Some((&[image, sampler, coordinates], rest)) =
        arguments.split_first_chunk().filter(|(_, rest)| rest.len() > extras)
    else {
        return Err(mismatch(format!("{} arguments", arguments.len()), extras + 4));
    };
    let comparison = [ops::SAMPLE_CMP.code, ops::SAMPLE_CMP_LEVEL_ZERO.code].contains(&op.code);
    let (mut all, kind) = sampled(cx, image, sampler, comparison)?;

    all.extend(padded(cx, coordinates, kind.dimensions().0, 4)?);
    all.extend(near_offsets(cx, rest[extras], kind)?);
    for &extra in &rest[..extras] {
        let is_gradient = op.code == ops::SAMPLE_GRAD.code;
        all.extend(if is_gradient {
            padded(cx, extra, axes(kind), 3)?
        } else {
            vec![defined(extra)]
        });
    }
    all.extend(&rest[extras + 1..]);
    if all.len() + 1 == op.class.parameters.len() {
        all.push(cx.b.cx.float(32).undef());
    }
    buffers::fetch(cx, call, op, &all)
}

/// The intrinsics take a texture, a sampler, coordinates, perhaps a reference, a channel and offsets.
pub fn gather(cx: &mut Lowering, call: Value, arguments: &[Value], op: &Op) -> Result {
    let &[image, sampler, coordinates, ref reference @ .., channel, offset] = arguments else {
        return Err(mismatch(format!("{} arguments", arguments.len()), "5 or 6"));
    };
    let (mut all, kind) = sampled(cx, image, sampler, op.code == ops::GATHER_CMP.code)?;
    cx.handle(image)?.expect(matches!(kind.dimensions().1, 0 | 2), "a 2D or cube texture")?;
    all.extend(padded(cx, coordinates, kind.dimensions().0, 4)?);
    all.extend(&offsets(cx, offset, kind)?[..2]);
    all.extend([channel].iter().chain(reference).copied().map(defined));
    buffers::fetch(cx, call, op, &all)
}

pub fn level_of_detail(
    cx: &mut Lowering,
    call: Value,
    arguments: &[Value],
    clamped: bool,
) -> Result {
    let [image, sampler, coordinates] = exactly(arguments)?;
    let (mut all, kind) = sampled(cx, image, sampler, false)?;
    all.extend(padded(cx, coordinates, axes(kind), 3)?);
    all.push(cx.b.cx.bool(clamped));
    replace(cx.module, call, cx.emit(&ops::LEVEL_OF_DETAIL, Some(call.ty()), &all)?)
}

/// The width and height; given a level, those of that level and then the number of levels.
pub fn dimensions(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let (source, level, fields) = match *arguments {
        [source] => (source, cx.b.cx.i32(0), &[0, 1][..]),
        [source, level] => (source, defined(level), &[0, 1, 3][..]),
        _ => return Err(mismatch(format!("{} arguments", arguments.len()), "1 or 2")),
    };
    let (handle, kind) = texture(cx, source)?;
    let ty = cx.b.cx.int(32).vector(fields.len() as u32);
    if call.ty() != ty {
        return Err(mismatch(call.ty(), ty));
    }
    let level = if kind.is_multisampled() { level.ty().undef() } else { level };
    let all = cx.emit(&ops::DIMENSIONS, None, &[handle.value, level])?;
    let lanes: Vec<Value> = fields.iter().map(|&field| cx.b.extract_value(all, field)).collect();
    rewrite::replace_with_lanes(&cx.b, call, &lanes);
    Ok(())
}
