//! The scalar types, and the one that two of them meet in.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scalar {
    Bool,
    /// A number without a suffix, before HLSL 202x. It takes its type from its use.
    LiteralInt,
    LiteralFloat,
    /// It and `min10float` are computed in 16 bits, and only overloads tell them apart.
    Min12Int,
    Min16Int,
    Min16Uint,
    Int16,
    Uint16,
    Int,
    Uint,
    Int64,
    Uint64,
    /// Four bytes in a word.
    PackedInt8,
    PackedUint8,
    Min10Float,
    Min16Float,
    Float16,
    /// `half` without 16-bit types: a `float` that overloads can tell apart.
    WideHalf,
    /// The names of minimum precision with 16-bit types: exact types that overloads can tell apart.
    ExactMin12Int,
    ExactMin16Int,
    ExactMin16Uint,
    ExactMin10Float,
    ExactMin16Float,
    Float,
    Double,
}

use Scalar::*;

impl Scalar {
    /// The 16-bit type that a name of minimum precision stands for, or else itself.
    pub fn exact(self) -> Scalar {
        match self {
            ExactMin12Int | ExactMin16Int => Int16,
            ExactMin16Uint => Uint16,
            ExactMin10Float | ExactMin16Float => Float16,
            other => other,
        }
    }

    /// The type that its name has without 16-bit types, if that is of minimum precision.
    pub fn as_named(self) -> Scalar {
        match self {
            ExactMin12Int => Min12Int,
            ExactMin16Int => Min16Int,
            ExactMin16Uint => Min16Uint,
            ExactMin10Float => Min10Float,
            ExactMin16Float => Min16Float,
            other => other,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(
            self.exact(),
            LiteralFloat | Min10Float | Min16Float | Float16 | WideHalf | Float | Double
        )
    }

    pub fn is_integer(self) -> bool {
        !self.is_float() && self != Bool
    }

    pub fn is_signed(self) -> bool {
        matches!(self.exact(), LiteralInt | Min12Int | Min16Int | Int16 | Int | Int64)
    }

    pub fn is_unsigned(self) -> bool {
        self.is_integer() && !self.is_signed()
    }

    pub fn is_literal(self) -> bool {
        matches!(self, LiteralInt | LiteralFloat)
    }

    pub fn is_minimum_precision(self) -> bool {
        matches!(self, Min12Int | Min16Int | Min16Uint | Min10Float | Min16Float)
    }

    /// The one that is for its kind of number.
    pub fn choose<T: Copy>(self, [float, signed, unsigned]: [T; 3]) -> T {
        match self {
            _ if self.is_float() => float,
            _ if self.is_signed() => signed,
            _ => unsigned,
        }
    }

    /// The bits that it is computed in.
    pub fn bits(self) -> u32 {
        match self {
            Bool => 1,
            Min12Int | Min16Int | Min16Uint | Min10Float | Min16Float => 16,
            ExactMin12Int | ExactMin16Int | ExactMin16Uint | ExactMin10Float | ExactMin16Float => {
                16
            }
            Int16 | Uint16 | Float16 => 16,
            Int | Uint | PackedInt8 | PackedUint8 | WideHalf | Float => 32,
            LiteralInt | LiteralFloat | Int64 | Uint64 | Double => 64,
        }
    }

    /// The type that holds it in a buffer.
    pub fn stored(self) -> Scalar {
        match self {
            Bool | Min16Uint => Uint,
            Min12Int | Min16Int => Int,
            Min10Float | Min16Float => Float,
            other => other.concrete().exact(),
        }
    }

    pub fn stored_bytes(self) -> u32 {
        self.stored().bits() / 8
    }

    /// The type that a literal has if its use asks for none.
    pub fn concrete(self) -> Scalar {
        match self {
            LiteralInt => Int,
            LiteralFloat => Float,
            other => other,
        }
    }

    pub fn integer(bits: u32, is_unsigned: bool) -> Scalar {
        match (bits, is_unsigned) {
            (16, false) => Int16,
            (16, true) => Uint16,
            (64, false) => Int64,
            (64, true) => Uint64,
            (_, false) => Int,
            (_, true) => Uint,
        }
    }

    /// The type that an operator on the two computes in. Unlike in C, nothing is promoted to `int`
    /// first, and an unsigned operand of any width makes the result unsigned.
    pub fn common(self, other: Scalar) -> Scalar {
        let (floats, is_either_unsigned) =
            ((self.is_float(), other.is_float()), self.is_unsigned() || other.is_unsigned());
        let adapts = |scalar: Scalar| scalar.is_literal() || scalar == Bool;
        match floats {
            _ if self == other => self,
            _ if self.is_literal() && other.is_literal() => LiteralFloat,
            (true, false) if self == WideHalf && !adapts(other) => Float,
            (false, true) if other == WideHalf && !adapts(self) => Float,
            (true, false) => self.concrete(),
            (false, true) => other.concrete(),
            _ if adapts(self) && adapts(other) => Int,
            _ if adapts(self) => other,
            _ if adapts(other) => self,
            (true, true) => match self.bits().max(other.bits()) {
                16 if self.is_minimum_precision() && other.is_minimum_precision() => Min16Float,
                16 => Float16,
                32 => Float,
                _ => Double,
            },
            _ if self.is_minimum_precision() && other.is_minimum_precision() => {
                if is_either_unsigned {
                    Min16Uint
                } else {
                    Min16Int
                }
            }
            _ => Scalar::integer(self.bits().max(other.bits()), is_either_unsigned),
        }
    }

    /// Whether the other type is a wider one of its family.
    pub fn promotes_to(self, wider: Scalar) -> bool {
        let rank = |float| {
            [Min10Float, Min16Float, Float16, WideHalf, Float, Double]
                .iter()
                .position(|&it| it == float)
        };
        match (rank(self.exact()), rank(wider.exact())) {
            (Some(own), Some(other)) => own < other,
            _ if self.is_literal() || wider.is_literal() => false,
            _ if !self.is_integer() || !wider.is_integer() => false,
            _ if self.is_minimum_precision() && self.is_signed() != wider.is_signed() => false,
            _ => self.bits() < wider.bits() || (self, wider) == (Min12Int, Min16Int),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Bool => "bool",
            LiteralInt => "literal int",
            LiteralFloat => "literal float",
            Min12Int | ExactMin12Int => "min12int",
            Min10Float | ExactMin10Float => "min10float",
            Min16Int | ExactMin16Int => "min16int",
            Min16Uint | ExactMin16Uint => "min16uint",
            Int16 => "int16_t",
            Uint16 => "uint16_t",
            Int => "int",
            Uint => "uint",
            Int64 => "int64_t",
            Uint64 => "uint64_t",
            PackedInt8 => "int8_t4_packed",
            PackedUint8 => "uint8_t4_packed",
            Min16Float | ExactMin16Float => "min16float",
            Float16 => "float16_t",
            WideHalf => "half",
            Float => "float",
            Double => "double",
        })
    }
}
