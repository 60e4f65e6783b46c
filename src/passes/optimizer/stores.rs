//! Keeps a store to a resource from standing in for the next load. A typed resource converts what
//! is stored to its format, and a load past the end of a buffer gives zero.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Marker;
use crate::{
    ir::{address::Address, intrinsics},
    llvm::{MemoryEffects, Module, Opcode, Value},
    passes::{resource_access, transfers},
};

/// Follows each store. It takes no pointer, so that locals are still promoted.
pub const MARKER: Marker = Marker {
    symbol: "dxil.optimizer.resource.changed",
    effects: MemoryEffects::CHANGES_VISIBLE,
    is_convergent: false,
};

type Values = IndexSet<Value, FxBuildHasher>;

pub fn protect(module: &Module) {
    let mut stores = Values::default();
    for pointer in resource_pointers(module) {
        stores.extend(pointer.users().into_iter().filter(|&user| writes_through(user, pointer)));
    }
    for next in stores.into_iter().filter_map(Value::next) {
        MARKER.insert_before(module, next);
    }
}

fn writes_through(user: Value, pointer: Value) -> bool {
    match user.opcode() {
        Some(Opcode::Store) => user.operand(1) == pointer,
        Some(Opcode::Call) => {
            user.operand(0) == pointer
                && intrinsics::called(user).is_some_and(|name| transfers::is_transfer(&name))
        }
        _ => false,
    }
}

/// The pointers that may be into a resource. They are followed through calls and variables.
fn resource_pointers(module: &Module) -> Values {
    let mut sources = intrinsics::declared(module);
    sources.retain(|(_, name)| resource_access::is_source(name));
    let mut pointers: Values = sources.iter().flat_map(|(source, _)| source.calls()).collect();
    // The variables that hold such a pointer, and the functions that return one.
    let mut holders = Values::default();
    let mut next = 0;
    while let Some(&pointer) = pointers.get_index(next) {
        next += 1;
        for user in pointer.users() {
            match user.opcode() {
                Some(Opcode::Store) if user.operand(0) == pointer => {
                    let variable = Address::of(module, user.operand(1)).root;
                    if holders.insert(variable) {
                        pointers.extend(loaded_pointers(variable));
                    }
                }
                Some(Opcode::Return) if holders.insert(*user.function()) => {
                    pointers.extend(user.function().calls());
                }
                Some(Opcode::Call) => {
                    let callee = user.callee().filter(|callee| !callee.is_declaration());
                    let parameters = callee.into_iter().flat_map(|callee| callee.parameters());
                    let given = parameters.zip(user.operands()).filter(|pair| pair.1 == pointer);
                    pointers.extend(given.map(|(parameter, _)| parameter));
                }
                Some(Opcode::Load) => {}
                _ => pointers.extend(user.ty().is_pointer().then_some(user)),
            }
        }
    }
    pointers
}

/// The pointers that are loaded from anywhere in a variable.
fn loaded_pointers(variable: Value) -> Vec<Value> {
    let (mut work, mut loads) = (variable.users(), Vec::new());
    while let Some(user) = work.pop() {
        match user.operator() {
            Some(Opcode::GetElementPtr) => work.extend(user.users()),
            Some(Opcode::Load) if user.ty().is_pointer() => loads.push(user),
            _ => {}
        }
    }
    loads
}
