//! The value of a constant scalar.

use super::Scalar;

/// An integer is kept extended from its type's width, and a float rounded to its type.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    /// Wraps an integer to a type.
    pub fn int(value: i64, ty: Scalar) -> Number {
        let spare = 64 - ty.bits();
        Number::Int(match ty.is_signed() {
            true => value << spare >> spare,
            false => ((value as u64) << spare >> spare) as i64,
        })
    }

    /// Rounds a float to a type.
    pub fn float(value: f64, ty: Scalar) -> Number {
        Number::rounded(value, ty.bits())
    }

    pub fn rounded(value: f64, bits: u32) -> Number {
        Number::Float(match bits {
            16 => half::f16::from_f64(value).to_f64(),
            32 => f64::from(value as f32),
            _ => value,
        })
    }

    pub fn is_true(self) -> bool {
        match self {
            Number::Int(value) => value != 0,
            Number::Float(value) => value != 0.0,
        }
    }

    pub fn as_int(self) -> i64 {
        match self {
            Number::Int(value) => value,
            Number::Float(value) => value as i64,
        }
    }

    pub fn as_float(self) -> f64 {
        match self {
            Number::Int(value) => value as f64,
            Number::Float(value) => value,
        }
    }

    /// A float that is outside an integer type becomes that type's nearest value, as on a device.
    pub fn convert(self, from: Scalar, to: Scalar) -> Number {
        match self {
            _ if to == Scalar::Bool => Number::Int(self.is_true().into()),
            Number::Int(value) if to.is_float() && from.is_unsigned() => {
                Number::float(value as u64 as f64, to)
            }
            _ if to.is_float() => Number::float(self.as_float(), to),
            Number::Int(value) => Number::int(value, to),
            Number::Float(value) => {
                let range = match to.is_signed() {
                    true => (-(1 << (to.bits() - 1)), (1 << (to.bits() - 1)) - 1),
                    false => (0, (1 << to.bits()) - 1),
                };
                Number::Int((value as i128).clamp(range.0, range.1) as i64)
            }
        }
    }
}
