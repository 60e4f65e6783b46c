//! The types of the variables in buffers, as reflection gives them to an engine.

use std::rc::Rc;

use super::{numbered::Numbered, signature::Scalar};

/// The bytes in a row of a constant buffer.
pub const ROW: u32 = 16;

/// How deep arrays and structs may nest.
pub const MOST_NESTING: u32 = 64;

/// `!dx.typeAnnotations`, whose nodes each start with one of these numbers.
pub mod annotations {
    pub const NAME: &str = "dx.typeAnnotations";
    pub const STRUCTS: u32 = 0;
}

/// The tags in the annotation of a struct's member.
pub mod tag {
    pub const MATRIX: u32 = 2;
    pub const OFFSET: u32 = 3;
    pub const NAME: u32 = 6;
    pub const SCALAR: u32 = 7;
    pub const IS_USED: u32 = 9;
    pub const BIT_FIELDS: u32 = 11;
    pub const BIT_WIDTH: u32 = 12;
    pub const LANES: u32 = 13;
}

/// The last number of a matrix's annotation.
pub const ROW_MAJOR: u32 = 1;
pub const COLUMN_MAJOR: u32 = 2;

/// Each 16-bit scalar, with its names when it has exactly 16 bits and when it may have more.
const NARROW_NAMES: [(Scalar, &str, &str); 3] = [
    (Scalar::I16, "int16_t", "min16int"),
    (Scalar::U16, "uint16_t", "min16uint"),
    (Scalar::F16, "float16_t", "min16float"),
];

pub fn scalar_named(name: &str) -> Option<Scalar> {
    let narrow = NARROW_NAMES.iter().find(|(_, exact, least)| [*exact, *least].contains(&name));
    narrow.map(|row| row.0).or_else(|| Scalar::from_name(name))
}

/// Whether 16-bit scalars have exactly 16 bits. Otherwise each takes a word in a buffer.
#[derive(Clone, Copy)]
pub struct Precision {
    pub is_native: bool,
}

impl Precision {
    pub fn name(self, scalar: Scalar) -> &'static str {
        match NARROW_NAMES.iter().find(|row| row.0 == scalar) {
            Some(&(_, exact, _)) if self.is_native => exact,
            Some(&(_, _, least)) => least,
            None => scalar.name(),
        }
    }

    pub fn bytes(self, scalar: Scalar) -> u32 {
        (scalar.bits() / 8).max(if self.is_native { 2 } else { 4 })
    }
}

#[derive(Clone)]
pub enum Type {
    Scalar(Scalar),
    Vector(Scalar, u32),
    Matrix(Matrix),
    Array(Rc<Type>, u32),
    Struct(Rc<Struct>),
}

#[derive(Clone, Copy)]
pub struct Matrix {
    pub scalar: Scalar,
    pub rows: u32,
    pub columns: u32,
    pub is_row_major: bool,
}

impl Matrix {
    /// How many vectors it is stored as, and the lanes of each.
    pub fn vectors(self) -> (u32, u32) {
        if self.is_row_major { (self.rows, self.columns) } else { (self.columns, self.rows) }
    }

    pub fn order(self) -> &'static str {
        if self.is_row_major { "row_major" } else { "column_major" }
    }
}

pub struct Struct {
    pub name: String,
    pub members: Vec<Member>,
}

pub struct Member {
    pub name: String,
    /// In bytes, from the start of its struct.
    pub offset: u32,
    pub ty: Type,
    /// The name and width of each, from the lowest bit.
    pub bit_fields: Vec<(String, u32)>,
}

/// What a constant or structured buffer holds.
#[derive(Clone)]
pub struct Contents {
    pub ty: Type,
    /// Those of the array of resources, if there is one. 0 is unbounded.
    pub lengths: Vec<u32>,
}

impl Type {
    /// What nested arrays hold in the end, and their lengths from the outermost.
    pub fn innermost(&self) -> (&Type, Vec<u32>) {
        let (mut ty, mut lengths) = (self, Vec::new());
        while let Type::Array(element, length) = ty {
            lengths.push(*length);
            ty = element;
        }
        (ty, lengths)
    }

    /// A struct's members. Other types have none.
    pub fn members(&self) -> &[Member] {
        if let Type::Struct(it) = self { &it.members } else { &[] }
    }

    /// The bytes up to its last one in a constant buffer, where each element starts a row.
    pub fn size_in_rows(&self, precision: Precision) -> u32 {
        let repeated = |size: u32, count: u32| {
            let stride = size.div_ceil(ROW).saturating_mul(ROW);
            count.checked_sub(1).map_or(0, |rest| stride.saturating_mul(rest).saturating_add(size))
        };
        match self {
            Type::Scalar(scalar) => precision.bytes(*scalar),
            Type::Vector(scalar, lanes) => precision.bytes(*scalar).saturating_mul(*lanes),
            Type::Matrix(matrix) => {
                let (count, lanes) = matrix.vectors();
                repeated(precision.bytes(matrix.scalar).saturating_mul(lanes), count)
            }
            Type::Array(element, length) => repeated(element.size_in_rows(precision), *length),
            Type::Struct(it) => {
                let last = it.members.iter().max_by_key(|member| member.offset);
                last.map_or(0, |last| last.offset.saturating_add(last.ty.size_in_rows(precision)))
            }
        }
    }

    /// Its alignment in a structured buffer: that of its widest scalar.
    pub fn packed_alignment(&self, precision: Precision) -> u32 {
        match self {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => precision.bytes(*scalar),
            Type::Matrix(matrix) => precision.bytes(matrix.scalar),
            Type::Array(element, _) => element.packed_alignment(precision),
            Type::Struct(it) => {
                it.members.iter().map(|it| it.ty.packed_alignment(precision)).max().unwrap_or(1)
            }
        }
    }

    /// Its size in a structured buffer.
    pub fn packed_size(&self, precision: Precision) -> u32 {
        match self {
            Type::Scalar(_) | Type::Vector(..) => self.size_in_rows(precision),
            Type::Matrix(it) => {
                precision.bytes(it.scalar).saturating_mul(it.rows).saturating_mul(it.columns)
            }
            Type::Array(element, length) => element.packed_size(precision).saturating_mul(*length),
            Type::Struct(it) => {
                let end =
                    |last: &Member| last.offset.saturating_add(last.ty.packed_size(precision));
                let end = it.members.last().map_or(0, end);
                end.checked_next_multiple_of(self.packed_alignment(precision)).unwrap_or(u32::MAX)
            }
        }
    }
}
