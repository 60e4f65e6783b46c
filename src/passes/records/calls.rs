//! `dxil-record-calls`: gives each call that takes a record a variable of exactly its type.
//!
//! Needs: calls are inlined, and resource pointers are gone.
//! Guarantees: each op names its struct. A record that is passed is a whole variable or parameter
//! of its type, or is group-shared. Structs that are passed by value go through such variables.

use rustc_hash::FxHashSet;

use super::{Problem, by_value};
use crate::{
    analysis::records::{self, Passed},
    ir::{
        self,
        address::Address,
        intrinsics,
        variables::{self, GROUP_SHARED},
    },
    llvm::{AttributeSite, Builder, Function, Module, Opcode, Type, TypeKind, Value},
    validate::limits,
};

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    for function in module.declarations() {
        if records::is_op_on_records(function) {
            name_op(module, function);
        } else if records::is_import(function) {
            name_import(function);
        }
    }
    by_value::pass_through_variables(module);
    check_members(module);
    if module.has_errors() {
        return;
    }
    let mut settled = FxHashSet::default();
    for passed in records::passed(module) {
        settle(module, passed, &mut settled);
    }
}

fn name_op(module: &Module, op: Function) {
    for call in op.calls() {
        match records::struct_of(module, call) {
            // The op's own name ends in that of the struct.
            Some(ty) if ty.name().is_empty() => {
                let named = ty.context().new_struct("struct.anon", &ty.fields(), ty.is_packed());
                ir::records::name_struct(module, call, named);
            }
            Some(ty) => ir::records::name_struct(module, call, ty),
            None if call.ty().is_pointer() && !call.is_used() => call.erase(),
            None => module.error(call, Problem::Unnamed),
        }
    }
    intrinsics::erase_unused([op]);
}

/// A parameter that names no type takes that of the structs or vectors which it is given.
fn name_import(import: Function) {
    let calls = import.calls();
    for (position, _) in (0..).zip(import.parameters()) {
        let variable = |call: &Value| variables::held_type(call.operand(position));
        let Some(ty) = calls.first().and_then(variable) else { continue };
        if matches!(ty.kind(), TypeKind::Struct | TypeKind::Vector(..))
            && calls.iter().all(|call| variable(call) == Some(ty))
            && ir::records::parameter_type(*import, position).is_none()
        {
            ir::records::name_parameter(import, position, ty);
        }
    }
}

fn check_members(module: &Module) {
    for function in module.functions() {
        let positions = 0..function.parameters().count() as u32;
        let parameters = positions.filter_map(|at| ir::records::parameter_type(*function, at));
        let place = match function.is_declaration() {
            true => function.calls().first().copied(),
            false => Some(*function),
        };
        let Some(place) = place else { continue };
        for record in parameters.chain(ir::records::result_type(function)) {
            if let Some(member) = foreign_member(record) {
                module.error(place, Problem::Member(record, member));
            }
        }
    }
}

/// A type within a record that DXIL cannot keep there.
fn foreign_member(ty: Type) -> Option<Type> {
    match ty.kind() {
        TypeKind::Array(element, _) => foreign_member(element),
        TypeKind::Struct if ty.is_sized() => ty.fields().into_iter().find_map(foreign_member),
        TypeKind::Int(1) => None,
        _ => (!matches!(ty.bits(), 16 | 32 | 64)).then_some(ty),
    }
}

/// `settled` holds the variables whose types earlier calls rely on.
fn settle(module: &Module, passed: Passed, settled: &mut FxHashSet<Value>) {
    let Passed { call, position, ty } = passed;
    let pointer = call.operand(position);
    let Address { mut root, constant, terms, .. } = Address::of(module, pointer);
    let is_shared = pointer.ty().kind() == TypeKind::Pointer(GROUP_SHARED);
    let is_whole = constant == 0 && terms.is_empty();
    let is_one_local = root.is(Opcode::Alloca) && root.operand(0).as_uint() == Some(1);
    let held = records::evident_type(root);

    // The optimiser may give a variable any type of the same size.
    let has_size = |held: Type| module.size_of(held) == module.size_of(ty);
    let may_retype = is_one_local || is_shared && root.as_global().is_some();
    if is_whole && may_retype && held != Some(ty) && held.is_some_and(has_size) {
        if settled.contains(&root) {
            return copy_around(module, passed);
        }
        root = variables::retype(module, root, ty, "", |_| ty.undef());
    }
    let stays = match root.as_global() {
        Some(_) => is_shared || call.callee().is_some_and(records::is_import),
        None => is_one_local || root.as_parameter().is_some(),
    };
    if is_whole && stays && records::evident_type(root) == Some(ty) {
        call.set_operand(position, root);
        if settled.insert(root) && is_one_local {
            hoist(root);
        }
    } else if pointer.ty().kind() == TypeKind::Pointer(0) {
        copy_around(module, passed);
    }
}

/// Drivers expect every `alloca` at the start of its function.
fn hoist(local: Value) {
    let first = local.function().instructions().next().unwrap_or(local);
    if first.block() != local.block() {
        local.move_before(first);
    }
}

/// Passes a new local, which is copied in before the call and out after it.
fn copy_around(module: &Module, Passed { call, position, ty }: Passed) {
    let original = call.operand(position);
    if original.ty().kind() != TypeKind::Pointer(0) {
        return;
    }
    let local = module.at_start(call.function()).alloca(ty);
    call.set_operand(position, local);
    if original.is_undef() || original.is_zero() {
        return;
    }
    copy(&module.before(call), ty, local, original);
    let is_constant =
        Address::of(module, original).root.as_global().is_some_and(|g| g.is_read_only());
    let attributes = call.callee().map(|f| f.attributes(AttributeSite::Parameter(position)));
    let is_input = attributes.into_iter().flatten().any(|a| a.is("byval") || a.is("readonly"));
    if !is_constant && !is_input {
        copy(&module.after(call), ty, original, local);
    }
}

fn copy(b: &Builder, ty: Type, to: Value, from: Value) {
    let size = b.cx.i32(b.module.size_of(ty) as u32);
    let is_volatile = b.cx.bool(false);
    b.intrinsic("llvm.memcpy", &[to.ty(), from.ty(), size.ty()], &[to, from, size, is_volatile]);
}
