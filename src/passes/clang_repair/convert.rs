//! Converts between the types that clang gave a value and the type that it meant.

use crate::llvm::{Builder, FloatPredicate, IntPredicate, Opcode, Type, Value};

/// The first lanes of a vector, as a shorter vector or as a scalar.
fn narrow(b: &Builder, value: Value, like: Type) -> Value {
    match value.ty().is_vector() {
        true if !like.is_vector() => b.extract_element(value, b.cx.i32(0)),
        true if like.lanes() < value.ty().lanes() => {
            b.shuffle(value, value.ty().poison(), &(0..like.lanes()).collect::<Vec<_>>())
        }
        _ => value,
    }
}

/// Drops extra lanes and converts the rest, unless that depends on a sign that the IR lacks.
/// Whatever stays wrong is then refused.
pub fn convert(b: &Builder, value: Value, to: Type) -> Value {
    let value = narrow(b, value, to);
    let (from, to) = (value.ty(), value.ty().with_scalar(to.scalar()));
    let opcode = match (from.scalar().is_float(), to.scalar().is_float()) {
        _ if from.bits() == 0 || to.bits() == 0 || from == to => return value,
        (true, true) if from.bits() < to.bits() => Opcode::FPExt,
        (true, true) => Opcode::FPTrunc,
        (true, false) if to.bits() == 1 => return b.fcmp(FloatPredicate::UNE, value, from.zero()),
        (false, false) if to.bits() == 1 => return b.icmp(IntPredicate::NE, value, from.zero()),
        (false, true) if from.bits() == 1 => Opcode::UIToFP,
        (false, false) if from.bits() == 1 => Opcode::ZExt,
        (false, false) if to.bits() < from.bits() => Opcode::Trunc,
        // Where both are defined, the signed and unsigned results agree.
        (true, false) => {
            let [signed, unsigned] =
                [Opcode::FPToSI, Opcode::FPToUI].map(|op| b.cast(op, value, to));
            return b.select(b.fcmp(FloatPredicate::OLT, value, from.zero()), signed, unsigned);
        }
        _ if !value.is_constant() => return value,
        (false, false) => Opcode::SExt,
        (false, true) => Opcode::SIToFP,
    };
    b.cast(opcode, value, to)
}

/// The type that these values were all meant to have.
pub fn meant(values: &[Value]) -> Option<Type> {
    let shape = values.iter().map(|x| x.ty()).min_by_key(|ty| (ty.lanes(), ty.is_vector()))?;
    let surest = values.iter().max_by_key(|x| (!x.is_constant(), x.ty().bits()))?;
    Some(shape.with_scalar(surest.ty().scalar()))
}

/// Whether a numeric cast is between the kinds of number that its opcode says.
pub fn fits(opcode: Opcode, from: Type, to: Type) -> bool {
    use Opcode::*;
    let (narrows, widens) = (to.bits() < from.bits(), to.bits() > from.bits());
    match (from.scalar().is_float(), to.scalar().is_float()) {
        (true, true) => opcode == FPTrunc && narrows || opcode == FPExt && widens,
        (true, false) => matches!(opcode, FPToUI | FPToSI),
        (false, true) => matches!(opcode, UIToFP | SIToFP),
        (false, false) => opcode == Trunc && narrows || matches!(opcode, ZExt | SExt) && widens,
    }
}

/// Clang takes a vector of vectors of floats for integers.
pub fn float_opcode(opcode: Opcode) -> Opcode {
    use Opcode::*;
    match opcode {
        Add => FAdd,
        Sub => FSub,
        Mul => FMul,
        SDiv | UDiv => FDiv,
        SRem | URem => FRem,
        _ => opcode,
    }
}

pub fn float_predicate(predicate: IntPredicate) -> FloatPredicate {
    use IntPredicate::*;
    match predicate {
        EQ => FloatPredicate::OEQ,
        NE => FloatPredicate::UNE,
        SLT | ULT => FloatPredicate::OLT,
        SLE | ULE => FloatPredicate::OLE,
        SGT | UGT => FloatPredicate::OGT,
        SGE | UGE => FloatPredicate::OGE,
    }
}
