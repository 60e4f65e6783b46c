//! Local and global variables.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::llvm::{Block, Linkage, Module, Opcode, Type, TypeKind, Value, ValueKind};

pub const GROUP_SHARED: u32 = 3;

/// The type that an `alloca` or a global holds.
pub fn held_type(variable: Value) -> Option<Type> {
    let local = || variable.is(Opcode::Alloca).then(|| variable.allocated_type());
    variable.as_global().map(|global| global.value_type()).or_else(local)
}

/// The private and group-shared globals that have a size, then every `alloca`.
pub fn all(module: &Module) -> Vec<Value> {
    let globals = module.globals().into_iter().filter(|global| {
        matches!(global.address_space(), 0 | GROUP_SHARED)
            && global.value_type().is_sized()
            && !global.name().starts_with("llvm.")
    });
    let instructions = module.definitions().into_iter().flat_map(|f| f.instructions());
    globals.map(|global| *global).chain(instructions.filter(|i| i.is(Opcode::Alloca))).collect()
}

/// A new constant that holds text and a zero, as a binding takes its name.
pub fn string(module: &Module, text: &str) -> Value {
    let bytes = module.context().const_bytes(format!("{text}\0").as_bytes());
    let string = module.add_global(".str", bytes.ty(), 0);
    string.set_initializer(bytes);
    string.set_read_only(true);
    string.set_linkage(Linkage::Private);
    *string
}

/// What nested arrays hold in the end, and how many of them.
pub fn innermost(mut ty: Type) -> (Type, u64) {
    let mut count = 1;
    while let TypeKind::Array(element, length) = ty.kind() {
        (ty, count) = (element, length.saturating_mul(count));
    }
    (ty, count)
}

/// Whether a type is, or has among its members, one of the kind wanted.
pub fn holds(ty: Type, is_wanted: fn(Type) -> bool) -> bool {
    let element = innermost(ty).0;
    is_wanted(element) || element.fields().into_iter().any(|field| holds(field, is_wanted))
}

/// An `i1` takes a word, of which LLVM defines one byte. A buffer's reader looks at all four.
pub fn is_bool(ty: Type) -> bool {
    ty.kind() == TypeKind::Int(1)
}

/// Replaces a variable with one of another type. `convert` remakes a global's initial value.
pub fn retype(
    module: &Module,
    old: Value,
    ty: Type,
    suffix: &str,
    convert: impl FnOnce(Value) -> Value,
) -> Value {
    let name = old.name() + suffix;
    let Some(global) = old.as_global() else {
        let new = module.before(old).alloca(ty).with_alignment(old.alignment());
        new.set_operand(0, old.operand(0));
        old.replace_and_erase(new);
        return new.named(&name);
    };
    let new = global.sibling(ty);
    match global.initializer() {
        Some(value) if value.is_zero() => new.set_initializer(ty.zero()),
        Some(value) if value.is_undef() => new.set_initializer(ty.undef()),
        Some(value) => new.set_initializer(convert(value)),
        None => {}
    }
    old.replace_uses(*new);
    global.erase();
    new.named(&name)
}

/// Turns the constant expressions built on some globals into instructions, once in each block.
/// LLVM's own routine for this takes quadratic time in a long block.
pub fn expand_addresses(module: &Module, variables: &[Value]) {
    let globals = || variables.iter().filter(|variable| variable.is_constant());
    let (mut work, mut wanted) = (globals().copied().collect::<Vec<_>>(), FxHashSet::default());
    while let Some(constant) = work.pop() {
        let built = constant.users().into_iter().filter(|u| u.kind() == ValueKind::Expression);
        work.extend(built.filter(|&expression| wanted.insert(expression)));
    }
    let functions = module.definitions().into_iter().filter(|_| !wanted.is_empty());
    let mut made = FxHashMap::default();
    for instruction in functions.flat_map(|function| function.instructions()) {
        expand_operands(module, instruction, &|old| wanted.contains(&old), &mut made);
    }
    globals().for_each(|global| global.remove_dead_constant_users());
}

/// Turns the constant expressions that are wanted into instructions before their user.
pub fn expand_operands(
    module: &Module,
    user: Value,
    is_wanted: &impl Fn(Value) -> bool,
    made: &mut FxHashMap<(Value, Block, bool), Value>,
) {
    if !user.operands().any(is_wanted) {
        return;
    }
    let edges = if user.is(Opcode::Phi) { user.incoming() } else { Vec::new() };
    for (at, old) in (0..).zip(user.operands()).filter(|&(_, old)| is_wanted(old)) {
        let place = edges.get(at as usize).map_or(user, |(_, from)| from.terminator());
        // A copy for a phi stands at the end of its block, too late for other users.
        let key = (old, place.block(), place != user);
        let new = made.get(&key).copied().unwrap_or_else(|| {
            let new = module.before(place).copy(old);
            let mut own = FxHashMap::default();
            expand_operands(module, new, is_wanted, if place == user { made } else { &mut own });
            made.insert(key, new);
            new
        });
        user.set_operand(at, new);
    }
}

/// Which operand of a load, store or atomic is the pointer, and the type that it moves.
pub fn access(instruction: Value) -> Option<(u32, Type)> {
    match instruction.opcode()? {
        Opcode::Load => Some((0, instruction.ty())),
        Opcode::Store => Some((1, instruction.operand(0).ty())),
        Opcode::AtomicRMW | Opcode::AtomicCmpXchg => Some((0, instruction.operand(1).ty())),
        _ => None,
    }
}
