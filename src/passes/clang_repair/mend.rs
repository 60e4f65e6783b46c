//! Makes valid the IR that clang writes for three kinds of matrix expression.
//!
//! - A `bool` matrix is loaded as words, which are then used as if they were bits.
//! - A swizzle of a constant row, `m[1].xy`, has as many lanes as the row. The extra ones come
//!   from uninitialised memory in clang, and its users expect the swizzle's own width.
//! - The scalar in `(float2x2)1` keeps its own type, or goes through casts that make no sense.
//!
//! So each operand is converted to the type that its user expects.

use rustc_hash::FxHashSet;

use super::{
    Problem,
    convert::{convert, fits, float_opcode, float_predicate, meant},
    initializers::Initializers,
    row_stores::{check_lane_store, drop_missing_lane, is_missing_lane},
};
use crate::{
    ir::intrinsics,
    llvm::{Function, Module, Opcode, Type, Value},
};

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
            spread_over_matrix(module, instruction, &swizzled);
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

/// In `m * n[0].x`, clang takes the lane for a matrix. Only its matrix arithmetic has no name.
fn spread_over_matrix(module: &Module, instruction: Value, swizzled: &FxHashSet<Value>) {
    use Opcode::*;
    let is_arithmetic = matches!(instruction.opcode(), Some(Add | Sub | Mul | FAdd | FSub | FMul));
    if !is_arithmetic || !instruction.name().is_empty() {
        return;
    }
    let is_lane = |x: Value| !x.ty().is_vector() || swizzled.contains(&x);
    for side in [0, 1] {
        let (lane, matrix) = (instruction.operand(side), instruction.operand(1 - side));
        if is_lane(lane) && !is_lane(matrix) {
            let b = module.before(instruction);
            let lane = convert(&b, lane, matrix.ty().scalar());
            instruction.set_operand(side, b.splat(lane, matrix.ty().with_scalar(lane.ty())));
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
        || instruction.name().starts_with("truncv")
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
    let scalar = |index: u32| expect(index, old.operand(index).ty().scalar());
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
        InsertElement => _ = (expect(1, old.ty().scalar()), scalar(2)),
        ExtractElement => _ = scalar(1),
        Switch => _ = scalar(0),
        GetElementPtr if old.ty().is_vector() => {
            let indices: Vec<Value> = (1..old.operand_count()).map(scalar).collect();
            return Some(at().gep(old.gep_source_type(), old.operand(0), &indices, true));
        }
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
        Xor if old.name().starts_with("lnot") && old.ty().bits() > 1 => {
            return Some(at().not(expect(0, old.ty().with_scalar(module.context().int(1)))));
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
