//! Recovers the type that each pointer points to.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    analysis::records,
    ir::variables,
    llvm::{Module, Opcode, Type, Value},
};

/// The value without the casts and freezes around it that bitcode has no use for.
pub fn strip(mut value: Value) -> Value {
    let is_idle = |x: Value| x.is(Opcode::Freeze) || x.is(Opcode::BitCast) && x.ty().is_pointer();
    // The bound ends the cycles that unreachable code may have.
    for _ in 0..super::MOST_NESTING {
        if !is_idle(value) {
            break;
        }
        value = value.operand(0);
    }
    value
}

/// The pointee of a global, an `alloca` or a GEP.
pub fn declared(pointer: Value) -> Option<Type> {
    match pointer.operator() {
        Some(Opcode::Alloca) => Some(pointer.allocated_type()),
        Some(Opcode::GetElementPtr) => {
            let member = |ty: Type, index: Value| ty.member(index.as_uint().unwrap_or(0) as u32);
            pointer.operands().skip(2).try_fold(pointer.gep_source_type(), member)
        }
        _ => pointer.as_global().map(|global| global.value_type()),
    }
}

/// The pointee that a pointer's own definition gives, or the name of the op that takes or gives it.
fn stated(pointer: Value) -> Option<Type> {
    let of_op = || {
        let owner = pointer.as_parameter().map(|(function, _)| function).or(pointer.callee())?;
        records::struct_of_op_function(owner)
    };
    records::evident_type(pointer).or_else(of_op)
}

/// The position of the address that an instruction goes through, and the type it expects there.
pub fn access(instruction: Value) -> Option<(u32, Type)> {
    let step = || instruction.is(Opcode::GetElementPtr).then(|| (0, instruction.gep_source_type()));
    variables::access(instruction).or_else(step)
}

/// The least that `user` needs `pointer` to point to. A GEP that steps forward needs an array.
fn needed(user: Value, pointer: Value) -> Option<Type> {
    let (_, ty) = access(user).filter(|&(at, ty)| user.operand(at) == pointer && ty.bits() != 8)?;
    let first_index = user.operands().nth(1).filter(|_| user.is(Opcode::GetElementPtr));
    Some(match first_index.and_then(Value::as_int) {
        Some(last @ 1..0x1_0000_0000) => ty.array(last as u64 + 1),
        _ => ty,
    })
}

#[derive(Default)]
pub struct Pointees(FxHashMap<Value, Type>);

impl Pointees {
    pub fn of(&mut self, module: &Module, pointer: Value) -> Type {
        let known = stated(pointer).or_else(|| self.0.get(&pointer).copied());
        known.unwrap_or_else(|| self.infer(module, pointer))
    }

    /// Whether nothing shows what a pointer points to. It is then written as `i8*`.
    pub fn is_unknown(&mut self, module: &Module, pointer: Value) -> bool {
        self.of(module, pointer) == module.context().int(8)
    }

    /// Parameters, phis and selects that flow into each other, or are compared, get one type. It is
    /// the smallest that flows in, as larger ones start with it, or else the largest that is needed.
    fn infer(&mut self, module: &Module, start: Value) -> Type {
        let (mut given, mut wanted) = (Vec::new(), Vec::new());
        let (mut group, mut work) = (FxHashSet::default(), vec![start]);
        while let Some(pointer) = work.pop() {
            if let Some(ty) = stated(strip(pointer)) {
                given.push(ty);
                continue;
            }
            if !pointer.ty().is_pointer() || pointer.is_constant() || !group.insert(pointer) {
                continue;
            }
            if let Some((function, position)) = pointer.as_parameter() {
                work.extend(function.calls().iter().map(|call| call.operand(position)));
            } else if forwards(pointer) {
                work.extend(pointer.operands());
            }
            for user in pointer.users() {
                wanted.extend(needed(user, pointer));
                work.extend(forwards(user).then_some(user));
                work.extend(user.operands().filter(|_| user.is(Opcode::ICmp)));
                let passed = user.callee().into_iter().flat_map(|callee| callee.parameters());
                let passed = passed.zip(user.operands()).filter(|&(_, value)| value == pointer);
                work.extend(passed.map(|(parameter, _)| parameter));
            }
        }
        let size = |ty: &Type| if ty.is_sized() { module.size_of(*ty) } else { 0 };
        let ty = given.into_iter().min_by_key(size).or(wanted.into_iter().max_by_key(size));
        let ty = ty.unwrap_or(module.context().int(8));
        self.0.extend(group.into_iter().map(|pointer| (pointer, ty)));
        ty
    }
}

fn forwards(value: Value) -> bool {
    use Opcode::*;
    matches!(value.opcode(), Some(Phi | Select | BitCast | Freeze))
}
