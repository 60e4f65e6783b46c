//! Replaces each load of a resource handle with the handle that was stored in that global.
//!
//! Needs: each global is given one handle, in the function that loads it, before it is loaded.
//! Guarantees: no handle is loaded. `dxil-promote` does the same without those needs.

use rustc_hash::FxHashMap;

use crate::{
    ir::intrinsics,
    llvm::{Function, Module, Opcode, Place, TypeKind, Value},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("Handle at {0:?} overwrites handle at {1:?}")]
    Overwritten(String, String),
    #[error("Load of {0:?} is not a global resource handle")]
    NotGlobal(String),
    #[error("Load at {0:?} is not dominated by handle creation at {1:?}")]
    TooEarly(String, String),
}

pub fn run(module: &Module) {
    module.definitions().into_iter().for_each(|function| forward(module, function));
}

fn forward(module: &Module, function: Function) {
    let (mut handles, mut loads) = (FxHashMap::default(), Vec::new());
    // What each local holds, or `None` if it is given different values.
    let mut locals: FxHashMap<Value, Option<Value>> = FxHashMap::default();
    for instruction in function.instructions() {
        if instruction.is(Opcode::Load) && instruction.ty().kind() == TypeKind::Target {
            loads.push(instruction);
        } else if instruction.is(Opcode::Store) {
            let (value, to) = (instruction.operand(0), instruction.operand(1));
            if to.is(Opcode::Alloca) {
                let held = locals.entry(to).or_insert(Some(value));
                *held = held.filter(|&held| held == value);
            } else if to.as_global().is_some()
                && value.ty().kind() == TypeKind::Target
                && let Some(old) = handles.insert(to, value).filter(|&old| old != value)
            {
                let problem = Problem::Overwritten(value.name(), old.name());
                module.error(Place::After(instruction), problem);
            }
        }
    }
    if loads.is_empty() {
        return;
    }
    // A local holds the global's address, or a copy of its contents.
    let held = |local: Value| locals.get(&local).copied().flatten();
    let source = |load: Value| load.is(Opcode::Load).then(|| load.operand(0));
    let global = |pointer: Value| match source(pointer) {
        Some(local) => held(local),
        None if pointer.is(Opcode::Alloca) => source(held(pointer)?),
        None => Some(pointer),
    };
    let found: Vec<_> = loads.iter().map(|load| handles.get(&global(load.operand(0))?)).collect();
    let dominators = function.dominators();
    for (&load, handle) in loads.iter().zip(found) {
        match handle.filter(|handle| handle.ty() == load.ty() && !handle.is(Opcode::Load)) {
            None => module.error(Place::After(load), Problem::NotGlobal(load.operand(0).name())),
            Some(&handle) if !dominators.dominates(handle, load) => {
                module.error(Place::After(load), Problem::TooEarly(load.name(), handle.name()));
            }
            Some(&handle) => load.replace_and_erase(handle),
        }
    }
    // Without its lifetime markers, dead-store elimination can remove a local handle.
    let is_handle = |local: &&Value| local.allocated_type().kind() == TypeKind::Target;
    for user in locals.keys().filter(is_handle).flat_map(|local| local.users()) {
        if intrinsics::called(user).is_some_and(|name| name.starts_with("lifetime.")) {
            user.erase();
        }
    }
}
