//! LLVM's way to be rid of `i8`: each byte becomes the wider value that it came from. That loses
//! wraparound and reads whole elements for bytes, so the pipeline has `dxil-integers` in its place.

use rustc_hash::FxHashMap;

use crate::{
    ir::{
        address::Address,
        variables::{held_type, innermost},
    },
    llvm::{Builder, Function, Module, Opcode, Type, Value},
};

pub fn widen_all(module: &Module, function: Function) {
    let mut bytes = Bytes { ty: module.context().int(8), wide: FxHashMap::default() };
    let mut stale = Vec::new();
    for instruction in function.instructions().collect::<Vec<_>>() {
        let is_byte = instruction.ty() == bytes.ty;
        match bytes.widen(module, instruction) {
            Some(wide) if is_byte => {
                bytes.wide.insert(instruction, wide);
                stale.push(instruction);
            }
            Some(wide) => instruction.replace_and_erase(wide),
            None if is_byte && instruction.is(Opcode::Trunc) => stale.push(instruction),
            None => {}
        }
    }
    stale.into_iter().rev().filter(|byte| !byte.is_used()).for_each(Value::erase);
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
                b.binary(opcode, x, y).with_flags_of(old)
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
