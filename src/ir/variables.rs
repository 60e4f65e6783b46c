//! Local and global variables, and addresses as byte offsets into them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::llvm::{Block, Builder, GepStep, Module, Opcode, Type, TypeKind, Value, ValueKind};

pub const GROUP_SHARED: u32 = 3;

/// The longest chain of GEPs or constant expressions that a module may have.
pub const GEP_DEPTH: u32 = 1024;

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

/// `index * stride` bytes.
pub struct Term {
    pub index: Value,
    pub stride: u64,
    pub may_be_negative: bool,
}

/// A pointer as `root + constant + terms`, where the root is no GEP.
pub struct Address {
    pub root: Value,
    pub constant: i64,
    pub terms: Vec<Term>,
}

impl Address {
    pub fn of(module: &Module, pointer: Value) -> Address {
        let mut address = Address { root: pointer, constant: 0, terms: Vec::new() };
        // The bound ends a cycle of GEPs, which unreachable code may hold.
        for _ in 0..2 * GEP_DEPTH {
            let gep = address.root;
            let is_gep = gep.operator() == Some(Opcode::GetElementPtr);
            let Some(steps) = is_gep.then(|| gep.gep_steps(module)).flatten() else { break };
            address.root = gep.operand(0);
            let may_be_negative = !gep.is_inbounds() || held_type(address.root).is_none();
            for step in steps {
                match step {
                    GepStep::Bytes(n) => address.constant = address.constant.wrapping_add(n),
                    GepStep::Scaled { index, stride } => {
                        address.terms.push(Term { index, stride, may_be_negative });
                    }
                }
            }
        }
        address
    }

    /// A power of two, up to 8, that divides the constant and each term.
    pub fn alignment(&self, module: &Module) -> u64 {
        let zeros = self.terms.iter().map(|term| match term.stride.trailing_zeros() {
            enough @ 3.. => enough,
            zeros => zeros + module.known_trailing_zeros(term.index),
        });
        1 << zeros.fold(self.constant.trailing_zeros().min(3), u32::min)
    }

    /// The distance from the root in bytes, as an `i32`.
    pub fn offset(&self, b: &Builder) -> Value {
        self.terms.iter().fold(b.cx.i32(self.constant as u32), |sum, term| {
            let bytes = b.mul(b.resize(term.index, sum.ty(), true), b.cx.i32(term.stride as u32));
            if sum.is_zero() { bytes } else { b.add(sum, bytes) }
        })
    }
}
