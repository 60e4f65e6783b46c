//! What an expansion asks of a call's arguments.

use crate::llvm::Value;

/// A kind of argument. Numbers may be scalars or vectors.
#[derive(Clone, Copy)]
pub enum Operand {
    Floats,
    Integers,
    /// Floats or integers.
    Numbers,
    /// A vector of three floats.
    Vector3,
    Pointer,
    /// The type of the first argument.
    LikeFirst,
    Any,
}

use Operand::*;

pub const FLOAT: &[Operand] = &[Floats];
pub const TWO_FLOATS: &[Operand] = &[Floats, LikeFirst];
pub const THREE_FLOATS: &[Operand] = &[Floats, LikeFirst, LikeFirst];
pub const INTEGER: &[Operand] = &[Integers];
pub const TWO_INTEGERS: &[Operand] = &[Integers, LikeFirst];
pub const THREE_INTEGERS: &[Operand] = &[Integers, LikeFirst, LikeFirst];

pub fn fit(operands: &[Operand], arguments: &[Value]) -> bool {
    let fits = |(operand, argument): (&Operand, &Value)| {
        let ty = argument.ty();
        match operand {
            Floats => ty.scalar().is_float(),
            Integers => ty.scalar().is_int(),
            Numbers => ty.bits() > 0,
            Vector3 => ty.scalar().is_float() && ty.lanes() == 3,
            Pointer => ty.is_pointer(),
            LikeFirst => ty == arguments[0].ty(),
            Any => true,
        }
    };
    operands.len() == arguments.len() && operands.iter().zip(arguments).all(fits)
}

/// The operands in words, for a message.
pub fn describe(operands: &[Operand]) -> String {
    let in_words = |&operand| match operand {
        Floats => "floats",
        Integers => "integers",
        Numbers => "numbers",
        Vector3 => "three floats",
        Pointer => "a pointer",
        LikeFirst => "the same type",
        Any => "a value",
    };
    operands.iter().map(in_words).collect::<Vec<_>>().join(", ")
}
