//! Numbers that stand for resource handles in memory.
//!
//! LLVM's SROA follows a number through copies and phis, which a handle may not pass. Where the
//! number that comes out is that of one handle, the handle is used. Elsewhere the number picks
//! among the bindings that it can stand for.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    ir::intrinsics,
    llvm::{Builder, Function, IntPredicate, Module, Opcode, Type, TypeKind, Value},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("a resource handle is used, but no binding is known for it")]
    Unbound,
}

const TO_NUMBER: &str = "dx.handle.to.number";
const FROM_NUMBER: &str = "dx.handle.from.number";

/// The operand of a binding call that picks from an array of resources.
const INDEX: u32 = 3;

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

/// The bindings of one handle type. A handle's number is `index * calls.len() + position`.
#[derive(Default)]
struct Bindings {
    calls: Vec<Value>,
    positions: FxHashMap<Value, u32>,
    /// The handles that are still turned into numbers, which is all that memory can hold.
    stored: Vec<Value>,
}

impl Bindings {
    fn by_type(module: &Module) -> FxHashMap<Type, Bindings> {
        let (mut all, mut seen) = (FxHashMap::<_, Bindings>::default(), FxHashMap::default());
        for name in ["dx.resource.handlefrombinding", "dx.resource.handlefromimplicitbinding"] {
            for call in intrinsics::calls_to(module, name) {
                let mut key: Vec<Value> = call.operands().collect();
                let index = (key.len() > 4).then(|| key.remove(INDEX as usize));
                if index.is_some_and(|index| index.ty().kind() == TypeKind::Int(32))
                    && key.iter().all(|operand| operand.is_constant())
                {
                    let bindings = all.entry(call.ty()).or_default();
                    let position = *seen.entry(key).or_insert_with(|| {
                        bindings.calls.push(call);
                        bindings.calls.len() as u32 - 1
                    });
                    bindings.positions.insert(call, position);
                }
            }
        }
        for call in
            intrinsics::calls_to(module, TO_NUMBER).into_iter().filter(|call| call.is_used())
        {
            all.entry(call.operand(0).ty()).or_default().stored.push(call.operand(0));
        }
        all
    }

    /// The positions that a number can stand for, in order.
    fn candidates(&self, number: Value) -> Vec<u32> {
        let (mut work, mut seen, mut found) = (vec![number], FxHashSet::default(), Vec::new());
        let mut anywhere = Some(&self.stored);
        while let Some(value) = work.pop() {
            if let Some(&position) = self.positions.get(&value) {
                found.push(position);
            } else if seen.insert(value) && !value.is_constant() {
                match origins(value) {
                    Some(origins) => work.extend(origins),
                    None => work.extend(anywhere.take().into_iter().flatten()),
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn handle(&self, b: &Builder, number: Value, may_diverge: bool) -> Option<Value> {
        let count = b.cx.i32(self.calls.len() as u32);
        self.candidates(number).into_iter().fold(None, |others, candidate| {
            let is_it = || b.icmp(IntPredicate::EQ, b.urem(number, count), b.cx.i32(candidate));
            let call = self.calls[candidate as usize];
            let mut index = b.cx.i32(0);
            if call.operand(INDEX - 1).as_uint() != Some(1) {
                index = b.select(is_it(), b.udiv(number, count), index);
                if may_diverge {
                    index = b.intrinsic("llvm.dx.resource.nonuniformindex", &[], &[index]);
                }
            }
            let mut arguments = call.arguments();
            arguments[INDEX as usize] = index;
            let handle = b.call(call.callee()?, &arguments);
            Some(others.map_or(handle, |others| b.select(is_it(), handle, others)))
        })
    }

    fn number(&self, b: &Builder, handle: Value) -> Option<Value> {
        if let Some(&position) = self.positions.get(&handle) {
            let count = b.cx.i32(self.calls.len() as u32);
            return Some(b.add(b.mul(handle.operand(INDEX), count), b.cx.i32(position)));
        }
        match is_call(handle, FROM_NUMBER) {
            true => Some(handle.operand(0)),
            false => handle.is_constant().then(|| b.cx.i32(0)),
        }
    }
}

fn is_call(value: Value, name: &str) -> bool {
    intrinsics::called(value).is_some_and(|called| called == name)
}

/// The handles and numbers that one comes from, if they are all known.
fn origins(value: Value) -> Option<Vec<Value>> {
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
    let (all, none) = (Bindings::by_type(module), Bindings::default());
    let may_diverge = !intrinsics::calls_to(module, "dx.resource.nonuniformindex").is_empty();
    let bindings = |handle: Value| all.get(&handle.ty()).unwrap_or(&none);
    let handle =
        |&call: &Value| bindings(call).handle(&module.before(call), call.operand(0), may_diverge);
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
        } else if let Some(number) = bindings(handle).number(&b, handle) {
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
