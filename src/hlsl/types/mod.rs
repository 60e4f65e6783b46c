//! HLSL's types, their names, and how they lie in buffers.

pub mod layout;
mod modifiers;
pub mod names;
mod number;
mod numeric;
mod object;
mod record;
mod scalar;

use std::{fmt, rc::Rc};

pub use self::{
    modifiers::{Annotations, Modifiers},
    number::Number,
    numeric::{Numeric, Shape},
    object::{Access, Object, ObjectKind},
    record::{BitField, Enum, Field, Members, Struct},
    scalar::Scalar,
};
use crate::{
    error::{Result, fail},
    input::Location,
    limits,
};

#[derive(Clone, PartialEq)]
pub enum Type {
    Void,
    String,
    Numeric(Numeric),
    Enum(Rc<Enum>),
    Array(Rc<Array>),
    Struct(Rc<Struct>),
    Object(Rc<Object>),
}

#[derive(PartialEq)]
pub struct Array {
    pub element: Type,
    /// Zero if it is not given.
    pub length: u32,
    pub patch: Option<Patch>,
}

/// `InputPatch<T, N>` and `OutputPatch<T, N>` are arrays with a role.
#[derive(Clone, Copy, PartialEq)]
pub enum Patch {
    Input,
    Output,
}

/// What a value is made of, once its structs, arrays, vectors and matrices are taken apart.
#[derive(Clone, PartialEq)]
pub enum Leaf {
    Scalar(Scalar),
    Object(Rc<Object>),
}

/// What one item of an initializer list fills: a leaf, or some of its bits.
pub struct Slot {
    pub leaf: usize,
    pub ty: Leaf,
    pub bits: Option<std::ops::Range<u32>>,
}

/// What a type holds, at any depth.
#[derive(Clone, Copy, Default)]
pub struct Contents {
    pub leaves: u64,
    /// The members that are neither structs nor arrays. An array counts as one of its elements.
    pub parts: u64,
    pub depth: u32,
    pub has_numbers: bool,
    pub has_objects: bool,
    pub has_ray_queries: bool,
    pub has_arrays: bool,
    pub has_bit_fields: bool,
    pub has_precise: bool,
}

impl From<Numeric> for Type {
    fn from(numeric: Numeric) -> Type {
        Type::Numeric(numeric)
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Type {
        Type::Numeric(Numeric::new(scalar, Shape::Scalar))
    }
}

impl From<Object> for Type {
    fn from(object: Object) -> Type {
        Type::Object(Rc::new(object))
    }
}

impl Type {
    pub fn vector(scalar: Scalar, lanes: u32) -> Type {
        Numeric::new(scalar, Shape::Vector(lanes)).into()
    }

    pub fn array(self, length: u32) -> Type {
        Type::Array(Rc::new(Array { element: self, length, patch: None }))
    }

    /// An enum counts as its integer.
    pub fn numeric(&self) -> Option<Numeric> {
        match self {
            Type::Numeric(numeric) => Some(*numeric),
            Type::Enum(declared) => Some(Numeric::new(declared.scalar, Shape::Scalar)),
            _ => None,
        }
    }

    pub fn scalar(&self) -> Option<Scalar> {
        self.numeric().map(|numeric| numeric.scalar)
    }

    pub fn object(&self) -> Option<&Rc<Object>> {
        if let Type::Object(object) = self { Some(object) } else { None }
    }

    pub fn record(&self) -> Option<&Rc<Struct>> {
        if let Type::Struct(record) = self { Some(record) } else { None }
    }

    /// The element of all its dimensions, or the type itself if it is no array.
    pub fn innermost(&self) -> &Type {
        if let Type::Array(array) = self { array.element.innermost() } else { self }
    }

    /// The lengths of its dimensions, from the outermost.
    pub fn lengths(&self) -> Vec<u32> {
        let Type::Array(array) = self else { return Vec::new() };
        std::iter::once(array.length).chain(array.element.lengths()).collect()
    }

    /// The same dimensions of another element.
    pub fn with_innermost(&self, element: Type) -> Type {
        let Type::Array(array) = self else { return element };
        Type::Array(Rc::new(Array { element: array.element.with_innermost(element), ..**array }))
    }

    pub fn is_complete(&self) -> bool {
        match self.innermost() {
            Type::Struct(record) => record.is_complete(),
            Type::Void => false,
            _ => true,
        }
    }

    pub fn contents(&self) -> Contents {
        let single = Contents { leaves: 1, parts: 1, ..Contents::default() };
        match self {
            Type::Void | Type::String => Contents::default(),
            Type::Enum(_) => Contents { has_numbers: true, ..single },
            Type::Numeric(numeric) => {
                Contents { leaves: numeric.lanes().into(), has_numbers: true, ..single }
            }
            Type::Object(object) => {
                let depth = object.element.as_ref().map_or(0, |it| it.contents().depth + 1);
                let has_ray_queries = object.kind == ObjectKind::RayQuery;
                Contents { has_objects: true, has_ray_queries, depth, ..single }
            }
            Type::Struct(record) => record.members().contents,
            Type::Array(array) => {
                let element = array.element.contents();
                let leaves = element.leaves.saturating_mul(array.length.into());
                Contents { leaves, depth: element.depth + 1, has_arrays: true, ..element }
            }
        }
    }

    pub fn check_value_size(&self, location: Location) -> Result {
        if self.contents().leaves > limits::VALUE_SCALARS {
            fail!(
                location,
                "a value of more than {} scalars cannot be used whole",
                limits::VALUE_SCALARS
            );
        }
        Ok(())
    }

    pub fn leaf_count(&self) -> usize {
        self.contents().leaves as usize
    }

    /// In the order of declaration, and a matrix row by row.
    pub fn leaves(&self) -> Vec<Leaf> {
        let mut slots = Vec::new();
        self.add_slots(false, &mut 0, &mut slots);
        slots.into_iter().map(|slot| slot.ty).collect()
    }

    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.add_slots(true, &mut 0, &mut slots);
        slots
    }

    fn add_slots(&self, by_bit_field: bool, next: &mut usize, slots: &mut Vec<Slot>) {
        let mut add = |ty: Leaf| {
            slots.push(Slot { leaf: *next, ty, bits: None });
            *next += 1;
        };
        match self {
            _ if self.leaf_count() == 0 => {}
            Type::Void | Type::String => {}
            Type::Enum(declared) => add(Leaf::Scalar(declared.scalar)),
            Type::Numeric(it) => (0..it.lanes()).for_each(|_| add(Leaf::Scalar(it.scalar))),
            Type::Object(object) => add(Leaf::Object(object.clone())),
            Type::Array(array) => {
                (0..array.length).for_each(|_| array.element.add_slots(by_bit_field, next, slots));
            }
            Type::Struct(record) => {
                for field in &record.members().fields {
                    if !by_bit_field || field.bit_fields.is_empty() {
                        field.ty.add_slots(by_bit_field, next, slots);
                        continue;
                    }
                    let named = field.bit_fields.iter().filter(|it| !it.name.is_empty());
                    slots.extend(named.map(|it| Slot {
                        leaf: *next,
                        ty: Leaf::Scalar(it.scalar),
                        bits: Some(it.bits.clone()),
                    }));
                    *next += 1;
                }
            }
        }
    }
}

impl Leaf {
    pub fn scalar(&self) -> Option<Scalar> {
        if let Leaf::Scalar(scalar) = self { Some(*scalar) } else { None }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Void => f.write_str("void"),
            Type::String => f.write_str("string"),
            Type::Numeric(numeric) => numeric.fmt(f),
            Type::Enum(declared) => f.write_str(&declared.name),
            Type::Struct(record) => f.write_str(&record.name),
            Type::Object(object) => object.fmt(f),
            Type::Array(array) => match array.patch {
                Some(Patch::Input) => write!(f, "InputPatch<{}, {}>", array.element, array.length),
                Some(Patch::Output) => {
                    write!(f, "OutputPatch<{}, {}>", array.element, array.length)
                }
                None => {
                    self.innermost().fmt(f)?;
                    self.lengths().into_iter().try_for_each(|length| match length {
                        0 => f.write_str("[]"),
                        _ => write!(f, "[{length}]"),
                    })
                }
            },
        }
    }
}
