//! Shortens the writes that clang makes longer than their destination.

use super::{
    address::Address,
    handles::Buffers,
    layout::{Layouts, Parts, scalar_size},
    mend,
};
use crate::{
    llvm::{Module, Opcode, Value},
    passes::intrinsics,
};

/// Where a pointer is in its variable or buffer element.
fn address_of(
    module: &Module,
    layouts: &Layouts,
    buffers: &Buffers,
    pointer: Value,
) -> Option<Address> {
    let (mut root, mut steps) = (pointer, Vec::new());
    while root.operator() == Some(Opcode::GetElementPtr) {
        steps.push(root);
        root = root.operand(0);
    }
    let layout = match root.as_global() {
        Some(global) => layouts.structured(global.value_type()),
        None if root.is(Opcode::Alloca) => layouts.structured(root.allocated_type()),
        None if intrinsics::called(root)? == "dx.resource.getpointer" => {
            let handle = root.operand(0).ty();
            let unmoved = || Some(layouts.structured(*handle.target_parameters().0.first()?));
            buffers.structured.get(&handle).cloned().or_else(unmoved)?
        }
        None => return None,
    };
    steps.into_iter().rev().try_fold(Address::new(root, layout), |at, gep| at.stepped(module, gep))
}

pub fn run(module: &Module, layouts: &Layouts, buffers: &Buffers) {
    let mark = module.context().metadata_kind(mend::MAYBE_TOO_WIDE);
    let address = |pointer| address_of(module, layouts, buffers, pointer);
    for instruction in module.definitions().into_iter().flat_map(|x| x.instructions()) {
        if instruction.is(Opcode::Store) && instruction.attachment(mark).is_some() {
            instruction.set_attachment(mark, None);
            if let Some(to) = address(instruction.operand(1)) {
                trim_store(module, instruction, &to);
            }
        }
    }
    let copies = ["memcpy", "memset"].into_iter().flat_map(|x| intrinsics::calls_to(module, x));
    for call in copies {
        if let Some(to) = address(call.operand(0)) {
            trim_copy(call, &to);
        }
    }
}

/// Drops the lanes of a row's swizzle that the destination has no room for.
fn trim_store(module: &Module, store: Value, to: &Address) {
    let value = store.operand(0);
    // Clang stores to `v.x` with a scalar's alignment.
    let is_lane = u64::from(store.alignment()) == scalar_size(value.ty());
    let room = match to.objects().last().as_deref().map(|object| &object.parts) {
        Some(Parts::Whole(ty)) if !is_lane => *ty,
        _ => value.ty().scalar(),
    };
    store.set_operand(0, mend::narrow(&module.before(store), value, room));
}

/// An array of three-lane vectors is copied as if they had four.
fn trim_copy(call: Value, to: &Address) {
    let length = call.operand(2);
    if let Some(object) = to.objects().find(|x| Some(x.source_size()) == length.as_uint()) {
        call.set_operand(2, length.ty().const_int(object.old_size as i64));
    }
}
