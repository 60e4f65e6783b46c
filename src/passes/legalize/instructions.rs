//! Rewrites the instructions that LLVM 3.7 or the validator lacks, as LLVM's pass does.
//!
//! Needs: what `dxil-integers` guarantees. LLVM's tests pin an `i8` widening that loses
//! wraparound and reads whole elements for bytes, so real shaders must bring no `i8` here.

use rustc_hash::FxHashMap;

use crate::{
    ir::{
        address::Address,
        variables::{self, held_type, innermost},
    },
    llvm::{Builder, GepFlags, Module, Opcode, Type, TypeKind, Value},
    validate::limits,
};

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    for function in module.definitions() {
        let mut bytes = Bytes { ty: module.context().int(8), wide: FxHashMap::default() };
        let mut stale = Vec::new();
        for instruction in function.instructions().collect::<Vec<_>>() {
            let wide = bytes.widen(module, instruction);
            index_access(module, wide.unwrap_or(instruction));
            if instruction.ty() == bytes.ty && (wide.is_some() || instruction.is(Opcode::Trunc)) {
                stale.push(instruction);
            }
            match wide {
                Some(wide) if instruction.ty() == bytes.ty => {
                    _ = bytes.wide.insert(instruction, wide)
                }
                _ => {
                    let new = wide.or_else(|| rewrite(module, instruction, &mut stale));
                    new.into_iter().for_each(|new| instruction.replace_and_erase(new));
                }
            }
        }
        for instruction in stale.into_iter().rev() {
            if !instruction.is_erased() && !instruction.is_used() {
                instruction.erase();
            }
        }
    }
}

/// A typed pointer to an array is not one to its first element, so an access gets a GEP.
fn index_access(module: &Module, access: Value) {
    let Some((at, ty)) = variables::access(access) else { return };
    let pointer = access.operand(at);
    let array = held_type(pointer).filter(|&held| held != ty && innermost(held).0 != held);
    let first = |array| {
        let b = module.before(access);
        b.gep_unfolded(GepFlags::INBOUNDS_NUW, array, pointer, &[b.cx.i32(0); 2])
    };
    if let Some(new) = array.map(first).or_else(|| element_gep(module, pointer, access)) {
        access.set_operand(at, new);
    }
}

fn rewrite(module: &Module, instruction: Value, stale: &mut Vec<Value>) -> Option<Value> {
    let cx = module.context();
    match instruction.opcode()? {
        Opcode::Freeze if instruction.operand(0).is_undef() && instruction.ty().bits() > 0 => {
            return Some(instruction.ty().zero());
        }
        Opcode::Freeze => return Some(instruction.operand(0)),
        Opcode::FNeg if instruction.ty().scalar().is_float() => {
            let b = module.before(instruction).with_fast_math_of(instruction);
            return Some(b.fsub(instruction.ty().const_float(-0.0), instruction.operand(0)));
        }
        Opcode::GetElementPtr => return element_gep(module, instruction, instruction),
        Opcode::ExtractElement | Opcode::InsertElement => {
            let (at, vector) = (instruction.operand_count() - 1, instruction.operand(0));
            let lane = instruction.operand(at).as_uint()?.try_into().ok()?;
            instruction.set_operand(at, cx.i32(lane));
            if at == 1
                && vector.is(Opcode::BitCast)
                && (vector.operand(0).ty(), vector.ty()) == (cx.int(64), cx.int(32).vector(2))
            {
                let (b, whole) = (module.before(instruction), vector.operand(0));
                let half = if lane == 0 { whole } else { b.lshr(whole, whole.ty().const_int(32)) };
                stale.push(vector);
                return Some(b.trunc(half, cx.int(32)));
            }
        }
        _ => {}
    }
    None
}

/// A constant byte offset into a variable, as an element's index.
fn element_gep(module: &Module, gep: Value, place: Value) -> Option<Value> {
    let cx = module.context();
    if gep.operator()? != Opcode::GetElementPtr || gep.gep_source_type() != cx.int(8) {
        return None;
    }
    let held = held_type(gep.operand(0)).filter(|held| held.is_sized())?;
    let array = if matches!(held.kind(), TypeKind::Array(..)) { held } else { held.array(1) };
    let (offset, size) = (gep.operands().nth(1)?.as_uint()?, module.size_of(array.member(0)?));
    let indices = [cx.i32(0), cx.i32(offset.checked_div(size)? as u32)];
    let new = || module.before(place).gep_with(gep.gep_flags(), array, gep.operand(0), &indices);
    (offset % size == 0).then(new)
}

struct Bytes {
    ty: Type,
    wide: FxHashMap<Value, Value>,
}

impl Bytes {
    fn get(&self, byte: Value) -> Option<Value> {
        if byte.is(Opcode::Trunc) { Some(byte.operand(0)) } else { self.wide.get(&byte).copied() }
    }

    /// Operands as values of one type, that of the first widened one or else `i32`.
    fn operands<const N: usize>(&self, b: &Builder, old: [Value; N]) -> [Value; N] {
        let ty = old.iter().find_map(|x| self.get(*x)).map_or(b.cx.int(32), |wide| wide.ty());
        old.map(|x| b.resize(self.get(x).unwrap_or(x), ty, true))
    }

    fn widen(&self, module: &Module, old: Value) -> Option<Value> {
        use Opcode::*;
        let opcode = old.opcode()?;
        let ty = match opcode {
            Alloca => old.allocated_type(),
            Store | ICmp | ZExt | SExt => old.operand(0).ty(),
            _ => old.ty(),
        };
        let b = (ty == self.ty).then(|| module.before(old))?;
        let pair = |first| self.operands(&b, [old.operand(first), old.operand(first + 1)]);
        Some(match opcode {
            ZExt | SExt => b.resize(self.get(old.operand(0))?, old.ty(), opcode == SExt),
            Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor => {
                let [x, y] = pair(0);
                b.binary(opcode, x, y).with_wrap_flags_of(old)
            }
            ICmp => Some(pair(0)).map(|[x, y]| b.icmp(old.int_predicate(), x, y))?,
            Select => Some(pair(1)).map(|[x, y]| b.select(old.operand(0), x, y))?,
            Store => b.store(self.operands(&b, [old.operand(0)])[0], old.operand(1)),
            Load => {
                let held = held_type(Address::of(module, old.operand(0)).root)?;
                let element = Some(innermost(held).0).filter(|ty| ty.is_int() && ty.bits() > 8)?;
                b.load(element, old.operand(0))
            }
            Alloca => {
                let through_gep = |user: Value| match user.is(GetElementPtr) {
                    true => user.users(),
                    false => vec![user],
                };
                let loads = old.users().into_iter().flat_map(through_gep).filter(|i| i.is(Load));
                let casts = loads.flat_map(Value::users).filter(|i| i.is(ZExt) || i.is(SExt));
                b.alloca(casts.map(Value::ty).min_by_key(|ty| ty.bits())?)
            }
            _ => return None,
        })
    }
}
