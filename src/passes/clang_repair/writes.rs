//! Fits to their destination the writes that clang gives another size or type.

use super::{
    Problem,
    address::Address,
    convert::convert,
    handles::Buffers,
    layout::{Layouts, scalar_size},
    mend,
};
use crate::{
    ir::intrinsics,
    llvm::{Module, Opcode, Value},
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
            buffers.elements.get(&handle).cloned().or_else(unmoved)?
        }
        None => return None,
    };
    steps.into_iter().rev().try_fold(Address::new(root, layout), |at, gep| at.stepped(module, gep))
}

pub fn run(module: &Module, layouts: &Layouts, buffers: &Buffers) {
    let mark = module.context().metadata_kind(mend::MAYBE_TOO_WIDE);
    let address = |pointer| address_of(module, layouts, buffers, pointer);
    for instruction in module.definitions().into_iter().flat_map(|x| x.instructions()) {
        if instruction.is(Opcode::Store) && instruction.operand(0).ty().is_vector() {
            let may_be_too_wide = instruction.attachment(mark).is_some();
            instruction.set_attachment(mark, None);
            if let Some(to) = address(instruction.operand(1)) {
                fit_store(module, instruction, &to, may_be_too_wide);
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

/// Drops the extra lanes of a row's swizzle, and converts the scalar that fills a matrix.
fn fit_store(module: &Module, store: Value, to: &Address, may_be_too_wide: bool) {
    let (value, Some(declared)) = (store.operand(0), to.innermost_type()) else { return };
    // Clang stores to `v.x` with a scalar's alignment.
    let shape = match may_be_too_wide {
        true if u64::from(store.alignment()) == scalar_size(value.ty()) => declared.scalar(),
        true => declared,
        false => value.ty(),
    };
    let fitted = convert(&module.before(store), value, shape.with_scalar(declared.scalar()));
    store.set_operand(0, fitted);
    if fitted.ty().scalar() != declared.scalar() {
        module.error(store, Problem::UnconvertedScalar);
    } else if fitted.ty().lanes() < shape.lanes() {
        module.error(store, Problem::LongRowSwizzle);
    }
}

/// An array of three-lane vectors is copied as if they had four.
fn trim_copy(call: Value, to: &Address) {
    let length = call.operand(2);
    if let Some(object) = to.objects().find(|x| Some(x.source_size()) == length.as_uint()) {
        call.set_operand(2, length.ty().const_int(object.old_size as i64));
    }
}
