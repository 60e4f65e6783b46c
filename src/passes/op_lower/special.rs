//! Lowers the intrinsics that are more than another spelling of one op.

use super::{Lowering, Result, exactly, mismatch, plain, results, unsupported};
use crate::{
    analysis::target,
    dxil::{ops, slot::Slot},
    ir::rewrite,
    llvm::{Opcode, Value},
};

/// Lowers one call, given its arguments, and erases it.
pub type Rule = fn(&mut Lowering, Value, &[Value]) -> Result;

pub const RULES: &[(&str, Rule)] = &[
    ("dx.resource.getdimensions.x", |cx, call, a| dimensions(cx, call, a, &[WIDTH])),
    ("dx.resource.getdimensions.xy", |cx, call, a| dimensions(cx, call, a, &[WIDTH, HEIGHT])),
    ("dx.resource.getdimensions.levels.xy", |cx, call, a| {
        dimensions(cx, call, a, &[WIDTH, HEIGHT, LEVELS])
    }),
    ("dx.resource.calculate.lod", |cx, call, a| level_of_detail(cx, call, a, true)),
    ("dx.resource.calculate.lod.unclamped", |cx, call, a| level_of_detail(cx, call, a, false)),
    ("is.fpclass", float_class),
    ("lifetime.start", lifetime),
    ("lifetime.end", lifetime),
];

/// Fields of the result of `GetDimensions`.
const WIDTH: u32 = 0;
const HEIGHT: u32 = 1;
const LEVELS: u32 = 3;

/// The intrinsics take a handle, and a level if they also give the number of levels.
fn dimensions(cx: &mut Lowering, call: Value, arguments: &[Value], fields: &[u32]) -> Result {
    let [handle, level] = match fields.contains(&LEVELS) {
        true => exactly(arguments)?,
        false => exactly(arguments).map(|[handle]| [handle, cx.b.cx.i32(0)])?,
    };
    let word = cx.b.cx.int(32);
    let ty = if fields.len() == 1 { word } else { word.vector(fields.len() as u32) };
    if call.ty() != ty {
        return Err(mismatch(call.ty(), ty));
    }
    let resource = cx.handle(handle)?.resource;
    let all = cx.apply(&ops::DIMENSIONS, None, &mut [handle, level])?;
    fields.iter().try_for_each(|&field| resource.check_dimension(field))?;
    let lanes: Vec<Value> = fields.iter().map(|&field| cx.b.extract_value(all, field)).collect();
    match lanes[..] {
        [width] => call.replace_and_erase(width.take_name(call)),
        _ => rewrite::replace_with_lanes(&cx.b, call, &lanes),
    }
    Ok(())
}

fn level_of_detail(cx: &mut Lowering, call: Value, arguments: &[Value], clamped: bool) -> Result {
    let [texture, sampler, direction] = exactly(arguments)?;
    let resource = cx.handle(texture)?.resource;
    resource.check(ops::CALCULATE_LOD.class.parameters[0], cx.model.minor)?;
    let mut operands = vec![texture, sampler];
    operands.extend(super::packed::lanes(cx, Slot::Direction, direction, resource.description)?);
    operands.push(cx.b.cx.bool(clamped));
    let new = cx.apply(&ops::CALCULATE_LOD, Some(call.ty()), &mut operands)?;
    results::replace(cx.module, call, new)
}

fn float_class(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    let [value, mask] = exactly(arguments)?;
    let op = mask.as_uint().and_then(ops::float_class_test);
    let op = op.ok_or_else(|| unsupported(call, super::NEEDS_EXPANSION))?;
    plain::lower(cx, call, op, &mut [value], true)
}

/// Before shader model 6.6 a store stands in for the marker: `undef` if the validator allows it.
fn lifetime(cx: &mut Lowering, call: Value, arguments: &[Value]) -> Result {
    if cx.model.minor >= 6 {
        return Ok(());
    }
    if let Some(&variable) = arguments.last().filter(|pointer| pointer.is(Opcode::Alloca)) {
        let allows_undef = target::validator(cx.module).is_ok_and(|version| version >= (1, 6));
        let ty = variable.allocated_type();
        cx.b.store(if allows_undef { ty.undef() } else { ty.zero() }, variable);
    }
    call.erase();
    Ok(())
}
