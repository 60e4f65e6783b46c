//! Keeps the offsets of a module that was compiled for another target, as a kernel's is.
//!
//! The target's data layout will replace the module's. So what has pointers or vectors in it is first
//! spelled out in bytes.

use crate::{
    ir::{address::Address, variables},
    llvm::{Module, Opcode, Type, TypeKind, Value},
};

const POINTER_BYTES: u64 = 4;

fn depends_on_layout(ty: Type) -> bool {
    variables::holds(ty, |part| part.is_pointer() || part.is_vector() || part.bits() > 64)
}

/// Adds the scalars and vectors of a constant, each with its offset.
fn flatten(module: &Module, constant: Value, offset: u64, parts: &mut Vec<(u64, Value)>) {
    let ty = constant.ty();
    if !ty.is_aggregate() || !depends_on_layout(ty) {
        return parts.push((offset, constant));
    }
    for (index, member) in (0..).map_while(|index| Some((index, constant.element(index)?))) {
        let start = match ty.kind() {
            TypeKind::Struct => module.field_offset(ty, index),
            _ => u64::from(index) * module.size_of(member.ty()),
        };
        flatten(module, member, offset + start, parts);
    }
}

/// The same bytes as a packed struct, whose offsets no data layout changes.
fn packed(module: &Module, constant: Value) -> Value {
    let (cx, mut parts, mut members) = (module.context(), Vec::new(), Vec::new());
    flatten(module, constant, 0, &mut parts);
    let ends = parts.iter().skip(1).map(|(start, _)| *start).chain([module.size_of(constant.ty())]);
    for (&(start, part), end) in parts.iter().zip(ends) {
        let ty = part.ty();
        let size = if ty.is_pointer() { POINTER_BYTES } else { module.store_size(ty) };
        match ty.is_vector() {
            true => members.extend((0..ty.lanes()).filter_map(|lane| part.element(lane))),
            false => members.push(part),
        }
        members.push(cx.int(8).array((end - start).saturating_sub(size)).zero());
    }
    let types: Vec<Type> = members.iter().map(|member| member.ty()).collect();
    cx.literal_struct(&types, true).const_aggregate(&members)
}

pub fn freeze(module: &Module) {
    let byte = module.context().int(8);
    for variable in variables::all(module) {
        let Some(ty) = variables::held_type(variable).filter(|&ty| depends_on_layout(ty)) else {
            continue;
        };
        let value =
            variable.as_global().and_then(|it| it.initializer()).map(|it| packed(module, it));
        let bytes = value.map_or(byte.array(module.size_of(ty)), Value::ty);
        variables::retype(module, variable, bytes, "", |same| value.unwrap_or(same));
    }
    let code = module.definitions().into_iter().flat_map(|function| function.instructions());
    for gep in
        code.filter(|it| it.is(Opcode::GetElementPtr) && depends_on_layout(it.gep_source_type()))
    {
        let (b, address) = (module.before(gep), Address::of_last(module, gep, 1));
        if address.root != gep {
            gep.replace_and_erase(b.gep(byte, address.root, &[address.offset(&b)], false));
        }
    }
}
