//! Keeps handles in memory as numbers.
//!
//! LLVM's SROA follows a number through copies and phis, which a handle may not pass. Where the
//! number that comes out is that of one handle, the handle is used. Elsewhere the number picks
//! among the resources that it can stand for.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    ir::intrinsics,
    llvm::{Builder, Function, IntPredicate, Module, Opcode, Type, Value},
    passes::handle_numbers::{self, NO_RESOURCE, Numbering},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("a resource handle is used, but no binding is known for it")]
    Unbound,
}

const TO_NUMBER: &str = "dx.handle.to.number";
const FROM_NUMBER: &str = "dx.handle.from.number";

/// The functions that turn each type of handle into a number and back, until [`resolve`].
#[derive(Default)]
pub struct Conversions(FxHashMap<Type, [Function; 2]>);

impl Conversions {
    /// Makes a load or store of a handle move its number.
    pub fn rewrite(&mut self, module: &Module, access: Value, ty: Type) {
        let (b, number, first) =
            (module.before(access), module.context().int(32), access.operand(0));
        let declare = |name: &str, result: Type, parameter| {
            module.add_function(
                &(name.replace("dx.", "dxil.") + ".i32"),
                result.function(&[parameter]),
            )
        };
        let both = || [declare(TO_NUMBER, number, ty), declare(FROM_NUMBER, ty, number)];
        let [to, from] = *self.0.entry(ty).or_insert_with(both);
        match access.is(Opcode::Load) {
            true => access.replace_and_erase(b.call(from, &[b.load(number, first)])),
            false => access.set_operand(0, b.call(to, &[first])),
        }
    }
}

/// The handles of one type that reach memory. Each is kept as `slot * limit + resource`.
#[derive(Default)]
struct Stored {
    numbering: Numbering,
    resource_of: FxHashMap<Value, u32>,
}

impl Stored {
    fn by_type(module: &Module) -> FxHashMap<Type, Stored> {
        let mut all: FxHashMap<Type, Stored> = FxHashMap::default();
        let conversions = intrinsics::calls_to(module, TO_NUMBER).into_iter();
        let mut work: Vec<Value> =
            conversions.filter(|call| call.is_used()).map(|call| call.operand(0)).rev().collect();
        let mut seen = FxHashSet::default();
        while let Some(handle) = work.pop() {
            if !seen.insert(handle) {
                continue;
            } else if handle.is(Opcode::Select) {
                work.extend(handle.operands().skip(1));
            } else if handle_numbers::is_made_of_constants(handle) {
                let stored = all.entry(handle.ty()).or_default();
                stored.resource_of.insert(handle, stored.numbering.number(handle));
            }
        }
        all
    }

    /// The resources that a number can stand for.
    fn candidates(&self, number: Value) -> BTreeSet<u32> {
        let (mut work, mut seen, mut found) = (vec![number], FxHashSet::default(), BTreeSet::new());
        while let Some(value) = work.pop() {
            if let Some(&resource) = self.resource_of.get(&value) {
                found.insert(resource);
            } else if seen.insert(value) && !value.is_constant() {
                match sources(value) {
                    Some(sources) => work.extend(sources),
                    None => return (NO_RESOURCE + 1..self.numbering.limit()).collect(),
                }
            }
        }
        found
    }

    fn to_handle(&self, b: &Builder, number: Value) -> Option<Value> {
        let limit = b.cx.i32(self.numbering.limit());
        let mut chosen = None;
        for resource in self.candidates(number) {
            let is_it = || b.icmp(IntPredicate::EQ, b.urem(number, limit), b.cx.i32(resource));
            // Another resource's slot may be out of this one's range.
            let own_slot = || b.select(is_it(), b.udiv(number, limit), b.cx.i32(0));
            let has_slots = !self.numbering.resource(resource).has_fixed_slot;
            let slot = has_slots.then(|| handle_numbers::non_uniform(b, own_slot()));
            let handle = self.numbering.remake(b, resource, slot)?;
            chosen = Some(chosen.map_or(handle, |others| b.select(is_it(), handle, others)));
        }
        chosen
    }

    fn to_number(&self, b: &Builder, handle: Value) -> Option<Value> {
        if let Some(&resource) = self.resource_of.get(&handle) {
            let limit = b.cx.i32(self.numbering.limit());
            Some(b.add(b.mul(handle_numbers::slot(handle)?, limit), b.cx.i32(resource)))
        } else if is_call(handle, FROM_NUMBER) {
            Some(handle.operand(0))
        } else {
            handle.is_constant().then(|| b.cx.i32(NO_RESOURCE))
        }
    }
}

fn is_call(value: Value, name: &str) -> bool {
    intrinsics::called(value).is_some_and(|called| called == name)
}

/// The handles and numbers that one comes from, if they are all known.
fn sources(value: Value) -> Option<Vec<Value>> {
    match value.opcode()? {
        Opcode::Phi => Some(value.operands().collect()),
        Opcode::Select => Some(value.operands().skip(1).collect()),
        Opcode::Load => {
            let global = *value.operand(0).as_global()?;
            let writes = global.users().into_iter().filter(|user| !user.is(Opcode::Load));
            writes.map(|user| user.is(Opcode::Store).then(|| user.operand(0))).collect()
        }
        _ if is_call(value, TO_NUMBER) || is_call(value, FROM_NUMBER) => {
            Some(vec![value.operand(0)])
        }
        _ => None,
    }
}

/// Replaces every conversion.
pub fn resolve(module: &Module) {
    let mut conversions = intrinsics::declared(module);
    conversions.retain(|(_, name)| name == TO_NUMBER || name == FROM_NUMBER);
    if conversions.is_empty() {
        return;
    }
    let mut unknown = intrinsics::calls_to(module, FROM_NUMBER);
    for &call in &unknown {
        let number = call.operand(0);
        if is_call(number, TO_NUMBER) && number.operand(0).ty() == call.ty() {
            call.replace_and_erase(number.operand(0));
        } else if !call.is_used() {
            call.erase();
        }
    }
    unknown.retain(|call| !call.is_erased());
    let (all, none) = (Stored::by_type(module), Stored::default());
    let stored = |handle: Value| all.get(&handle.ty()).unwrap_or(&none);
    let handle = |&call: &Value| stored(call).to_handle(&module.before(call), call.operand(0));
    let handles: Vec<_> = unknown.iter().map(handle).collect();

    let mut work = intrinsics::calls_to(module, TO_NUMBER);
    while let Some(call) = work.pop() {
        let (b, handle) = (module.before(call), call.operand(0));
        if !call.is_used() {
            call.erase();
        } else if let Some(convert) = call.callee().filter(|_| handle.is(Opcode::Select)) {
            let [yes, no] = [1, 2].map(|at| b.call(convert, &[handle.operand(at)]));
            call.replace_and_erase(b.select(handle.operand(0), yes, no));
            work.extend([yes, no]);
        } else if let Some(number) = stored(handle).to_number(&b, handle) {
            call.replace_and_erase(number);
        } else {
            module.error(call.users()[0], Problem::Unbound);
        }
    }
    for (call, handle) in unknown.into_iter().zip(handles) {
        match (handle, call.users().first()) {
            (Some(handle), _) => call.replace_and_erase(handle),
            (None, Some(&user)) => module.error(user, Problem::Unbound),
            (None, None) => call.erase(),
        }
    }
    conversions.into_iter().for_each(|(function, _)| function.erase());
}
