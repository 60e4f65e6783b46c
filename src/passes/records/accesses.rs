//! `dxil-record-accesses`: reaches the members of records by typed GEPs.
//!
//! Needs: `dxil-record-calls` and `dxil-split-values` have run.
//! Guarantees: each load, store and atomic on a record moves one whole scalar member, through one
//! GEP from the record's start. Outside libraries no record holds a vector.

use indexmap::{IndexMap, IndexSet};

use super::{
    Problem, by_value,
    members::{self, Position},
    merges::{self, Merges, Origin, Traced},
    offset::Offset,
    scalar_types::WrittenTypes,
};
use crate::{
    analysis::{
        records::{self, Passed},
        target,
    },
    dxil::shader_model::Stage,
    ir::{self, address::Address, intrinsics, rewrite, variables},
    llvm::{AtomicRMWBinOp, Builder, IntPredicate, Module, Opcode, Type, TypeKind, Value},
    passes::legalize::values::{erase_unused, regroup},
    validate::limits,
};

/// When pointers are compared, roots lie this many bits apart.
const ROOT_SHIFT: u32 = 24;

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let roots = records::roots(module);
    let Some(model) = target::shader_model(module).filter(|_| !roots.is_empty()) else { return };
    variables::expand_addresses(module, &roots.keys().copied().collect::<Vec<_>>());
    let (pointers, users) = uses_of(&roots);
    let types = WrittenTypes::new(model.stage == Stage::Library);
    let (rewriter, mut merges) = (Rewriter { module, roots, types }, Merges::default());
    for user in users {
        match user.is(Opcode::ICmp) {
            true => compare(module, &mut merges, user),
            false => rewriter.access(&mut merges, user),
        }
    }
    let passed = records::passed(module);
    passed.iter().for_each(|&passed| rewriter.pass_member(&mut merges, passed));
    let mut unused: IndexSet<Value> = pointers.into_iter().collect();
    unused.extend(merges.made());
    erase_unused(&Vec::from_iter(unused));
    rewriter.write_types(&passed);
    by_value::finish(module);
}

/// The pointers that are made from roots, and the accesses and comparisons that use any of them.
fn uses_of(roots: &IndexMap<Value, Type>) -> (IndexSet<Value>, IndexSet<Value>) {
    let (mut pointers, mut users) = (IndexSet::new(), IndexSet::new());
    let mut work: Vec<Value> = roots.keys().copied().collect();
    while let Some(pointer) = work.pop() {
        for user in pointer.users().into_iter().filter(|user| user.opcode().is_some()) {
            let is_address = |(at, ty): (u32, Type)| user.operand(at) == pointer && ty.bits() > 0;
            if user.is(Opcode::ICmp) || variables::access(user).is_some_and(is_address) {
                users.insert(user);
            } else if user.is(Opcode::GetElementPtr)
                || merges::is_merge(user)
                || merges::is_cast(user)
            {
                work.extend(pointers.insert(user).then_some(user));
            }
        }
    }
    (pointers, users)
}

fn compare(module: &Module, merges: &mut Merges, comparison: Value) {
    let [x, y] = [0, 1].map(|at| {
        let Traced { number, offset, .. } =
            merges.trace(module, comparison.operand(at), comparison);
        let b = module.before(comparison);
        b.add(b.shl(number, b.cx.i32(ROOT_SHIFT)), offset.in_units(&b, 1))
    });
    let b = module.before(comparison);
    comparison.replace_and_erase(b.icmp(comparison.signed_predicate(), x, y));
}

/// A type, its first member, the first member of that, and so on.
fn leading(ty: Type) -> impl Iterator<Item = Type> {
    std::iter::successors(Some(ty), |ty| ty.member(0))
}

struct Rewriter<'m> {
    module: &'m Module,
    roots: IndexMap<Value, Type>,
    types: WrittenTypes,
}

/// A record, and a position in it.
struct Target {
    pointer: Value,
    record: Type,
    position: Position,
}

impl Rewriter<'_> {
    /// The position that GEPs spell out by the record's own types, as a front end writes them, if
    /// the rest of the way is constant and `width` bytes there stay within that member.
    fn spelled_out(&self, b: &Builder, pointer: Value, width: u64) -> Option<Target> {
        let is_gep = |pointer: &Value| pointer.is(Opcode::GetElementPtr);
        let chain = std::iter::successors(Some(pointer), |p| is_gep(p).then(|| p.operand(0)));
        let mut chain: Vec<Value> = chain.collect();
        let root = chain.pop()?;
        let record = *self.roots.get(&root)?;
        let (mut path, mut ty, mut last) = (Vec::new(), record, root);
        for gep in chain.into_iter().rev() {
            let depth = leading(ty).position(|member| member == gep.gep_source_type());
            let stays = gep.operands().nth(1).is_some_and(Value::is_zero);
            let Some(depth) = depth.filter(|_| stays) else { break };
            path.extend(vec![b.cx.i32(0); depth]);
            path.extend(gep.operands().skip(2));
            (ty, last) = (records::evident_type(gep)?, gep);
        }
        let [whole, typed] = [pointer, last].map(|pointer| Address::of(self.module, pointer));
        let rest = u64::try_from(whole.constant.wrapping_sub(typed.constant)).ok()?;
        if whole.terms.len() != typed.terms.len() || rest + width > self.module.size_of(ty) {
            return None;
        }
        let path = path.into_iter().map(|index| b.resize(index, b.cx.int(32), true)).collect();
        let offset = Offset { constant: rest as i64, terms: Vec::new() };
        Some(Target { pointer: root, record, position: Position { path, ty, offset } })
    }

    fn target(&self, origin: Origin, offset: &Offset) -> Option<Target> {
        let record = *self.roots.get(&origin.root)?;
        let position = Position { path: Vec::new(), ty: record, offset: offset.clone() };
        Some(Target { pointer: origin.pointer, record, position })
    }

    fn address(&self, b: &Builder, target: &Target, member: &Position) -> Value {
        if member.path.is_empty() {
            return target.pointer;
        }
        let indices = [&[b.cx.i32(0)], &member.path[..]].concat();
        b.gep(self.types.of(target.record), target.pointer, &indices, true)
    }

    fn access(&self, merges: &mut Merges, old: Value) {
        let module = self.module;
        let Some((at, ty)) = variables::access(old) else { return };
        if old.is(Opcode::Load) && !old.is_used() {
            return old.erase();
        }
        let pointer = old.operand(at);
        let new = match self.spelled_out(&module.before(old), pointer, module.store_size(ty)) {
            Some(target) => self.access_record(old, &target, old),
            None => {
                let traced = merges.trace(module, pointer, old);
                self.access_origins(old, &traced, &traced.origins, old)
            }
        };
        match new {
            Some(found) if old.is(Opcode::AtomicCmpXchg) => replace_exchange(module, old, found),
            Some(new) => old.replace_and_erase(new),
            None => old.erase(),
        }
    }

    /// Makes the access `old` before `place`, in whichever of some origins its pointer is.
    fn access_origins(
        &self,
        old: Value,
        traced: &Traced,
        origins: &[Origin],
        place: Value,
    ) -> Option<Value> {
        let b = self.module.before(place);
        match *origins {
            [] => nothing(old),
            [origin] if origin.root.is_undef() || origin.root.is_zero() => nothing(old),
            [origin] => match self.target(origin, &traced.offset) {
                Some(target) => self.access_record(old, &target, place),
                None => {
                    let offset = traced.offset.in_units(&b, 1);
                    repeat(&b, old, b.gep(b.cx.int(8), origin.pointer, &[offset], true))
                }
            },
            _ => {
                let (low, high) = origins.split_at(origins.len() / 2);
                let is_low = b.icmp(IntPredicate::ULT, traced.number, b.cx.i32(high[0].number));
                members::branch(self.module, place, is_low, |place, is_low| {
                    self.access_origins(old, traced, if is_low { low } else { high }, place)
                })
            }
        }
    }

    fn access_record(&self, old: Value, target: &Target, place: Value) -> Option<Value> {
        let (module, position) = (self.module, &target.position);
        let ty = variables::access(old)?.1;
        match old.opcode() {
            Some(Opcode::Load) => Some(self.load(target, position, ty, place)),
            Some(Opcode::Store) => {
                self.store(old, target, position, old.operand(0), place);
                None
            }
            _ => position.visit(module, place, &|place, member| {
                let b = module.before(place);
                match member.filter(|member| member.ty.bits() == ty.bits()) {
                    Some(member) => repeat(&b, old, self.address(&b, target, member)),
                    None => {
                        if position.offset.terms.is_empty() {
                            module.error(old, Problem::Atomic);
                        }
                        nothing(old)
                    }
                }
            }),
        }
    }

    /// Where a type is too wide for the members there: its equal pieces, and their positions.
    fn pieces(&self, position: &Position, ty: Type) -> Option<(Type, Vec<Position>)> {
        let (module, bytes) = (self.module, self.module.store_size(ty));
        if members::fits(module, position.ty, position.offset.lattice(), bytes) {
            return None;
        }
        let width = (1 << bytes.trailing_zeros()).min(bytes / 2);
        let piece = |index: u64| Position {
            offset: position.offset.plus((index * width) as i64),
            ..position.clone()
        };
        Some((ty.context().int(width as u32 * 8), (0..bytes / width).map(piece).collect()))
    }

    fn load(&self, target: &Target, position: &Position, ty: Type, place: Value) -> Value {
        let module = self.module;
        if let Some((piece, positions)) = self.pieces(position, ty) {
            let pieces: Vec<Value> = positions
                .iter()
                .map(|position| self.load(target, position, piece, place))
                .collect();
            let b = module.before(place);
            return b.bitcast(regroup(&b, &pieces, b.cx.int(ty.bits()), 1)[0], ty);
        }
        let loaded = position.visit(module, place, &|place, member| {
            let Some(member) = member else { return Some(ty.zero()) };
            let b = module.before(place);
            let whole = b.load(member.ty, self.address(&b, target, member));
            if member.ty.bits() == ty.bits() {
                return Some(b.bitcast(whole, ty));
            }
            let bits = b.lshr(as_bits(&b, whole), shift_in(&b, member));
            Some(b.bitcast(b.resize(bits, b.cx.int(ty.bits()), false), ty))
        });
        loaded.unwrap_or(ty.zero())
    }

    fn store(&self, old: Value, target: &Target, position: &Position, value: Value, place: Value) {
        let (module, ty) = (self.module, value.ty());
        if let Some((piece, positions)) = self.pieces(position, ty) {
            let b = module.before(place);
            let pieces = regroup(&b, &[as_bits(&b, value)], piece, positions.len() as u32);
            for (position, piece) in positions.iter().zip(pieces) {
                self.store(old, target, position, piece, place);
            }
            return;
        }
        position.visit(module, place, &|place, member| {
            let (b, member) = (module.before(place), member?);
            let pointer = self.address(&b, target, member);
            if module.store_size(member.ty) > module.store_size(ty) {
                store_part(&b, old, member, pointer, value);
            } else if member.ty.bits() == ty.bits() {
                b.store(b.bitcast(value, member.ty), pointer);
            } else {
                let bits = b.resize(as_bits(&b, value), b.cx.int(member.ty.bits()), false);
                b.store(b.bitcast(bits, member.ty), pointer);
            }
            None
        });
    }

    /// A group-shared record cannot be copied for a call, so the call gets the member's address.
    fn pass_member(&self, merges: &mut Merges, Passed { call, position, ty }: Passed) {
        let (b, pointer) = (self.module.before(call), call.operand(position));
        if self.roots.get(&pointer) == Some(&ty) {
            return;
        }
        let target = self.spelled_out(&b, pointer, self.module.size_of(ty)).or_else(|| {
            let traced = merges.trace(self.module, pointer, call);
            let [origin] = traced.origins[..] else { return None };
            self.target(origin, &traced.offset)
        });
        let address = target.and_then(|target| {
            Some(self.address(&b, &target, &target.position.clone().find(&b, ty)?))
        });
        match address {
            Some(address) => call.set_operand(position, address),
            None => self.module.error(call, Problem::SharedMember(ty)),
        }
    }

    /// Gives variables and ops the types that their GEPs now have.
    fn write_types(&self, passed: &[Passed]) {
        let calls = passed.iter().map(|passed| (passed.call, passed.ty));
        for (value, old) in calls.chain(self.roots.iter().map(|(&root, &ty)| (root, ty))) {
            let new = self.types.of(old);
            if new == old {
                continue;
            }
            if let Some(op) = value.callee().filter(|&op| records::is_op_on_records(op)) {
                ir::records::name_struct(self.module, value, new);
                intrinsics::erase_unused([op]);
            } else if variables::held_type(value).is_some() {
                variables::retype(self.module, value, new, "", |_| new.undef());
            }
        }
    }
}

/// The result of an access that touches nothing.
fn nothing(access: Value) -> Option<Value> {
    let (_, ty) = variables::access(access)?;
    (!access.is(Opcode::Store)).then(|| ty.zero())
}

/// The same access through another pointer. Gives the value that was in memory.
fn repeat(b: &Builder, access: Value, pointer: Value) -> Option<Value> {
    let new = b.copy(access);
    new.set_operand(variables::access(access)?.0, pointer);
    match access.opcode()? {
        Opcode::Store => None,
        Opcode::AtomicCmpXchg => Some(b.extract_value(new, 0)),
        _ => Some(new),
    }
}

fn replace_exchange(module: &Module, exchange: Value, found: Value) {
    let replace = |user: Value, index| {
        let b = module.before(user);
        let succeeded = || b.icmp(IntPredicate::EQ, found, exchange.operand(1));
        user.replace_and_erase(if index == 0 { found } else { succeeded() });
        Ok::<(), std::convert::Infallible>(())
    };
    let Ok(()) = rewrite::replace_struct(module, exchange, replace);
}

fn as_bits(b: &Builder, number: Value) -> Value {
    b.bitcast(number, b.cx.int(number.ty().bits()))
}

/// The bits of a scalar that lie below a position in it.
fn shift_in(b: &Builder, member: &Position) -> Value {
    let bits = b.shl(member.offset.in_units(b, 1), b.cx.i32(3));
    b.resize(bits, b.cx.int(member.ty.bits()), false)
}

fn store_part(b: &Builder, old: Value, member: &Position, pointer: Value, value: Value) {
    let (whole, shift) = (b.cx.int(member.ty.bits()), shift_in(b, member));
    let placed = |bits| b.shl(b.zext(bits, whole), shift);
    let covered = b.cx.int(b.module.store_size(value.ty()) as u32 * 8).const_int(-1);
    let (keep, set) = (b.not(placed(covered)), placed(as_bits(b, value)));
    if pointer.ty().kind() == TypeKind::Pointer(0) {
        let kept = b.and(as_bits(b, b.load(member.ty, pointer)), keep);
        b.store(b.bitcast(b.or(kept, set), member.ty), pointer);
    } else if whole.bits() >= 32 {
        // Another thread may be writing the rest.
        b.atomicrmw(AtomicRMWBinOp::And, pointer, keep);
        b.atomicrmw(AtomicRMWBinOp::Or, pointer, set);
    } else {
        b.module.error(old, Problem::PartialStore(member.ty));
    }
}
