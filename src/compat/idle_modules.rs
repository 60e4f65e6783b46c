//! LLVM's tests describe resources with modules whose code does nothing but bind them, or load from
//! them. No shader is like that, so such a module keeps its resources. One with no code keeps its
//! variables, and its container is not signed.

use crate::{
    analysis::{effects::Effects, handles::Origin},
    dxil::ray::SUBOBJECTS,
    llvm::{Function, HOST_VERSION, Module, Opcode, TypeKind, Value},
};

pub fn keeps_resources(module: &Module) -> bool {
    let effects = Effects::new(module);
    let stores_handle =
        |user: Value| user.is(Opcode::Store) && user.operand(0).ty().kind() == TypeKind::Target;
    let is_idle = |instruction: Value| {
        let returns_nothing = instruction.is(Opcode::Return) && instruction.operand_count() == 0;
        !effects.has_any(instruction) || stores_handle(instruction) || returns_nothing
    };
    let is_loaded = |origin: Origin| !origin.call.users().into_iter().all(stores_handle);
    // LLVM 23 drops a resource that is only bound.
    module.definitions().into_iter().flat_map(Function::instructions).all(is_idle)
        && (HOST_VERSION < 23 || Origin::all(module).into_iter().any(is_loaded))
}

pub fn keeps_variables(module: &Module) -> bool {
    module.definitions().is_empty() && module.named_metadata(SUBOBJECTS).is_empty()
}
