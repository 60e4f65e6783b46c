//! Finds the member of a record that lies at a byte offset.
//!
//! The optimiser turns `record.second[i - 1]` into an offset from the end of `record.first`. So an
//! offset that is computed can be in any member that its strides reach, and branches decide which.

use std::ops::Range;

use super::offset::{Lattice, Offset};
use crate::llvm::{Builder, IntPredicate, Module, Type, TypeKind, Value};

/// A member of a record, and an offset from its start.
#[derive(Clone)]
pub struct Position {
    /// The indices of a GEP from the record to the member.
    pub path: Vec<Value>,
    pub ty: Type,
    pub offset: Offset,
}

/// Some bytes of a member, and what they hold.
struct Part {
    bytes: Range<u64>,
    content: Content,
}

enum Content {
    Padding,
    Field(u32, Type),
    /// The member itself, without the padding after it.
    Whole(Type),
}

/// What the `extent` bytes that start with a type are made of.
enum Shape {
    Parts(Vec<Part>),
    Elements { element: Type, stride: u64 },
    Scalar,
}

fn shape(module: &Module, ty: Type, extent: u64) -> Shape {
    let size = module.store_size(ty);
    if size < extent {
        let whole = Part { bytes: 0..size, content: Content::Whole(ty) };
        return Shape::Parts(vec![whole, Part { bytes: size..extent, content: Content::Padding }]);
    }
    match ty.kind() {
        _ if size == 0 => Shape::Parts(Vec::new()),
        TypeKind::Array(element, _) => Shape::Elements { element, stride: module.size_of(element) },
        TypeKind::Vector(element, _) => {
            Shape::Elements { element, stride: module.store_size(element) }
        }
        TypeKind::Struct => {
            let (mut parts, mut end) = (Vec::new(), 0);
            for (index, field) in (0..).zip(ty.fields()) {
                let start = module.field_offset(ty, index);
                parts.push(Part { bytes: end..start, content: Content::Padding });
                end = start + module.store_size(field);
                parts.push(Part { bytes: start..end, content: Content::Field(index, field) });
            }
            parts.push(Part { bytes: end..size, content: Content::Padding });
            Shape::Parts(parts)
        }
        _ => Shape::Scalar,
    }
}

/// Whether `width` bytes at each of the offsets lie within one scalar, or all in padding.
pub fn fits(module: &Module, ty: Type, offsets: Lattice, width: u64) -> bool {
    fits_extent(module, ty, module.size_of(ty), offsets, width)
}

fn fits_extent(module: &Module, ty: Type, extent: u64, offsets: Lattice, width: u64) -> bool {
    let Some(last) = offsets.last_in(&(0..extent)) else { return true };
    match shape(module, ty, extent) {
        Shape::Scalar => last + width <= extent,
        Shape::Elements { element, stride } => {
            fits_extent(module, element, stride, offsets.within(stride), width)
        }
        Shape::Parts(parts) => parts.iter().all(|Part { bytes, content }| match *content {
            Content::Padding => offsets.last_in(bytes).is_none_or(|at| at + width <= bytes.end),
            Content::Field(_, ty) | Content::Whole(ty) => {
                fits_extent(module, ty, bytes.end - bytes.start, offsets.from(bytes.start), width)
            }
        }),
    }
}

/// Makes an access before an instruction. It is given the scalar, or `None` for padding.
pub type Visit<'a> = &'a dyn Fn(Value, Option<&Position>) -> Option<Value>;

impl Position {
    fn enter(&self, index: Option<Value>, ty: Type, offset: Offset) -> Position {
        Position { path: self.path.iter().copied().chain(index).collect(), ty, offset }
    }

    /// Visits the scalar that is at this position when the code before `place` runs.
    pub fn visit(&self, module: &Module, place: Value, visit: Visit) -> Option<Value> {
        if self.offset.lattice().last_in(&(0..module.size_of(self.ty))).is_none() {
            return visit(place, None);
        }
        self.visit_extent(module, module.size_of(self.ty), place, visit)
    }

    fn visit_extent(
        &self,
        module: &Module,
        extent: u64,
        place: Value,
        visit: Visit,
    ) -> Option<Value> {
        match shape(module, self.ty, extent) {
            Shape::Scalar => visit(place, Some(self)),
            Shape::Elements { element, stride } => {
                let (index, offset) = self.offset.split(&module.before(place), stride);
                self.enter(Some(index), element, offset).visit_extent(module, stride, place, visit)
            }
            Shape::Parts(mut parts) => {
                parts.retain(|part| self.offset.lattice().last_in(&part.bytes).is_some());
                self.visit_parts(module, &parts, place, visit)
            }
        }
    }

    fn visit_parts(
        &self,
        module: &Module,
        parts: &[Part],
        place: Value,
        visit: Visit,
    ) -> Option<Value> {
        let (bytes, index, ty) = match parts {
            [] | [Part { content: Content::Padding, .. }] => return visit(place, None),
            [Part { bytes, content: Content::Whole(ty) }] => (bytes, None, *ty),
            [Part { bytes, content: Content::Field(index, ty) }] => (bytes, Some(*index), *ty),
            _ => {
                let (low, high) = parts.split_at(parts.len() / 2);
                let b = module.before(place);
                let boundary = b.cx.i32(high[0].bytes.start as u32);
                let is_low = b.icmp(IntPredicate::ULT, self.offset.in_units(&b, 1), boundary);
                return branch(module, place, is_low, |place, is_low| {
                    self.visit_parts(module, if is_low { low } else { high }, place, visit)
                });
            }
        };
        let index = index.map(|index| module.context().i32(index));
        let member = self.enter(index, ty, self.offset.plus(-(bytes.start as i64)));
        member.visit_extent(module, bytes.end - bytes.start, place, visit)
    }

    /// The member of a type that starts at this position, if no branch is needed to find it.
    pub fn find(self, b: &Builder, wanted: Type) -> Option<Position> {
        let offsets = self.offset.lattice();
        if self.ty == wanted {
            return (offsets.residue == 0 && offsets.step == 0).then_some(self);
        }
        let inner = match shape(b.module, self.ty, b.module.store_size(self.ty)) {
            Shape::Scalar => return None,
            Shape::Elements { element, stride } => {
                let (index, offset) = self.offset.split(b, stride);
                self.enter(Some(index), element, offset)
            }
            Shape::Parts(mut parts) => {
                let size = b.module.size_of(wanted);
                parts.retain(|Part { bytes, .. }| {
                    offsets.last_in(bytes).is_some() && bytes.end - bytes.start >= size
                });
                let [Part { ref bytes, content: Content::Field(index, ty) }] = parts[..] else {
                    return None;
                };
                self.enter(Some(b.cx.i32(index)), ty, self.offset.plus(-(bytes.start as i64)))
            }
        };
        inner.find(b, wanted)
    }
}

/// Runs one of two pieces of code before `place`, and merges their results. `arm` makes each before
/// the instruction that it is given.
pub fn branch(
    module: &Module,
    place: Value,
    condition: Value,
    arm: impl Fn(Value, bool) -> Option<Value>,
) -> Option<Value> {
    let (head, tail) = place.cut_block();
    let [no, yes] = [(); 2].map(|()| {
        let block = head.function().append_block("");
        block.move_after(head);
        module.at_end(block).branch(tail)
    });
    module.at_end(head).branch_if(condition, yes.block(), no.block());
    let (if_yes, if_no) = (arm(yes, true), arm(no, false));
    let (if_yes, if_no) = if_yes.zip(if_no)?;
    let phi = module.before(place).phi(if_yes.ty());
    phi.add_incoming(if_yes, yes.block());
    phi.add_incoming(if_no, no.block());
    Some(phi)
}
