//! Writes LLVM IR as text. Every value is a scalar, a handle or a pointer.

mod arithmetic;
mod builder;
mod lines;
mod module;

use std::fmt;

pub use self::{
    builder::{Block, Builder},
    lines::Lines,
    module::{Module, quoted},
};
use crate::types::{Number, Scalar};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Ty {
    Int(u32),
    Float(u32),
    /// Any other type, as it is written.
    Other(&'static str),
}

pub const VOID: Ty = Ty::Other("void");
pub const POINTER: Ty = Ty::Other("ptr");
pub const SHARED_POINTER: Ty = Ty::Other("ptr addrspace(3)");
pub const I1: Ty = Ty::Int(1);
pub const I8: Ty = Ty::Int(8);
pub const I32: Ty = Ty::Int(32);
pub const F32: Ty = Ty::Float(32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Operand {
    Register(u32),
    /// Extended from its type's width by its sign.
    Int(i64),
    /// The bits of the same number as a double.
    Float(u64),
    Undefined,
    /// What a variable holds until it is written: zero, but an output that is given it stays unwritten.
    Unwritten,
    /// A global's name, with its `@`.
    Global(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Value {
    pub ty: Ty,
    pub operand: Operand,
}

impl From<Scalar> for Ty {
    fn from(scalar: Scalar) -> Ty {
        if scalar.is_float() { Ty::Float(scalar.bits()) } else { Ty::Int(scalar.bits()) }
    }
}

impl Ty {
    pub fn is_float(self) -> bool {
        matches!(self, Ty::Float(_))
    }

    pub fn bits(self) -> u32 {
        if let Ty::Int(bits) | Ty::Float(bits) = self { bits } else { 0 }
    }

    pub fn undefined(self) -> Value {
        Value { ty: self, operand: Operand::Undefined }
    }

    pub fn int(self, value: i64) -> Value {
        self.constant(Number::Int(value))
    }

    pub fn float(self, value: f64) -> Value {
        self.constant(Number::Float(value))
    }

    /// The nearest number of this type. A type that is no number has none, and is left undefined.
    pub fn constant(self, number: Number) -> Value {
        let operand = match self {
            Ty::Int(bits) => Operand::Int(number.as_int() << (64 - bits) >> (64 - bits)),
            Ty::Float(bits) => {
                Operand::Float(Number::rounded(number.as_float(), bits).as_float().to_bits())
            }
            Ty::Other(_) => Operand::Undefined,
        };
        Value { ty: self, operand }
    }
}

pub fn word(value: impl Into<i64>) -> Value {
    I32.int(value.into())
}

pub fn byte(value: impl Into<i64>) -> Value {
    I8.int(value.into())
}

impl Value {
    pub fn as_int(self) -> Option<i64> {
        if let Operand::Int(value) = self.operand { Some(value) } else { None }
    }

    /// Its value if it is a constant, read as this type.
    pub fn as_number(self, scalar: Scalar) -> Option<Number> {
        match self.operand {
            Operand::Int(value) => Some(Number::int(value, scalar)),
            Operand::Float(bits) => Some(Number::Float(f64::from_bits(bits))),
            _ => None,
        }
    }

    pub fn is_constant(self) -> bool {
        matches!(self.operand, Operand::Int(_) | Operand::Float(_))
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Ty::Int(bits) => write!(f, "i{bits}"),
            Ty::Float(16) => f.write_str("half"),
            Ty::Float(32) => f.write_str("float"),
            Ty::Float(_) => f.write_str("double"),
            Ty::Other(text) => f.write_str(text),
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Operand::Register(number) => write!(f, "%v{number}"),
            Operand::Int(value) => value.fmt(f),
            Operand::Float(bits) => write!(f, "0x{bits:016X}"),
            Operand::Undefined => f.write_str("undef"),
            Operand::Unwritten => f.write_str("zeroinitializer"),
            Operand::Global(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.operand)
    }
}

/// Writes its items with commas between them.
pub struct Listed<I>(pub I);

impl<I: Clone + IntoIterator<Item: fmt::Display>> fmt::Display for Listed<I> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (position, item) in self.0.clone().into_iter().enumerate() {
            write!(f, "{}{item}", if position == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}
