//! Cuts a value of any type into pieces that a resource can move, and puts it together again.

use super::{Problem, Result, view::View};
use crate::{
    ir::rewrite,
    llvm::{IntPredicate, Type, TypeKind, Value},
};

/// The type and offset of each member of a struct or array.
fn members(view: &View, ty: Type) -> Vec<(Type, i32)> {
    let module = view.b.module;
    match ty.kind() {
        TypeKind::Array(element, length) => {
            (0..length).map(|i| (element, (i * module.size_of(element)) as i32)).collect()
        }
        _ => (0..)
            .zip(ty.fields())
            .map(|(i, field)| (field, module.field_offset(ty, i) as i32))
            .collect(),
    }
}

fn is_padding(ty: Type) -> bool {
    ty.kind() == TypeKind::Target && ty.name() == "dx.Padding"
}

/// The integer as wide as all the bits of a scalar or vector.
fn as_integer(ty: Type) -> Result<Type> {
    (ty.bits() > 0).then(|| ty.context().int(ty.bits() * ty.lanes())).ok_or(Problem::Unstorable(ty))
}

/// The type to move in place of a vector whose lanes lie in memory as bits. LLVM's optimiser makes
/// `<128 x i1>` of a `<4 x i32>` to test a bit, so `i1` lanes that fill whole bytes are such.
fn packed(ty: Type) -> Option<Type> {
    let (cx, bits) = (ty.context(), ty.bits() * ty.lanes());
    let is_packed = match ty.bits() {
        1 => bits.is_multiple_of(8),
        lane => ty.is_vector() && !lane.is_multiple_of(8),
    };
    let in_words = bits > 32 && bits.is_multiple_of(32);
    is_packed.then(|| if in_words { cx.int(32).vector(bits / 32) } else { cx.int(bits) })
}

/// Offsets and sizes of the largest aligned pieces that cover a scalar.
fn chunks(view: &View, ty: Type, at: i32) -> Vec<(u32, u32)> {
    let (size, mut chunks, mut offset) = (ty.bits().div_ceil(8), Vec::new(), 0);
    while offset < size {
        let piece = (1 << (size - offset).ilog2())
            .min(view.word())
            .min(view.alignment(at + offset as i32, size));
        chunks.push((offset, piece));
        offset += piece;
    }
    chunks
}

pub fn load(view: &View, ty: Type, at: i32) -> Result<Value> {
    let (b, word) = (view.b, view.b.cx.int(32));
    if view.moves_directly(ty, at) {
        return view.read(ty, at);
    }
    if ty.is_aggregate() {
        let loaded =
            members(view, ty).into_iter().map(|(member, offset)| load(view, member, at + offset));
        return Ok(b.aggregate(ty, &loaded.collect::<Result<Vec<_>>>()?));
    }
    if is_padding(ty) {
        return Ok(ty.poison());
    }
    let integer = as_integer(ty)?;
    if let Some(bits) = packed(ty) {
        return Ok(b.bitcast(load(view, bits, at)?, ty));
    }
    if ty.bits() == 1 {
        // A `bool` takes a whole word.
        let words = load(view, ty.with_scalar(word), at)?;
        return Ok(b.icmp(IntPredicate::NE, words, words.ty().zero()));
    }
    if ty.lanes() > 4 && view.moves_directly(ty.scalar().vector(4), at) {
        return load_long(view, ty, at);
    }
    if ty.is_vector() {
        let lanes =
            (0..ty.lanes()).map(|lane| load(view, ty.scalar(), at + (lane * ty.bits() / 8) as i32));
        return Ok(b.gather(ty, &lanes.collect::<Result<Vec<_>>>()?));
    }
    if ty.kind() == TypeKind::Double && view.word() == 4 {
        let halves = b.lanes(load(view, word.vector(2), at)?);
        return Ok(b.intrinsic("llvm.dx.asdouble", &[word], &halves));
    }
    let mut whole = None;
    for (offset, size) in chunks(view, ty, at) {
        let piece = b.resize(view.read_bits(size, at + offset as i32)?, integer, false);
        whole = Some(whole.map_or(piece, |low| {
            b.or(low, b.shl(piece, integer.const_int(8 * i64::from(offset))))
        }));
    }
    Ok(b.bitcast(whole.ok_or(Problem::Unstorable(ty))?, ty))
}

/// Loads four lanes at a time.
fn load_long(view: &View, ty: Type, at: i32) -> Result<Value> {
    let (b, mut whole) = (view.b, None::<Value>);
    for first in (0..ty.lanes()).step_by(4) {
        let count = (ty.lanes() - first).min(4);
        let mut part = load(view, ty.scalar().vector(count), at + (first * ty.bits() / 8) as i32)?;
        if let Some(earlier) = whole {
            if count < first {
                part = b.shuffle(
                    part,
                    part.ty().poison(),
                    &(0..first).map(|i| if i < count { i } else { u32::MAX }).collect::<Vec<_>>(),
                );
            }
            part = b.shuffle(earlier, part, &(0..first + count).collect::<Vec<_>>());
        }
        whole = Some(part);
    }
    whole.ok_or(Problem::Unstorable(ty))
}

pub fn store(view: &View, value: Value, at: i32) -> Result {
    let (b, ty, word) = (view.b, value.ty(), view.b.cx.int(32));
    // The validator refuses undefined data, and leaving memory as it is refines storing that.
    if value.is_undef() || is_padding(ty) {
        return Ok(());
    }
    if view.moves_directly(ty, at) {
        return view.write(value, at);
    }
    if ty.is_aggregate() {
        let mut members = (0..).zip(members(view, ty));
        return members
            .try_for_each(|(i, (_, offset))| store(view, b.extract_value(value, i), at + offset));
    }
    let integer = as_integer(ty)?;
    if let Some(bits) = packed(ty) {
        return store(view, b.bitcast(value, bits), at);
    }
    if ty.bits() == 1 {
        return store(view, b.zext(value, ty.with_scalar(word)), at);
    }
    if ty.is_vector() {
        let in_fours = ty.lanes() > 4 && view.moves_directly(ty.scalar().vector(4), at);
        return (0..ty.lanes()).step_by(if in_fours { 4 } else { 1 }).try_for_each(|first| {
            let part = if in_fours {
                rewrite::slice(b, value, first..ty.lanes().min(first + 4))
            } else {
                b.lane(value, first)
            };
            store(view, part, at + (first * ty.bits() / 8) as i32)
        });
    }
    if ty.kind() == TypeKind::Double && view.word() == 4 {
        let halves = b.intrinsic("llvm.dx.splitdouble", &[word], &[value]);
        return store(
            view,
            b.gather(word.vector(2), &[0, 1].map(|half| b.extract_value(halves, half))),
            at,
        );
    }
    let bits = b.bitcast(value, integer);
    chunks(view, ty, at).into_iter().try_for_each(|(offset, size)| {
        let piece =
            if offset == 0 { bits } else { b.lshr(bits, integer.const_int(8 * i64::from(offset))) };
        view.write_bits(b.resize(piece, b.cx.int(8 * size), false), at + offset as i32)
    })
}
