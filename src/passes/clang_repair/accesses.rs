//! Moves each access to a buffer from clang's offset to DXC's.

use rustc_hash::FxHashMap;

use super::{
    Problem,
    address::{self, Address},
};
use crate::{
    llvm::{Module, Opcode, Value},
    passes::intrinsics,
};

/// Follows each root pointer to its accesses, and rewrites them.
pub fn run(module: &Module, roots: Vec<(Value, Address)>) {
    let (waiting, order, steps) = Default::default();
    let mut walk = Walk { module, work: roots, waiting, order, steps };
    while let Some((pointer, address)) = walk.work.pop() {
        let mut users = pointer.users();
        users.dedup();
        for user in users {
            if walk.visit(user, pointer, &address).is_none() {
                module.error(user, Problem::UnmappedAccess);
            }
        }
    }
    for &user in &walk.order {
        let done = match walk.waiting.remove(&user) {
            Some(addresses) if user.is(Opcode::Call) => block_operation(module, user, &addresses),
            Some(_) => None,
            None => Some(()),
        };
        if done.is_none() {
            module.error(user, Problem::UnmappedAccess);
        }
    }
    walk.steps.into_iter().rev().for_each(Value::erase_if_dead);
}

/// The addresses of an instruction's operands, by operand number.
type Operands = FxHashMap<u32, Address>;

struct Walk<'m> {
    module: &'m Module,
    work: Vec<(Value, Address)>,
    /// Instructions with several pointers, which wait for the others, in the order met.
    waiting: FxHashMap<Value, Operands>,
    order: Vec<Value>,
    /// Clang's GEPs.
    steps: Vec<Value>,
}

impl Walk<'_> {
    fn visit(&mut self, user: Value, pointer: Value, address: &Address) -> Option<()> {
        let at = || self.module.before(user);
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
                user.set_operand(0, address.pointer(&at())?.0);
            }
            Opcode::Call | Opcode::Phi | Opcode::Select => {
                let addresses = self.waiting.entry(user).or_default();
                let uses = (0..).zip(user.operands()).filter(|(_, operand)| *operand == pointer);
                addresses.extend(uses.map(|(index, _)| (index, address.clone())));
                self.order.push(user);
                let pointers = user.operands().filter(|x| x.ty().is_pointer()).count();
                if !user.is(Opcode::Call) && addresses.len() == pointers {
                    let addresses = self.waiting.remove(&user)?;
                    self.merge(user, &addresses)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// `c ? a[i] : b[j]` chooses between objects of one type, which start in the same way
    /// whatever holds them. So the choice is a new root.
    fn merge(&mut self, choice: Value, addresses: &Operands) -> Option<()> {
        let mut layout = None;
        for index in (0..choice.operand_count()).filter(|index| addresses.contains_key(index)) {
            let place = match choice.is(Opcode::Phi) {
                true => choice.incoming()[index as usize].1.terminator(),
                false => choice,
            };
            let (pointer, _) = addresses[&index].pointer(&self.module.before(place))?;
            choice.set_operand(index, pointer);
            layout = layout.or(addresses[&index].objects().next());
        }
        let address = layout.map_or(Address::unmoved(choice), |x| Address::new(choice, x));
        self.work.push((choice, address));
        Some(())
    }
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
