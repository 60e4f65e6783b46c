//! Where clang puts each part of a buffer's contents, beside where DXC puts it.
//!
//! In a structured buffer DXC aligns each member to its scalars. Clang packs members, but gives
//! three-lane vectors a fourth. In a constant buffer DXC gives each column of a matrix its own
//! 16-byte row and aligns vectors to their scalars, and clang does neither.

use std::{cell::RefCell, rc::Rc};

use rustc_hash::FxHashMap;

use super::notes::{Notes, Shape};
use crate::llvm::{Module, Type, TypeKind};

pub const ROW: u64 = 16;

pub struct Layout {
    /// Clang's type.
    pub ty: Type,
    pub parts: Parts,
    /// The bytes that clang's IR takes.
    pub old_size: u64,
    /// The bytes that DXC takes.
    pub size: u64,
    /// Whether any part is elsewhere.
    pub moved: bool,
}

pub enum Parts {
    /// A scalar or vector, or anything else that is never taken apart.
    Whole(Type),
    Array {
        element: Rc<Layout>,
        length: u64,
        old_stride: u64,
        stride: u64,
    },
    /// Clang has the elements column by column. The strides are DXC's.
    Matrix {
        element: Type,
        shape: Shape,
        row_stride: u64,
        column_stride: u64,
    },
    Struct(Vec<Field>),
}

pub struct Field {
    pub old_offset: u64,
    pub offset: u64,
    pub layout: Rc<Layout>,
}

/// A member of a constant buffer, or of a struct in one.
pub struct Member {
    pub ty: Type,
    pub old_offset: u64,
    pub shape: Option<Shape>,
    /// Whether the shader chose the offset.
    pub placed: bool,
}

pub struct Layouts<'m> {
    module: &'m Module,
    pub notes: &'m Notes,
    structured: RefCell<FxHashMap<Type, Rc<Layout>>>,
    constant: RefCell<FxHashMap<Type, Rc<Layout>>>,
}

impl Layout {
    fn new(ty: Type, parts: Parts, old_size: u64, size: u64) -> Rc<Layout> {
        let moved = match &parts {
            Parts::Whole(_) => false,
            Parts::Array { element, old_stride, stride, .. } => {
                element.moved || old_stride != stride
            }
            Parts::Matrix { shape, .. } => shape.row_major,
            Parts::Struct(fields) => {
                fields.iter().any(|field| field.layout.moved || field.old_offset != field.offset)
            }
        };
        Rc::new(Layout { ty, parts, old_size, size, moved: moved || old_size != size })
    }

    /// Clang's `sizeof`, which it copies by. Unlike its IR, it gives three-lane vectors a fourth.
    pub fn source_size(&self) -> u64 {
        match &self.parts {
            Parts::Whole(ty) if ty.lanes() == 3 => 4 * scalar_size(*ty),
            Parts::Array { element, length, .. } => length * element.source_size(),
            _ => self.old_size,
        }
    }

    /// A type that has the sizes and offsets of a structured layout.
    pub fn packed_type(&self) -> Type {
        match &self.parts {
            Parts::Whole(ty) if ty.is_vector() => ty.scalar().array(ty.lanes().into()),
            Parts::Whole(_) | Parts::Matrix { .. } => self.ty,
            Parts::Array { element, length, .. } => element.packed_type().array(*length),
            Parts::Struct(fields) => {
                let types: Vec<_> = fields.iter().map(|field| field.layout.packed_type()).collect();
                self.ty.context().new_struct(&format!("{}.packed", self.ty.name()), &types, false)
            }
        }
    }

    /// The widest scalar's size.
    fn alignment(&self) -> u64 {
        match &self.parts {
            Parts::Whole(ty) | Parts::Matrix { element: ty, .. } => scalar_size(*ty).max(1),
            Parts::Array { element, .. } => element.alignment(),
            Parts::Struct(fields) => {
                fields.iter().map(|field| field.layout.alignment()).max().unwrap_or(1)
            }
        }
    }

    /// Whether this starts a new row of a constant buffer, wherever the last member ended.
    fn starts_row(&self) -> bool {
        match self.parts {
            Parts::Whole(_) => false,
            Parts::Matrix { shape, .. } => shape.lines().0 > 1,
            _ => true,
        }
    }
}

impl Shape {
    /// How many rows or columns are stored one after another, and their length.
    fn lines(self) -> (u64, u64) {
        if self.row_major { (self.rows, self.columns) } else { (self.columns, self.rows) }
    }
}

pub fn scalar_size(ty: Type) -> u64 {
    (ty.bits() / 8).into()
}

/// HLSL has no 8-bit type.
fn is_padding(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Array(element, _) => element.kind() == TypeKind::Int(8),
        TypeKind::Target => ty.name() == "dx.Padding",
        kind => kind == TypeKind::Int(8),
    }
}

/// The fields of a struct that are not padding, with their numbers.
pub fn fields(ty: Type) -> Vec<(u32, Type)> {
    (0..).zip(ty.fields()).filter(|(_, ty)| !is_padding(*ty)).collect()
}

impl<'m> Layouts<'m> {
    pub fn new(module: &'m Module, notes: &'m Notes) -> Self {
        Layouts { module, notes, structured: RefCell::default(), constant: RefCell::default() }
    }

    pub fn members(&self, ty: Type) -> Vec<Member> {
        let fields = fields(ty);
        // The IR's name is `struct.Name`, `class.Name` or `Name`, and then perhaps a number.
        let name = ty.name();
        let owner = name.split('.').find(|part| !["struct", "class"].contains(part));
        let member = |(position, &(index, field)): (usize, &(u32, Type))| Member {
            ty: field,
            old_offset: self.module.field_offset(ty, index),
            shape: owner
                .and_then(|owner| self.notes.shape_of_field(owner, fields.len() - position)),
            placed: false,
        };
        fields.iter().enumerate().map(member).collect()
    }

    fn whole(&self, ty: Type) -> Rc<Layout> {
        let size = self.module.store_size(ty);
        Layout::new(ty, Parts::Whole(ty), size, size)
    }

    /// A matrix whose stored lines each start at a multiple of `line_alignment`.
    fn matrix(&self, element: Type, shape: Shape, line_alignment: u64) -> Rc<Layout> {
        let (step, (lines, length)) = (scalar_size(element), shape.lines());
        let line = (length * step).next_multiple_of(line_alignment);
        let (row_stride, column_stride) = if shape.row_major { (line, step) } else { (step, line) };
        // In a constant buffer, DXC leaves room for 32-bit elements after a 16-bit matrix.
        let last_step = if line_alignment == ROW { step.max(4) } else { step };
        let parts = Parts::Matrix { element, shape, row_stride, column_stride };
        Layout::new(
            element.array(lines * length),
            parts,
            lines * length * step,
            (lines - 1) * line + length * last_step,
        )
    }

    /// The layout of a value in a structured or byte-address buffer.
    pub fn structured(&self, ty: Type) -> Rc<Layout> {
        if let Some(known) = self.structured.borrow().get(&ty) {
            return known.clone();
        }
        let layout = self.structured_member(ty, None);
        self.structured.borrow_mut().insert(ty, layout.clone());
        layout
    }

    fn structured_member(&self, ty: Type, shape: Option<Shape>) -> Rc<Layout> {
        match (ty.kind(), shape) {
            (TypeKind::Array(element, length), Some(shape))
                if !element.is_aggregate() && length == shape.rows * shape.columns =>
            {
                self.matrix(element, shape, 1)
            }
            (TypeKind::Array(inner, length), _) => {
                let element = match shape {
                    Some(_) => self.structured_member(inner, shape),
                    None => self.structured(inner),
                };
                let (old_stride, stride) = (self.module.size_of(inner), element.size);
                let parts = Parts::Array { element, length, old_stride, stride };
                Layout::new(ty, parts, length * old_stride, length * stride)
            }
            (TypeKind::Struct, _) => {
                let (mut end, mut widest) = (0u64, 1);
                let place = |Member { ty, old_offset, shape, .. }| {
                    let layout = match shape {
                        Some(_) => self.structured_member(ty, shape),
                        None => self.structured(ty),
                    };
                    let offset = end.next_multiple_of(layout.alignment());
                    (end, widest) = (offset + layout.size, widest.max(layout.alignment()));
                    Field { old_offset, offset, layout }
                };
                let fields = Parts::Struct(self.members(ty).into_iter().map(place).collect());
                Layout::new(ty, fields, self.module.size_of(ty), end.next_multiple_of(widest))
            }
            _ => self.whole(ty),
        }
    }

    /// The layout of a constant buffer, or of a struct in one. An error is the position of a
    /// member with a matrix of unknown shape.
    pub fn constants(&self, ty: Type, members: &[Member]) -> Result<Rc<Layout>, usize> {
        // Clang makes its own structs for a `cbuffer`. A `ConstantBuffer<T>` has the plain `T`.
        let padded = !["struct.", "class."].iter().any(|kind| ty.name().starts_with(kind));
        let (mut end, mut fields) = (0u64, Vec::new());
        for (position, &Member { ty, old_offset, shape, placed }) in members.iter().enumerate() {
            let layout = self.constant_member(ty, shape, padded).ok_or(position)?;
            let aligned = end.next_multiple_of(layout.alignment());
            let offset = if placed {
                old_offset
            } else if layout.starts_row() || aligned % ROW + layout.size > ROW {
                end.next_multiple_of(ROW)
            } else {
                aligned
            };
            end = offset + layout.size;
            fields.push(Field { old_offset, offset, layout });
        }
        Ok(Layout::new(ty, Parts::Struct(fields), self.module.size_of(ty), end))
    }

    pub fn constant_struct(&self, ty: Type) -> Option<Rc<Layout>> {
        if let Some(known) = self.constant.borrow().get(&ty) {
            return Some(known.clone());
        }
        let layout = self.constants(ty, &self.members(ty)).ok()?;
        self.constant.borrow_mut().insert(ty, layout.clone());
        Some(layout)
    }

    fn constant_member(&self, ty: Type, shape: Option<Shape>, padded: bool) -> Option<Rc<Layout>> {
        let array = |element: Type, length: u64, old_stride: u64| {
            let element = self.constant_member(element, shape, padded)?;
            let stride = element.size.next_multiple_of(ROW);
            let size = length.saturating_sub(1) * stride + element.size;
            let parts = Parts::Array { element, length, old_stride, stride };
            Some(Layout::new(ty, parts, self.module.size_of(ty), size))
        };
        match ty.kind() {
            TypeKind::Array(element, length) if !element.is_vector() && element.bits() > 0 => {
                let square = |side| Shape { rows: side, columns: side, row_major: false };
                match shape {
                    Some(shape) if shape.rows * shape.columns == length => {
                        Some(self.matrix(element, shape, ROW))
                    }
                    Some(Shape { rows: 0, .. }) => array(element, length, scalar_size(element)),
                    _ if length == 1 => array(element, 1, scalar_size(element)),
                    // An array of scalars would have padding, so this is a matrix.
                    None if padded && [9, 16].contains(&length) => {
                        Some(self.matrix(element, square(length.isqrt()), ROW))
                    }
                    _ => None,
                }
            }
            TypeKind::Array(element, length) => {
                array(element, length, self.module.size_of(element))
            }
            // `<{ [N - 1 x <{ T, padding }>], T }>` is an array whose last element has no padding.
            TypeKind::Struct if ty.name().is_empty() => {
                let TypeKind::Array(padded, length) = ty.member(0)?.kind() else { return None };
                array(ty.member(1)?, length + 1, self.module.size_of(padded))
            }
            TypeKind::Struct => self.constant_struct(ty),
            _ => Some(self.whole(ty)),
        }
    }
}
