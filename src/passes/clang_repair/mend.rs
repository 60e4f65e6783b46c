//! Makes valid the IR that clang writes for three kinds of matrix expression.
//!
//! - A `bool` matrix is loaded as words, which are then used as if they were bits.
//! - A swizzle of a constant row, `m[1].xy`, has as many lanes as the row. The extra ones come
//!   from uninitialised memory in clang, and its users expect the swizzle's own width.
//! - The scalar in `(float2x2)1` keeps its own type, or goes through casts that make no sense.
//!
//! So each operand is converted to the type that its user expects.

use rustc_hash::FxHashSet;

use super::{Problem, initializers::Initializers};
use crate::llvm::{Builder, FloatPredicate, Function, IntPredicate, Module, Opcode, Type, Value};
use crate::passes::intrinsics;

/// Marks a store whose value may still have extra lanes. Only its destination can tell.
pub const MAYBE_TOO_WIDE: &str = "dxil.maybe.too.wide";

pub fn run(module: &Module, function: Function) {
    let mark = module.context().metadata_kind(MAYBE_TOO_WIDE);
    let mut swizzled = FxHashSet::default();
    let mut initializers = Initializers::default();
    for instruction in function.instructions().collect::<Vec<_>>() {
        if instruction.is_erased() || initializers.mend(module, instruction) {
            continue;
        }
        if instruction.is(Opcode::Store) {
            if swizzled.contains(&instruction.operand(0)) {
                instruction.set_attachment(mark, Some(module.context().node(&[])));
            }
            mend(module, instruction);
            check_lane_store(module, instruction);
        } else if instruction.is(Opcode::ExtractElement) && is_missing_lane(instruction) {
            drop_missing_lane(module, instruction);
        } else {
            let mended = mend(module, instruction).unwrap_or(instruction);
            if mended != instruction {
                substitute(instruction, mended);
            }
            let is_swizzle = mended.is(Opcode::ShuffleVector) && mended.operand(0).is(Opcode::Load);
            if mended.ty().is_vector()
                && (is_swizzle && !mended.name().starts_with("trunc")
                    || is_lanewise(mended) && mended.operands().any(|x| swizzled.contains(&x)))
            {
                swizzled.insert(mended);
            }
        }
    }
}

fn is_binary(instruction: Value) -> bool {
    use Opcode::*;
    let arithmetic = [Add, Sub, Mul, UDiv, SDiv, URem, SRem, FAdd, FSub, FMul, FDiv, FRem];
    let bitwise = [And, Or, Xor, Shl, LShr, AShr];
    instruction.opcode().is_some_and(|op| arithmetic.contains(&op) || bitwise.contains(&op))
}

fn is_multiply_add(instruction: Value) -> bool {
    intrinsics::called(instruction).as_deref() == Some("fmuladd")
}

fn is_lanewise(instruction: Value) -> bool {
    use Opcode::*;
    is_binary(instruction)
        || is_multiply_add(instruction)
        || matches!(instruction.opcode(), Some(FNeg | Select | Phi))
}

/// Replaces a value by one that may have another type. Its users are mended in their turn.
pub fn substitute(old: Value, new: Value) {
    for user in old.users() {
        for (index, operand) in (0..).zip(user.operands().collect::<Vec<_>>()) {
            if operand == old {
                user.set_operand(index, new);
            }
        }
    }
    old.erase();
}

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
fn meant(values: &[Value]) -> Option<Type> {
    let shape = values.iter().map(|x| x.ty()).min_by_key(|ty| (ty.lanes(), ty.is_vector()))?;
    let surest = values.iter().max_by_key(|x| (!x.is_constant(), x.ty().bits()))?;
    Some(shape.with_scalar(surest.ty().scalar()))
}

/// Whether a numeric cast is between the kinds of number that its opcode says.
fn fits(opcode: Opcode, from: Type, to: Type) -> bool {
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
fn float_opcode(opcode: Opcode) -> Opcode {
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

fn float_predicate(predicate: IntPredicate) -> FloatPredicate {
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

/// Mends an instruction in place, or gives its replacement.
fn mend(module: &Module, old: Value) -> Option<Value> {
    use Opcode::*;
    let opcode = old.opcode()?;
    let at = || module.before(old).with_fast_math_of(old);
    let expect = |index: u32, ty: Type| {
        if old.operand(index).ty() != ty {
            old.set_operand(index, convert(&at(), old.operand(index), ty));
        }
        old.operand(index)
    };
    let converted = |value: Value| {
        let new = convert(&at(), value, old.ty());
        if new.ty().scalar() != old.ty().scalar() {
            module.error(old, Problem::UnconvertedScalar);
        }
        new
    };
    let agree = |first: u32| {
        let ty = meant(&[old.operand(first), old.operand(first + 1)])?;
        let (x, y) = (expect(first, ty), expect(first + 1, ty));
        (x.ty() == y.ty()).then_some((x, y))
    };
    match opcode {
        Br if old.operand_count() == 3 => _ = expect(0, module.context().int(1)),
        Return if old.operand_count() == 1 => {
            expect(0, old.function().function_type().signature().0);
        }
        // The copy for an `inout bool` is allocated as bits, and accessed as words.
        Alloca if old.allocated_type().bits() == 1 && old.users().iter().any(|x| x.is(Call)) => {
            return Some(at().alloca(old.allocated_type().with_scalar(module.context().int(32))));
        }
        // Only a function's result is kept in memory as bits.
        Store if old.operand(1).is(Alloca) && old.operand(1).allocated_type().bits() == 1 => {
            expect(0, old.operand(1).allocated_type());
        }
        Call if is_multiply_add(old) => {
            let ty = meant(&old.arguments())?;
            let operands = [0, 1, 2].map(|index| expect(index, ty));
            return (ty != old.ty()).then(|| at().intrinsic("llvm.fmuladd", &[ty], &operands));
        }
        Call => {
            let parameters = old.callee()?.function_type().signature().1;
            (0..).zip(parameters).for_each(|(index, ty)| _ = expect(index, ty));
        }
        // The splat of a swizzle that should be a scalar is a vector of vectors.
        InsertElement if old.ty().scalar().is_vector() => {
            let lane = expect(1, old.ty().scalar().scalar());
            let empty = lane.ty().vector(old.ty().lanes()).poison();
            return Some(at().insert_element(empty, lane, old.operand(2)));
        }
        InsertElement => _ = expect(1, old.ty().scalar()),
        ShuffleVector => {
            let (x, mask) = (old.operand(0), old.shuffle_mask());
            if !x.ty().is_vector() {
                return Some(at().splat(x, old.ty().with_scalar(x.ty())));
            }
            let exists = |lane: &Option<u32>| lane.filter(|&lane| lane < x.ty().lanes());
            let has_garbage = x.is(Load) && mask.iter().any(|lane| exists(lane).is_none());
            if old.operand(1).is_undef() && (has_garbage || x.ty() != old.operand(1).ty()) {
                let mask: Vec<u32> = mask.iter().map(|lane| exists(lane).unwrap_or(0)).collect();
                return Some(at().shuffle(x, x.ty().poison(), &mask));
            }
        }
        BitCast | AddrSpaceCast if !old.ty().is_pointer() => {
            let (from, to) = (old.operand(0).ty(), old.ty());
            let is_swizzle = from.is_vector() && !to.is_vector();
            if opcode == AddrSpaceCast
                || is_swizzle
                || from.bits() * from.lanes() != to.bits() * to.lanes()
            {
                return Some(converted(old.operand(0)));
            }
        }
        Trunc | ZExt | SExt | FPToUI | FPToSI | UIToFP | SIToFP | FPTrunc | FPExt => {
            let x = expect(0, old.ty().with_scalar(old.operand(0).ty().scalar()));
            if old.ty().is_vector() && !x.ty().is_vector() {
                return Some(x);
            }
            return (!fits(opcode, x.ty(), old.ty())).then(|| converted(x));
        }
        FNeg if old.operand(0).ty() != old.ty() => return Some(at().fneg(old.operand(0))),
        ICmp | FCmp => {
            let (x, y) = agree(0)?;
            if opcode == ICmp && x.ty().scalar().is_float() {
                return Some(at().fcmp(float_predicate(old.int_predicate()), x, y));
            }
            if x.ty().with_scalar(old.ty().scalar()) != old.ty() {
                return Some(match opcode {
                    ICmp => at().icmp(old.int_predicate(), x, y),
                    _ => at().fcmp(old.float_predicate(), x, y),
                });
            }
        }
        Select => {
            let (x, y) = agree(1)?;
            let shape = meant(&[old.operand(0), x])?;
            let condition = expect(0, shape.with_scalar(module.context().int(1)));
            return (x.ty() != old.ty()).then(|| at().select(condition, x, y));
        }
        Phi => {
            let incoming = old.incoming();
            if incoming.iter().any(|(value, _)| value.ty() != old.ty()) {
                let ty = meant(&old.operands().collect::<Vec<_>>())?;
                let phi = at().phi(ty);
                for (value, from) in incoming {
                    phi.add_incoming(convert(&module.before(from.terminator()), value, ty), from);
                }
                return Some(phi);
            }
        }
        _ if is_binary(old) => {
            let (x, y) = agree(0)?;
            let opcode = if x.ty().scalar().is_float() { float_opcode(opcode) } else { opcode };
            return (x.ty() != old.ty()).then(|| at().binary(opcode, x, y));
        }
        _ => {}
    }
    None
}

/// Whether `m[row].xy = value` reads a lane that `value` lacks.
fn is_missing_lane(extract: Value) -> bool {
    let source = extract.operand(0).ty();
    !source.is_vector()
        || extract.operand(1).as_uint().is_some_and(|lane| lane >= source.lanes().into())
}

/// Keeps the store of a scalar's only lane, and drops the stores of other missing lanes.
/// The type of an extract from a scalar is garbage, so nothing here may look at it.
fn drop_missing_lane(module: &Module, extract: Value) {
    for store in extract.users().into_iter().filter(|user| user.is(Opcode::Store)) {
        let pointer = store.operand(1);
        if extract.operand(1).is_zero() {
            module
                .before(extract.block().terminator())
                .store(extract.operand(0), pointer)
                .move_before(store);
        }
        store.erase();
        pointer.erase_if_dead();
    }
    extract.erase();
}

/// The same stores, where the value was a constant or another row's swizzle.
fn check_lane_store(module: &Module, store: Value) {
    let (value, pointer) = (store.operand(0), store.operand(1));
    let is_outside =
        pointer.operator() == Some(Opcode::GetElementPtr) && pointer.operand_count() == 3 && {
            let (vector, lane) = (pointer.gep_source_type(), pointer.operand(2).as_uint());
            vector.is_vector() && lane.is_some_and(|lane| lane >= vector.lanes().into())
        };
    if value.is_undef() && value.ty().bits() > 0 || is_outside && value.is(Opcode::ExtractElement) {
        store.erase();
        pointer.erase_if_dead();
    } else if is_outside {
        module.error(store, Problem::RowSwizzleStore);
    }
}
