//! Turns a place in clang's layout of an object into a pointer in DXC's.

use std::rc::Rc;

use super::layout::{Layout, Parts, scalar_size};
use crate::llvm::{Builder, GepStep, Module, Opcode, Type, Value};

/// A place in an object, by clang's offsets.
#[derive(Clone)]
pub struct Address {
    /// The object is `start` bytes after `base`. With no layout, it keeps clang's.
    base: Value,
    start: u64,
    layout: Option<Rc<Layout>>,
    offset: u64,
    /// Indices, and the bytes that each step adds.
    terms: Vec<(Value, u64)>,
}

impl Address {
    pub fn unmoved(base: Value) -> Address {
        Address { base, start: 0, layout: None, offset: 0, terms: Vec::new() }
    }

    pub fn new(base: Value, layout: Rc<Layout>) -> Address {
        Address { layout: Some(layout), ..Address::unmoved(base) }
    }

    pub fn starting_at(self, start: u64) -> Address {
        Address { start, ..self }
    }

    fn plus(&self, bytes: u64) -> Address {
        Address { offset: self.offset.wrapping_add(bytes), ..self.clone() }
    }

    /// The address that a GEP of this one gives.
    pub fn stepped(&self, module: &Module, gep: Value) -> Option<Address> {
        let mut address = self.clone();
        for step in gep.gep_steps(module)? {
            match step {
                GepStep::Bytes(bytes) => address = address.plus(bytes as u64),
                GepStep::Scaled { index, stride } => address.terms.push((index, stride)),
            }
        }
        Some(address)
    }

    /// The same place, as an address in the field or element that holds it.
    /// Also gives the indices of that element, with DXC's strides.
    fn inward(&self) -> Option<(Address, Vec<(Value, u64)>)> {
        let (mut inner, mut used) = (self.clone(), Vec::new());
        match &self.layout.as_ref()?.parts {
            Parts::Struct(fields) => {
                let after = fields.partition_point(|field| field.old_offset <= self.offset);
                let field = fields[..after].last()?;
                inner.layout = Some(field.layout.clone());
                inner.offset -= field.old_offset;
                inner.start += field.offset;
            }
            &Parts::Array { ref element, old_stride, stride, .. } => {
                inner.layout = Some(element.clone());
                inner.offset = self.offset.checked_rem(old_stride)?;
                inner.start += self.offset / old_stride * stride;
                let steps = inner.terms.extract_if(.., |(_, bytes)| *bytes % old_stride == 0);
                used.extend(steps.map(|(index, bytes)| (index, bytes / old_stride * stride)));
            }
            Parts::Whole(_) | Parts::Matrix { .. } => return None,
        }
        Some((inner, used))
    }

    /// The objects that start here, outermost first.
    pub fn objects(&self) -> impl Iterator<Item = Rc<Layout>> {
        std::iter::successors(Some(self.clone()), |address| Some(address.inward()?.0))
            .filter(|address| address.offset == 0 && address.terms.is_empty())
            .filter_map(|address| address.layout)
    }

    /// The declared type of the scalar or vector that this place is in.
    pub fn innermost_type(&self) -> Option<Type> {
        let at = std::iter::successors(Some(self.clone()), |at| Some(at.inward()?.0)).last()?;
        match at.layout?.parts {
            Parts::Whole(ty) | Parts::Matrix { element: ty, .. } if ty.bits() > 8 => Some(ty),
            _ => None,
        }
    }

    /// A pointer to a `scalar` here in DXC's layout, and whether it is in a matrix.
    pub fn pointer(&self, b: &Builder, scalar: Type) -> Option<(Value, bool)> {
        let (mut at, mut terms) = (self.clone(), Vec::new());
        while let Some((inner, used)) = at.inward() {
            at = inner;
            terms.extend(used);
        }
        let word = b.cx.int(32);
        let number = |value: u64| word.const_int(value as i64);
        let sum = |first: u64, terms: &[(Value, u64)], unit: u64| {
            terms.iter().fold(number(first / unit), |sum, &(index, bytes)| {
                b.add(sum, b.mul(b.resize(index, word, true), number(bytes / unit)))
            })
        };
        let (offset, in_matrix) = match at.layout.as_deref() {
            Some(layout) if at.offset >= layout.old_size => return None,
            Some(&Layout {
                parts: Parts::Matrix { element, shape, row_stride, column_stride },
                ..
            }) => {
                let lane = sum(at.offset, &at.terms, scalar_size(element));
                let row = b.binary(Opcode::URem, lane, number(shape.rows));
                let column = b.binary(Opcode::UDiv, lane, number(shape.rows));
                terms.extend([(row, row_stride), (column, column_stride)]);
                (at.start, true)
            }
            _ => {
                terms.extend(at.terms);
                (at.start + at.offset, false)
            }
        };
        let is_whole = |bytes: u64| bytes.checked_rem(scalar_size(scalar)) == Some(0);
        let whole = is_whole(offset) && terms.iter().all(|&(_, bytes)| is_whole(bytes));
        let step = if whole { scalar } else { b.cx.int(8) };
        Some((b.gep(step, at.base, &[sum(offset, &terms, scalar_size(step))], false), in_matrix))
    }

    /// Pointers for a scalar or vector here: one if its lanes are still together, else one each.
    fn pointers(&self, b: &Builder, ty: Type) -> Option<Vec<Value>> {
        let (first, in_matrix) = self.pointer(b, ty.scalar()).filter(|_| ty.bits() > 0)?;
        let lanes = 1..if in_matrix { ty.lanes().into() } else { 1 };
        let rest =
            lanes.map(|lane| Some(self.plus(lane * scalar_size(ty)).pointer(b, ty.scalar())?.0));
        [Some(first)].into_iter().chain(rest).collect()
    }

    pub fn load(&self, b: &Builder, ty: Type) -> Option<Value> {
        let load = |ty, pointer| b.load(ty, pointer).with_alignment(self.alignment(ty));
        Some(match &self.pointers(b, ty)?[..] {
            &[whole] => load(ty, whole),
            lanes => b.gather(ty, &lanes.iter().map(|&x| load(ty.scalar(), x)).collect::<Vec<_>>()),
        })
    }

    pub fn store(&self, b: &Builder, value: Value) -> Option<()> {
        let pointers = self.pointers(b, value.ty())?;
        let parts = if pointers.len() == 1 { vec![value] } else { b.lanes(value) };
        for (part, pointer) in parts.into_iter().zip(pointers) {
            b.store(part, pointer).with_alignment(self.alignment(part.ty()));
        }
        Some(())
    }

    /// Clang packs its own structs.
    fn alignment(&self, ty: Type) -> u32 {
        if self.layout.is_some() { ty.bits().div_ceil(8).next_power_of_two() } else { 1 }
    }
}

/// Copies an object of this layout part by part. With no source, the parts are zero.
pub fn copy(b: &Builder, to: &Address, from: Option<&Address>, layout: &Layout) -> Option<()> {
    let whole = |ty: Type| to.store(b, from.map_or(Some(ty.zero()), |from| from.load(b, ty))?);
    let part = |offset: u64, part: &Layout| {
        copy(b, &to.plus(offset), from.map(|from| from.plus(offset)).as_ref(), part)
    };
    match &layout.parts {
        Parts::Whole(ty) => whole(*ty),
        Parts::Matrix { element, shape, .. } => {
            whole(element.vector((shape.rows * shape.columns) as u32))
        }
        Parts::Array { element, length, old_stride, .. } => {
            (0..*length).try_for_each(|index| part(index * old_stride, element))
        }
        Parts::Struct(fields) => fields.iter().try_for_each(|x| part(x.old_offset, &x.layout)),
    }
}
