//! `dxil-promote`: takes resource handles, and all locals that can be, out of memory.
//!
//! Needs: calls are inlined.
//! Guarantees: no handle is loaded or stored.

use rustc_hash::{FxHashMap, FxHashSet};

use super::stored_handles::{self, Conversions};
use crate::{
    ir::{functions, intrinsics, stock, variables},
    llvm::{Builder, Global, Module, Opcode, Type, TypeKind, Value},
    validate::limits,
};

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let mut globals = module.globals();
    let is_keep_list = |g: &mut Global| matches!(&*g.name(), "llvm.used" | "llvm.compiler.used");
    for list in globals.extract_if(.., is_keep_list) {
        list.set_initializer(list.value_type().zero());
        list.erase();
    }
    globals.retain(|global| holds_handle(global.value_type()));
    variables::expand_addresses(module, &globals.iter().map(|global| **global).collect::<Vec<_>>());
    forward_stores(module, &globals);
    globals.into_iter().for_each(|global| localize(module, global));

    let (mut conversions, mut has_locals) = (Conversions::default(), false);
    let is_copy = |name: &str| name.starts_with("memcpy") || name == "memmove";
    let has_copies = intrinsics::declared(module).iter().any(|(_, name)| is_copy(name));
    for function in module.definitions() {
        for instruction in function.instructions() {
            if let Some(ty) = variables::held_type(instruction) {
                has_locals = true;
                if holds_handle(ty) {
                    variables::retype(module, instruction, with_numbers(ty), "", |same| same);
                } else if has_copies && variables::holds(ty, variables::is_bool) {
                    clear(module, instruction, ty);
                }
            } else if let Some((_, ty)) = variables::access(instruction).filter(|a| is_handle(a.1))
            {
                conversions.rewrite(module, instruction, ty);
            }
        }
    }
    if has_locals {
        // SROA alone leaves an `i1` in memory, as it takes a whole word there.
        stock::run(module, "function(mem2reg,sroa)");
        limits::recheck(module);
    }
    stored_handles::resolve(module);
}

/// Gives a load the handle that its own block has just stored in that global.
fn forward_stores(module: &Module, globals: &[Global]) {
    let is_only_accessed = |&variable: &Value| {
        let accesses = |user: &Value| {
            user.is(Opcode::Load) || user.is(Opcode::Store) && user.operand(0) != variable
        };
        variable.users().iter().all(accesses)
    };
    let holders: FxHashSet<Value> =
        globals.iter().map(|global| **global).filter(is_only_accessed).collect();
    if holders.is_empty() {
        return;
    }
    for block in module.definitions().into_iter().flat_map(|function| function.blocks()) {
        let mut held: FxHashMap<Value, Value> = FxHashMap::default();
        for instruction in block.instructions().collect::<Vec<_>>() {
            match instruction.opcode() {
                Some(Opcode::Store) if holders.contains(&instruction.operand(1)) => {
                    held.insert(instruction.operand(1), instruction.operand(0));
                }
                Some(Opcode::Load) => {
                    let stored = held.get(&instruction.operand(0));
                    if let Some(&handle) = stored.filter(|it| it.ty() == instruction.ty()) {
                        instruction.replace_and_erase(handle);
                    }
                }
                Some(Opcode::Call) if intrinsics::called(instruction).is_none() => held.clear(),
                _ => {}
            }
        }
    }
}

/// Zeroes a local, so that a copy of it in a buffer has whole words for its bools.
fn clear(module: &Module, local: Value, ty: Type) {
    let b = module.after(local);
    let size =
        b.mul(b.resize(local.operand(0), b.cx.int(32), false), b.cx.i32(module.size_of(ty) as u32));
    b.intrinsic(
        "llvm.memset",
        &[local.ty(), size.ty()],
        &[local, b.cx.i8(0), size, b.cx.bool(false)],
    );
}

fn is_handle(ty: Type) -> bool {
    ty.kind() == TypeKind::Target && ty.name() != "dx.Padding"
}

fn holds_handle(ty: Type) -> bool {
    variables::holds(ty, is_handle)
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
/// The global is left unused, for `dxil-finish`.
fn localize(module: &Module, global: Global) {
    let users = global.users();
    let is_written = |user: &Value| user.is(Opcode::Store) && user.operand(0) != *global;
    let is_in_entry =
        |user: &Value| user.opcode().is_some() && functions::is_entry(user.function());
    if global.address_space() != 0
        || !users.iter().all(is_written) && !users.iter().all(is_in_entry)
    {
        return;
    }
    let mut locals = FxHashMap::default();
    for user in users {
        let local = *locals.entry(user.function()).or_insert_with_key(|function| {
            let b = module.at_start(*function);
            let local = b.alloca(global.value_type());
            global.initializer().into_iter().for_each(|value| initialize(&b, local, value));
            local
        });
        for (at, _) in (0..).zip(user.operands()).filter(|&(_, used)| used == *global) {
            user.set_operand(at, local);
        }
    }
    if global.is_declaration() {
        global.erase();
    }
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
