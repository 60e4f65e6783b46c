//! Moves 64-bit values as pairs of words: always in typed buffers, and in raw ones before 6.3.

use super::Site;
use crate::{
    dxil::ops,
    ir::rewrite,
    llvm::{Function, Opcode, Type, Value},
};

/// Whether a declaration takes or gives 64-bit values. No other needs a look at its calls.
pub fn has_64_bits(function: Function) -> bool {
    let (result, parameters) = function.function_type().signature();
    parameters.into_iter().chain([result.member(0).unwrap_or(result)]).any(|ty| ty.bits() == 64)
}

/// Whether to split an access. Its `place` is a handle, an index and, if it is raw, an offset.
fn must_split(s: &Site, place: &[Value], ty: Type) -> bool {
    let is_raw = place.len() == 3;
    let fits = place[1..].iter().all(|part| part.ty() == s.cx.int(32))
        && ty.lanes() <= if is_raw { 4 } else { 2 };
    ty.bits() == 64 && fits && !(is_raw && s.model.minor >= ops::RAW_LOAD.wide_since)
}

/// The place of the access that starts at a word. A byte-address buffer has no separate offset.
fn advance(s: &Site, place: &[Value], word: u32) -> Vec<Value> {
    let mut place = place.to_vec();
    if word > 0 {
        let part = if place[2].is_undef() { 1 } else { 2 };
        place[part] = s.add(place[part], s.cx.i32(4 * word));
    }
    place
}

fn name(verb: &str, place: &[Value]) -> String {
    format!("llvm.dx.resource.{verb}.{}buffer", if place.len() == 3 { "raw" } else { "typed" })
}

pub fn load(s: &Site, place: &[Value]) -> Value {
    let has_status = s.call.ty().is_aggregate();
    let ty = if has_status { s.call.ty().member(0).unwrap_or(s.call.ty()) } else { s.call.ty() };
    if !must_split(s, place, ty) {
        return s.call;
    }
    let (mut data, mut loads, lane) = (ty.poison(), Vec::new(), ty.scalar());
    for first in (0..ty.lanes()).step_by(2) {
        let words = s.cx.int(32).vector(2 * (ty.lanes() - first).min(2));
        let load = s.intrinsic(
            &name("load", place),
            &[words, place[0].ty()],
            &advance(s, place, 2 * first),
        );
        loads.push(load);
        for (index, pair) in (first..).zip(s.lanes(s.extract_value(load, 0)).chunks(2)) {
            let value = if lane.is_float() {
                s.math("llvm.dx.asdouble", pair)
            } else {
                let (low, high) = (s.zext(pair[0], lane), s.zext(pair[1], lane));
                s.or(low, s.shl(high, lane.const_int(32)))
            };
            data =
                if ty.is_vector() { s.insert_element(data, value, s.cx.i32(index)) } else { value };
        }
    }
    if !has_status {
        return data;
    }
    let only_data = |user: &Value| user.is(Opcode::ExtractValue) && user.indices() == [0];
    let statuses = loads.into_iter().map(|load| s.extract_value(load, 1));
    let status = (!s.call.users().iter().all(only_data))
        .then(|| statuses.reduce(|all, next| s.and(all, next)));
    s.pair(data, status.flatten().unwrap_or(s.cx.int(1).poison()))
}

pub fn store(s: &Site, arguments: &[Value]) -> Value {
    let (place, data) = (&arguments[..arguments.len() - 1], arguments[arguments.len() - 1]);
    let (ty, lanes) = (data.ty(), data.ty().lanes());
    if !must_split(s, place, ty) {
        return s.call;
    }
    let half = s.ints(ty, 32);
    let (low, high) = if ty.scalar().is_float() {
        let halves = s.intrinsic("llvm.dx.splitdouble", &[half], &[data]);
        (s.extract_value(halves, 0), s.extract_value(halves, 1))
    } else {
        (s.trunc(data, half), s.trunc(s.lshr(data, ty.const_int(32)), half))
    };
    let words = match ty.is_vector() {
        true => {
            s.shuffle(low, high, &(0..2 * lanes).map(|i| i / 2 + i % 2 * lanes).collect::<Vec<_>>())
        }
        false => s.gather(half.vector(2), &[low, high]),
    };
    for first in (0..2 * lanes).step_by(4) {
        let part = rewrite::slice(s, words, first..(first + 4).min(2 * lanes));
        let arguments = [advance(s, place, first), vec![part]].concat();
        s.intrinsic(&name("store", place), &[place[0].ty(), part.ty()], &arguments);
    }
    s.cx.void().poison()
}
