//! Takes resource handles, and all locals that can be, out of memory.
//!
//! Needs: calls are inlined.
//! Guarantees: no handle is loaded or stored.
//!
//! A handle that goes into memory becomes a number, so that LLVM's SROA can follow it through
//! copies and phis. Where the number that comes out is that of one handle, the handle is used.
//! Elsewhere the number picks among the bindings that it can stand for.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    llvm::{Builder, Function, Global, IntPredicate, Module, Opcode, Type, TypeKind, Value},
    passes::{intrinsics, limits, linkage, variables},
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

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let mut has_locals = false;
    let mut globals = module.globals();
    for list in globals.extract_if(.., |g| matches!(&*g.name(), "llvm.used" | "llvm.compiler.used"))
    {
        list.set_initializer(list.value_type().zero());
        list.erase();
    }
    globals.retain(|global| holds_handle(global.value_type()));
    variables::expand_addresses(module, &globals.iter().map(|global| **global).collect::<Vec<_>>());
    globals.into_iter().for_each(|global| localize(module, global));
    let mut conversions = FxHashMap::default();
    for instruction in module.definitions().into_iter().flat_map(Function::instructions) {
        if instruction.is(Opcode::Alloca) {
            has_locals = true;
            let ty = instruction.allocated_type();
            if holds_handle(ty) {
                variables::retype(module, instruction, with_numbers(ty), "", |same| same);
            }
            continue;
        }
        let Some((_, ty)) = variables::access(instruction).filter(|&(_, ty)| is_handle(ty)) else {
            continue;
        };
        let (b, number) = (module.before(instruction), module.context().int(32));
        let &mut (to, from) = conversions.entry(ty).or_insert_with(|| {
            let declare =
                |name: &str, ty| module.add_function(&(name.replace("dx.", "dxil.") + ".i32"), ty);
            (
                declare(TO_NUMBER, number.function(&[ty])),
                declare(FROM_NUMBER, ty.function(&[number])),
            )
        });
        let first = instruction.operand(0);
        match instruction.is(Opcode::Load) {
            true => instruction.replace_and_erase(b.call(from, &[b.load(number, first)])),
            false => instruction.set_operand(0, b.call(to, &[first])),
        }
    }
    let has_handles = !conversions.is_empty();
    if has_locals {
        super::run_stock(module, "function(sroa)");
        limits::recheck(module);
    }
    if has_handles {
        resolve(module);
    }
}

fn is_handle(ty: Type) -> bool {
    ty.kind() == TypeKind::Target && ty.name() != "dx.Padding"
}

fn holds_handle(ty: Type) -> bool {
    let element = variables::innermost(ty).0;
    is_handle(element) || element.fields().into_iter().any(holds_handle)
}

/// The same layout with numbers for handles, or SROA would copy them as handles again.
fn with_numbers(ty: Type) -> Type {
    match ty.kind() {
        _ if is_handle(ty) => ty.context().int(32),
        TypeKind::Array(element, length) => with_numbers(element).array(length),
        TypeKind::Struct => {
            let fields: Vec<Type> = ty.fields().into_iter().map(with_numbers).collect();
            ty.context().literal_struct(&fields, ty.is_packed())
        }
        _ => ty,
    }
}

/// Each run of a shader has its own static variables, so those of entry points can be locals.
fn localize(module: &Module, global: Global) {
    let users = global.users();
    let is_written = |user: &Value| user.is(Opcode::Store) && user.operand(0) != *global;
    let is_in_entry = |user: &Value| user.opcode().is_some() && linkage::is_entry(user.function());
    if global.address_space() != 0
        || !users.iter().all(is_written) && !users.iter().all(is_in_entry)
    {
        return;
    }
    let mut locals = FxHashMap::default();
    for user in users {
        let local = *locals.entry(user.function()).or_insert_with_key(|function| {
            let b = module.before(function.instructions().next().expect("a block has an end"));
            let local = b.alloca(global.value_type());
            global.initializer().into_iter().for_each(|value| initialize(&b, local, value));
            local
        });
        for (at, _) in (0..).zip(user.operands()).filter(|&(_, used)| used == *global) {
            user.set_operand(at, local);
        }
    }
    global.erase();
}

/// Stores the parts of a constant that are not handles.
fn initialize(b: &Builder, pointer: Value, value: Value) {
    if !holds_handle(value.ty()) && !value.is_undef() {
        b.store(value, pointer);
    } else if value.ty().is_aggregate() && !value.is_undef() {
        for (index, member) in (0..).map_while(|index| Some((index, value.element(index)?))) {
            let at = b.gep(value.ty(), pointer, &[b.cx.i32(0), b.cx.i32(index)], true);
            initialize(b, at, member);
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

fn resolve(module: &Module) {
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
    let declared = intrinsics::declared(module).into_iter();
    declared
        .filter(|(_, name)| name == TO_NUMBER || name == FROM_NUMBER)
        .for_each(|(f, _)| f.erase());
}
