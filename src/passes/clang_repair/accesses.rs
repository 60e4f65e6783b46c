//! Moves each access to a buffer or to group-shared memory from clang's offset to DXC's.

use rustc_hash::FxHashMap;

use super::{
    Problem,
    address::{self, Address},
};
use crate::{
    ir::intrinsics,
    llvm::{Module, Opcode, Value},
};

/// Follows each root pointer to its accesses, and rewrites them.
pub fn run(module: &Module, roots: Vec<(Value, Address)>) {
    let (copies, order, steps) = Default::default();
    let mut walk = Walk { module, work: roots, copies, order, steps };
    while let Some((pointer, address)) = walk.work.pop() {
        let mut users = pointer.users();
        users.dedup();
        for user in users {
            if walk.visit(user, pointer, &address).is_none() {
                module.error(user, Problem::UnmappedAccess);
            }
        }
    }
    for call in walk.order {
        if walk.copies.remove(&call).is_some_and(|x| block_operation(module, call, &x).is_none()) {
            module.error(call, Problem::UnmappedAccess);
        }
    }
    walk.steps.into_iter().rev().for_each(Value::erase_if_dead);
}

/// The addresses of an instruction's operands, by operand number.
type Operands = FxHashMap<u32, Address>;

struct Walk<'m> {
    module: &'m Module,
    work: Vec<(Value, Address)>,
    /// Calls such as `memcpy`, which wait until both their pointers are known, in the order met.
    copies: FxHashMap<Value, Operands>,
    order: Vec<Value>,
    /// Clang's GEPs.
    steps: Vec<Value>,
}

impl Walk<'_> {
    fn visit(&mut self, user: Value, pointer: Value, address: &Address) -> Option<()> {
        let at = || self.module.before(user);
        let uses = (0..user.operand_count()).filter(|&index| user.operand(index) == pointer);
        match user.operator()? {
            Opcode::GetElementPtr => {
                self.work.push((user, address.stepped(self.module, user)?));
                self.steps.push(user);
            }
            Opcode::AddrSpaceCast => self.work.push((user, address.clone())),
            Opcode::Load => user.replace_and_erase(address.load(&at(), user.ty())?),
            Opcode::Store if user.operand(0) != pointer => {
                address.store(&at(), user.operand(0))?;
                user.erase();
            }
            Opcode::AtomicRMW | Opcode::AtomicCmpXchg => {
                user.set_operand(0, address.pointer(&at(), user.operand(1).ty())?.0);
            }
            Opcode::Call => {
                self.copies.entry(user).or_default().extend(uses.map(|at| (at, address.clone())));
                self.order.push(user);
            }
            Opcode::Phi | Opcode::Select => {
                let indices: Vec<u32> = uses.collect();
                indices
                    .into_iter()
                    .try_for_each(|at| choose_copy(self.module, user, at, address))?;
            }
            _ => return None,
        }
        Some(())
    }
}

/// `c ? a[i] : b` chooses between pointers, which may differ in layout. The result is only read,
/// so it can choose a local copy.
fn choose_copy(module: &Module, choice: Value, operand: u32, address: &Address) -> Option<()> {
    let wanted = bytes_read(module, choice)?;
    let object = address.objects().filter(|object| object.source_size() >= wanted).last()?;
    let local = module.before(choice.function().blocks().next()?.start()).alloca(object.ty);
    let place = match choice.is(Opcode::Phi) {
        true => choice.incoming()[operand as usize].1.terminator(),
        false => choice,
    };
    (local.ty() == choice.ty()).then(|| choice.set_operand(operand, local))?;
    address::copy(&module.before(place), &Address::unmoved(local), Some(address), &object)
}

/// The size of the object that a pointer's users read. `None` if they do more.
fn bytes_read(module: &Module, pointer: Value) -> Option<u64> {
    let size = |user: Value| match user.opcode()? {
        Opcode::Load => Some(module.store_size(user.ty())),
        Opcode::GetElementPtr => {
            bytes_read(module, user).and(Some(module.size_of(user.gep_source_type())))
        }
        Opcode::Phi | Opcode::Select if user.name().starts_with("cond") => bytes_read(module, user),
        _ if intrinsics::called(user)? == "memcpy" && user.operand(0) != pointer => {
            user.operand(2).as_uint()
        }
        _ => None,
    };
    pointer.users().into_iter().try_fold(0, |most, user| Some(size(user)?.max(most)))
}

/// Expands a `memcpy` or `memset` that touches a buffer.
fn block_operation(module: &Module, call: Value, addresses: &Operands) -> Option<()> {
    let name = intrinsics::called(call).filter(|name| name.starts_with("mem"))?;
    let length = call.operand(2).as_uint()?;
    let known = addresses.get(&0).or(addresses.get(&1))?;
    let object = known
        .objects()
        .find(|object| object.old_size == length || object.source_size() == length)?;
    let side = |i| addresses.get(&i).cloned().unwrap_or_else(|| Address::unmoved(call.operand(i)));
    let source = match name.as_str() {
        "memset" => call.operand(1).is_zero().then_some(None)?,
        _ => Some(side(1)),
    };
    address::copy(&module.before(call), &side(0), source.as_ref(), &object)?;
    call.erase();
    Some(())
}
