//! `dxil-prepare`: makes the IR's text show what LLVM 3.7 will be given.
//!
//! Needs: valid IR.
//! Guarantees: only DXIL's attributes remain, and a no-op `bitcast` marks each load, store and GEP
//! that takes its pointer to be of another type. The bitcode writer depends on neither.

use rustc_hash::FxHashMap;

use crate::{
    analysis::target,
    emit::bitcode::{self, access, declared},
    llvm::{Attribute, Module, Opcode, Type, TypeKind, Value, ValueKind},
};

pub fn run(module: &Module) {
    let experimental = target::is_experimental(module);
    let mut kept = FxHashMap::<Attribute, bool>::default();
    let mut strip_attributes = |owner: Value, parameters: usize| {
        for site in bitcode::sites(parameters) {
            for attribute in owner.attributes(site) {
                let is_kept = || bitcode::has_attribute(attribute, experimental);
                if !*kept.entry(attribute).or_insert_with(is_kept) {
                    owner.remove_attribute(site, attribute);
                }
            }
        }
    };
    for function in module.functions() {
        strip_attributes(*function, function.parameters().count());
        let mut agreed = FxHashMap::default();
        for instruction in function.instructions() {
            if instruction.is(Opcode::Call) {
                strip_attributes(instruction, instruction.operand_count() as usize - 1);
            } else if let Some((position, ty)) = access(instruction) {
                let pointer = instruction.operand(position);
                let pointee = declared(pointer)
                    .or_else(|| *agreed.entry(pointer).or_insert_with(|| agreed_pointee(pointer)));
                if pointee != Some(ty) && !is_array_of(pointer, ty) {
                    mark_cast(module, instruction, position);
                }
            }
        }
    }
}

/// The type that all accesses through a pointer expect, if they agree.
fn agreed_pointee(pointer: Value) -> Option<Type> {
    let expected = |user: Value| access(user).filter(|&(at, _)| user.operand(at) == pointer);
    let mut types = pointer.users().into_iter().filter_map(expected).map(|(_, ty)| ty);
    types.next().filter(|&first| types.all(|ty| ty == first))
}

/// Whether a pointer is a variable, or a constant address in one, that is an array of `element`.
fn is_array_of(mut pointer: Value, element: Type) -> bool {
    while pointer.kind() == ValueKind::Expression {
        pointer = pointer.operand(0);
    }
    let variable = declared(pointer).filter(|_| !pointer.is(Opcode::GetElementPtr));
    variable.is_some_and(|ty| matches!(ty.kind(), TypeKind::Array(inner, _) if inner == element))
}

fn mark_cast(module: &Module, instruction: Value, position: u32) {
    if matches!(instruction.opcode(), Some(Opcode::Load | Opcode::Store | Opcode::GetElementPtr)) {
        let cast = module.before(instruction).idle_cast(instruction.operand(position));
        instruction.set_operand(position, cast);
        if instruction.is(Opcode::Load) {
            // LLVM's tests expect the load to lose its name.
            instruction.named("");
        }
    }
}
