//! Gives hit objects and node handles the struct types that their ops take.
//!
//! Needs: where they were in memory, `dxil-opaque-numbers` has put numbers in their place.
//! Guarantees: each phi, select and variable that carried one has a twin of DXIL's type, which the
//! ops use. Node handles are annotated.

mod annotations;

use indexmap::{IndexMap, IndexSet};

use crate::{
    ir::{address::Address, opaque, variables},
    llvm::{Function, Module, Opcode, Type, TypeKind, Value},
    passes::legalize::values::erase_unused,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the {0} that is used here does not come from an op")]
    Origin(Type),
    #[error("a {0} can be in memory only as a whole element of a local or static variable")]
    Memory(Type),
    #[error("the node has no {0} number {1}")]
    Port(&'static str, u64),
    #[error("only an array of outputs can be indexed")]
    NoArray,
    #[error("records are allocated from one output that is not empty")]
    Allocation,
}

/// A value or variable, and the DXIL type of what it carries.
type Carrier = (Value, Type);

pub fn lower(module: &Module) {
    let mut declarations = module.functions();
    declarations.retain(|&f| f.is_declaration() && !opaque::is_conversion(f));
    let redeclared = |old| Some((old, opaque::redeclare(module, old, opaque::lowered)?));
    let ops: Vec<(Function, Function)> = declarations.into_iter().filter_map(redeclared).collect();
    if ops.is_empty() {
        return;
    }
    let calls: IndexMap<Value, Function> = ops
        .iter()
        .flat_map(|&(old, new)| old.calls().into_iter().map(move |it| (it, new)))
        .collect();
    let mut twins = Twins { module, values: IndexMap::new(), variables: IndexMap::new() };
    let stores = twins.follow(calls.keys().copied());
    for (&call, &new) in &calls {
        twins.call(call, new);
    }
    twins
        .values
        .keys()
        .filter(|(old, _)| !calls.contains_key(old))
        .for_each(|&it| twins.define(it));
    stores.into_iter().for_each(|store| twins.store(store));
    twins.finish(calls.into_keys());
    ops.iter().for_each(|(old, _)| old.erase());
    annotations::add(module);
}

struct Twins<'m> {
    module: &'m Module,
    /// Each is a stand-in, whose operand becomes the real twin.
    values: IndexMap<Carrier, Value>,
    variables: IndexMap<Carrier, Value>,
}

/// The loads and stores of a variable, which reach it through at most one GEP.
fn accesses(variable: Value) -> Vec<Value> {
    let through = |user: Value| match user.operator() {
        Some(Opcode::GetElementPtr) => user.users(),
        _ => vec![user],
    };
    let users = variable.users().into_iter().flat_map(through);
    users.filter(|&user| variables::access(user).is_some()).collect()
}

impl Twins<'_> {
    /// Finds all that carries the results of some calls. Returns the stores of those.
    fn follow(&mut self, calls: impl Iterator<Item = Value>) -> IndexSet<Carrier> {
        let (module, mut stores) = (self.module, IndexSet::new());
        let mut work: Vec<Carrier> =
            calls.filter_map(|call| Some((call, opaque::lowered(call.ty())?))).collect();
        while let Some(carrier @ (value, ty)) = work.pop() {
            if self.values.contains_key(&carrier) {
                continue;
            }
            self.values.insert(carrier, module.after(value).stand_in(ty));
            for user in value.users() {
                if matches!(user.opcode(), Some(Opcode::Phi | Opcode::Select | Opcode::Freeze))
                    || user.callee().is_some_and(opaque::is_conversion)
                {
                    work.push((user, ty));
                } else if user.is(Opcode::Store) {
                    stores.insert((user, ty));
                    let variable = Address::of(module, user.operand(1)).root;
                    if self.add_variable(user, (variable, ty)) {
                        let loads = accesses(variable).into_iter().filter(|it| it.is(Opcode::Load));
                        work.extend(loads.map(|load| (load, ty)));
                    }
                }
            }
        }
        stores
    }

    /// Whether the variable is new.
    fn add_variable(&mut self, store: Value, carrier @ (variable, ty): Carrier) -> bool {
        if self.variables.contains_key(&carrier) {
            return false;
        }
        let (module, word) = (self.module, ty.context().int(32));
        let is_private = variable.ty().kind() == TypeKind::Pointer(0);
        let held = variables::held_type(variable).filter(|_| is_private).map(variables::innermost);
        let is_hit_object = opaque::raised(ty).is_some_and(|it| it.name() == "dx.HitObject");
        let Some((_, count)) = held.filter(|&(element, _)| element == word && is_hit_object) else {
            module.error(store, Problem::Memory(opaque::raised(ty).unwrap_or(ty)));
            return false;
        };
        let twin = match variable.as_global() {
            Some(global) => {
                let twin = global.sibling(ty.array(count));
                twin.set_initializer(ty.array(count).undef());
                *twin
            }
            None => module.before(variable).alloca(ty.array(count)),
        };
        self.variables.insert(carrier, twin);
        true
    }

    /// The twin of a value. One that carries nothing gives `undef`.
    fn twin(&self, value: Value, ty: Type) -> Value {
        self.values.get(&(value, ty)).copied().unwrap_or(ty.undef())
    }

    fn call(&self, old: Value, callee: Function) {
        let argument = |value: Value| {
            let Some(ty) = opaque::lowered(value.ty()) else { return value };
            if !self.values.contains_key(&(value, ty)) {
                self.module.error(old, Problem::Origin(value.ty()));
            }
            self.twin(value, ty)
        };
        let arguments: Vec<Value> = old.arguments().into_iter().map(argument).collect();
        let new = self.module.before(old).call(callee, &arguments).with_fast_math(old.fast_math());
        match self.values.get(&(old, new.ty())) {
            Some(stand_in) => stand_in.set_operand(0, new),
            None if new.ty().is_void() => {}
            None => old.replace_uses(new.take_name(old)),
        }
    }

    /// The element of a variable's twin that goes with the one which an access reaches.
    fn element(&self, access: Value, ty: Type) -> Option<Value> {
        let address = Address::of(self.module, access.operand(variables::access(access)?.0));
        let (twin, b) = (*self.variables.get(&(address.root, ty))?, self.module.before(access));
        let word_size = b.cx.i32(size_of::<u32>() as u32);
        let index = b.udiv(address.offset(&b), word_size);
        Some(b.gep(variables::held_type(twin)?, twin, &[b.cx.i32(0), index], true))
    }

    fn define(&self, carrier @ (old, ty): Carrier) {
        let b = self.module.before(old);
        let new = match old.opcode() {
            Some(Opcode::Phi) => {
                let phi = b.phi(ty);
                old.incoming()
                    .into_iter()
                    .for_each(|(it, from)| phi.add_incoming(self.twin(it, ty), from));
                phi
            }
            Some(Opcode::Select) => {
                let [yes, no] = [1, 2].map(|arm| self.twin(old.operand(arm), ty));
                if yes.is_undef() {
                    no
                } else if no.is_undef() {
                    yes
                } else {
                    b.select(old.operand(0), yes, no)
                }
            }
            Some(Opcode::Load) => self.element(old, ty).map_or(ty.undef(), |at| b.load(ty, at)),
            _ => self.twin(old.operand(0), ty),
        };
        self.values[&carrier].set_operand(0, new);
    }

    fn store(&self, (old, ty): Carrier) {
        if let Some(element) = self.element(old, ty) {
            self.module.before(old).store(self.twin(old.operand(0), ty), element);
        }
        old.erase();
    }

    /// Erases the stand-ins, the old calls, and all that carried their results.
    fn finish(self, calls: impl Iterator<Item = Value>) {
        self.values.values().for_each(|stand_in| stand_in.replace_and_erase(stand_in.operand(0)));
        calls.for_each(Value::erase);
        let carriers: IndexSet<Value> = self.values.keys().map(|&(old, _)| old).collect();
        let (conversions, others): (Vec<Value>, Vec<Value>) = carriers
            .into_iter()
            .filter(|old| !old.is_erased())
            .partition(|old| old.is(Opcode::Call));
        // A number that shares its variable with other data may still be read.
        for conversion in conversions {
            conversion.replace_and_erase(if conversion.ty().is_int() {
                conversion.ty().zero()
            } else {
                conversion.ty().poison()
            });
        }
        erase_unused(&others);
    }
}
