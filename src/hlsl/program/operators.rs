//! The operators, and what they give for constants.

use std::cmp::Ordering;

use crate::types::{Number, Scalar};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum UnaryOperator {
    Plus,
    Negate,
    Not,
    Complement,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    Equal,
    NotEqual,
    LogicalAnd,
    LogicalOr,
}

use BinaryOperator::*;
use UnaryOperator::*;

const PREFIX: usize = "operator".len();

const UNARY: [(UnaryOperator, &str); 4] =
    [(Plus, "operator+"), (Negate, "operator-"), (Not, "operator!"), (Complement, "operator~")];

const BINARY: [(BinaryOperator, &str); 18] = [
    (Add, "operator+"),
    (Subtract, "operator-"),
    (Multiply, "operator*"),
    (Divide, "operator/"),
    (Remainder, "operator%"),
    (ShiftLeft, "operator<<"),
    (ShiftRight, "operator>>"),
    (And, "operator&"),
    (Or, "operator|"),
    (Xor, "operator^"),
    (Less, "operator<"),
    (Greater, "operator>"),
    (LessOrEqual, "operator<="),
    (GreaterOrEqual, "operator>="),
    (Equal, "operator=="),
    (NotEqual, "operator!="),
    (LogicalAnd, "operator&&"),
    (LogicalOr, "operator||"),
];

impl UnaryOperator {
    pub fn spelled(symbol: &str) -> Option<UnaryOperator> {
        UNARY.iter().find(|(_, name)| &name[PREFIX..] == symbol).map(|&(operator, _)| operator)
    }

    pub fn method_name(self) -> &'static str {
        UNARY[self as usize].1
    }

    pub fn symbol(self) -> &'static str {
        &self.method_name()[PREFIX..]
    }

    pub fn apply(self, operand: Number, ty: Scalar) -> Number {
        match (self, operand) {
            (Plus, _) => operand,
            (Negate, Number::Float(value)) => Number::Float(-value),
            (Negate, Number::Int(value)) => Number::int(value.wrapping_neg(), ty),
            (Not | Complement, _) => Number::int(!operand.as_int(), ty),
        }
    }
}

impl BinaryOperator {
    pub fn spelled(symbol: &str) -> Option<BinaryOperator> {
        BINARY.iter().find(|(_, name)| &name[PREFIX..] == symbol).map(|&(operator, _)| operator)
    }

    pub fn method_name(self) -> &'static str {
        BINARY[self as usize].1
    }

    pub fn symbol(self) -> &'static str {
        &self.method_name()[PREFIX..]
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, ShiftLeft | ShiftRight)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, And | Or | Xor)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, LogicalAnd | LogicalOr)
    }

    /// Both operands have this type. `None` for an integer that is divided by zero.
    pub fn apply(self, left: Number, right: Number, ty: Scalar) -> Option<Number> {
        if self.is_comparison() {
            let order = match (left, right) {
                (Number::Int(a), Number::Int(b)) if ty.is_signed() => Some(a.cmp(&b)),
                (Number::Int(a), Number::Int(b)) => Some((a as u64).cmp(&(b as u64))),
                _ => left.as_float().partial_cmp(&right.as_float()),
            };
            return Some(Number::Int(self.holds_for(order).into()));
        }
        match ty.is_float() {
            true => Some(Number::float(self.on_floats(left.as_float(), right.as_float())?, ty)),
            false => Some(Number::int(self.on_integers(left.as_int(), right.as_int(), ty)?, ty)),
        }
    }

    fn holds_for(self, order: Option<Ordering>) -> bool {
        match order {
            Some(Ordering::Less) => matches!(self, Less | LessOrEqual | NotEqual),
            Some(Ordering::Equal) => matches!(self, Equal | LessOrEqual | GreaterOrEqual),
            Some(Ordering::Greater) => matches!(self, Greater | GreaterOrEqual | NotEqual),
            None => self == NotEqual,
        }
    }

    fn on_floats(self, a: f64, b: f64) -> Option<f64> {
        Some(match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide => a / b,
            Remainder => a % b,
            _ => return None,
        })
    }

    fn on_integers(self, a: i64, b: i64, ty: Scalar) -> Option<i64> {
        let count = b as u32 & (ty.bits() - 1);
        Some(match (self, ty.is_signed()) {
            (Add, _) => a.wrapping_add(b),
            (Subtract, _) => a.wrapping_sub(b),
            (Multiply, _) => a.wrapping_mul(b),
            (Divide | Remainder, _) if b == 0 => return None,
            (Divide, true) => a.wrapping_div(b),
            (Divide, false) => (a as u64 / b as u64) as i64,
            (Remainder, true) => a.wrapping_rem(b),
            (Remainder, false) => (a as u64 % b as u64) as i64,
            (ShiftLeft, _) => a << count,
            (ShiftRight, true) => a >> count,
            (ShiftRight, false) => (a as u64 >> count) as i64,
            (And | LogicalAnd, _) => a & b,
            (Or | LogicalOr, _) => a | b,
            (Xor, _) => a ^ b,
            _ => return None,
        })
    }
}
