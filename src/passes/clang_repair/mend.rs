//! Makes valid the IR that clang writes for two kinds of matrix expression.
//!
//! - A `bool` matrix is loaded as words, which are then used as if they were bits.
//! - A swizzle of a constant row, `m[1].xy`, has as many lanes as the row. The extra ones come
//!   from uninitialised memory in clang, and its users expect the swizzle's own width.
//!
//! So each operand is converted to the type that its user expects.

use rustc_hash::FxHashSet;

use super::Problem;
use crate::llvm::{Builder, Function, IntPredicate, Module, Opcode, Type, Value};

/// Marks a store whose value may still have extra lanes. Only its destination can tell.
pub const MAYBE_TOO_WIDE: &str = "dxil.maybe.too.wide";

pub fn run(module: &Module, function: Function) {
    let mark = module.context().metadata_kind(MAYBE_TOO_WIDE);
    let mut swizzled = FxHashSet::default();
    for instruction in function.instructions().collect::<Vec<_>>() {
        if instruction.is_erased() {
            continue;
        }
        if instruction.is(Opcode::Store) {
            if swizzled.contains(&instruction.operand(0)) {
                instruction.set_attachment(mark, Some(module.context().node(&[])));
            }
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

fn is_lanewise(instruction: Value) -> bool {
    use Opcode::*;
    is_binary(instruction) || matches!(instruction.opcode(), Some(FNeg | Select | Phi))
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
pub fn narrow(b: &Builder, value: Value, like: Type) -> Value {
    match value.ty().is_vector() {
        true if !like.is_vector() => b.extract_element(value, b.cx.i32(0)),
        true if like.lanes() < value.ty().lanes() => {
            b.shuffle(value, value.ty().poison(), &(0..like.lanes()).collect::<Vec<_>>())
        }
        _ => value,
    }
}

/// Drops extra lanes, and converts between the two forms of `bool`. The verifier finds the rest.
fn convert(b: &Builder, value: Value, to: Type) -> Value {
    let value = narrow(b, value, to);
    let from = value.ty();
    match (from.bits(), to.bits()) {
        (32, 1) if from.scalar().is_int() => b.icmp(IntPredicate::NE, value, from.zero()),
        (1, 32) if to.scalar().is_int() => {
            b.cast(Opcode::ZExt, value, from.with_scalar(to.scalar()))
        }
        _ => value,
    }
}

/// The type that values of these types were all meant to have.
fn meant(types: impl Iterator<Item = Type> + Clone) -> Option<Type> {
    let shape = types.clone().min_by_key(|ty| (ty.lanes(), ty.is_vector()))?;
    Some(shape.with_scalar(types.min_by_key(|ty| ty.bits())?.scalar()))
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
    let agree = |first: u32| {
        let ty = meant([first, first + 1].into_iter().map(|i| old.operand(i).ty()))?;
        let (x, y) = (expect(first, ty), expect(first + 1, ty));
        (x.ty() == y.ty()).then_some((x, y))
    };
    match opcode {
        Br if old.operand_count() == 3 => _ = expect(0, module.context().int(1)),
        Return if old.operand_count() == 1 => {
            expect(0, old.function().function_type().signature().0);
        }
        Call => {
            let parameters = old.callee()?.function_type().signature().1;
            (0..).zip(parameters).for_each(|(index, ty)| _ = expect(index, ty));
        }
        InsertElement => _ = expect(1, old.ty().scalar()),
        ShuffleVector => {
            let (x, mask) = (old.operand(0), old.shuffle_mask());
            let exists = |lane: &Option<u32>| lane.filter(|&lane| lane < x.ty().lanes());
            if old.operand(1).is_undef() && x.is(Load) && mask.iter().any(|l| exists(l).is_none()) {
                let mask: Vec<u32> = mask.iter().map(|lane| exists(lane).unwrap_or(0)).collect();
                return Some(at().shuffle(x, x.ty().poison(), &mask));
            }
        }
        BitCast | AddrSpaceCast if !old.ty().is_pointer() => {
            let (from, to) = (old.operand(0).ty(), old.ty());
            if opcode == AddrSpaceCast || from.bits() * from.lanes() != to.bits() * to.lanes() {
                return Some(convert(&at(), old.operand(0), to));
            }
        }
        Trunc | ZExt | SExt | FPToUI | FPToSI | UIToFP | SIToFP | FPTrunc | FPExt => {
            let x = expect(0, old.ty().with_scalar(old.operand(0).ty().scalar()));
            return (x.ty() == old.ty()).then_some(x);
        }
        FNeg if old.operand(0).ty() != old.ty() => return Some(at().fneg(old.operand(0))),
        ICmp | FCmp => {
            let (x, y) = agree(0)?;
            if x.ty().with_scalar(old.ty().scalar()) != old.ty() {
                return Some(match opcode {
                    ICmp => at().icmp(old.int_predicate(), x, y),
                    _ => at().fcmp(old.float_predicate(), x, y),
                });
            }
        }
        Select => {
            let (x, y) = agree(1)?;
            let shape = meant([old.operand(0).ty(), x.ty()].into_iter())?;
            let condition = expect(0, shape.with_scalar(module.context().int(1)));
            return (x.ty() != old.ty()).then(|| at().select(condition, x, y));
        }
        Phi => {
            let incoming = old.incoming();
            if incoming.iter().any(|(value, _)| value.ty() != old.ty()) {
                let ty = meant(incoming.iter().map(|(value, _)| value.ty()))?;
                let phi = at().phi(ty);
                for (value, from) in incoming {
                    phi.add_incoming(convert(&module.before(from.terminator()), value, ty), from);
                }
                return Some(phi);
            }
        }
        _ if is_binary(old) => {
            let (x, y) = agree(0)?;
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

/// The same stores, where the value was a constant.
fn check_lane_store(module: &Module, store: Value) {
    let (value, pointer) = (store.operand(0), store.operand(1));
    if value.is_undef() && value.ty().bits() > 0 {
        store.erase();
        pointer.erase_if_dead();
    } else if pointer.operator() == Some(Opcode::GetElementPtr) && pointer.operand_count() == 3 {
        let (vector, lane) = (pointer.gep_source_type(), pointer.operand(2).as_uint());
        if vector.is_vector() && lane.is_some_and(|lane| lane >= vector.lanes().into()) {
            module.error(store, Problem::RowSwizzleStore);
        }
    }
}
