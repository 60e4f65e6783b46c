//! `dxil-kernel`: makes a compute shader of a kernel in C or Rust, which cannot spell a handle.
//!
//! Needs: valid IR. It does nothing unless a function's section marks it as a kernel.
//! Guarantees: the kernel is an entry point with no parameters, and all else is internal. The module
//! calls no function of `docs/kernels.md`, and its atomics are on integers.

mod atomics;
mod entry;
mod formulas;
mod functions;
mod layout;
mod library;

use crate::{
    flags,
    ir::variables::GROUP_SHARED,
    llvm::{Function, Global, Linkage, Module, Opcode, Place},
};

/// A kernel's section is this, and then its thread counts in parentheses.
const KERNEL_SECTION: &str = "dxil.kernel";
const SHARED_SECTION: &str = "dxil.groupshared";

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the module has the kernels {0}; choose one with -dx-kernel=NAME")]
    Choice(String),
    #[error("a kernel's section is like \"{KERNEL_SECTION}(64,1,1)\", not {0:?}")]
    Section(String),
    #[error("a kernel returns nothing, has a fixed number of parameters, and is not called")]
    Signature,
    #[error(
        "parameter {0} of the kernel is no pointer, integer, float or double; pass a struct by its pointer"
    )]
    Parameter(usize),
    #[error("group-shared memory starts undefined, so the variable can have no initial value")]
    SharedValue,
    #[error("{0} is named after no intrinsic that has an op")]
    UnknownFunction(String),
    #[error("{0} is declared with another type than the C library's")]
    LibraryType(String),
}

fn chosen_kernel(module: &Module) -> Option<Function> {
    let mut kernels = module.definitions();
    kernels.retain(|function| function.section().starts_with(KERNEL_SECTION));
    let wanted = flags::KERNEL.path();
    let is_wanted = |it: &&Function| wanted.as_ref().is_none_or(|name| *name == it.name());
    match kernels.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
        [&kernel] => Some(kernel),
        _ if kernels.is_empty() => None,
        _ => {
            let names: Vec<String> = kernels.iter().map(|kernel| kernel.name()).collect();
            module.error(Place::Module, Problem::Choice(names.join(", ")));
            None
        }
    }
}

/// Moves a variable to group-shared memory. The code still reaches it by plain pointers.
fn share(module: &Module, old: Global) {
    if old.initializer().is_some_and(|value| !value.is_zero() && !value.is_undef()) {
        return module.error(*old, Problem::SharedValue);
    }
    let new = module.add_global("", old.value_type(), GROUP_SHARED);
    new.set_initializer(old.value_type().undef());
    new.take_name(*old).with_alignment(old.alignment()).set_linkage(Linkage::Internal);
    old.replace_uses(new.const_cast_to_space(old.ty()));
    old.erase();
}

pub fn run(module: &Module) {
    let Some(kernel) = chosen_kernel(module) else { return };
    layout::freeze(module);
    for global in module.globals().into_iter().filter(|it| !it.name().starts_with("llvm.")) {
        if global.section() == SHARED_SECTION {
            share(module, global);
        } else if !global.is_declaration() {
            global.set_linkage(Linkage::Internal);
        }
    }
    let declarations = module.declarations().into_iter();
    for function in declarations.filter(|it| !it.name().starts_with("llvm.")) {
        let lowered =
            functions::lower(module, function).and_then(|()| library::lower(module, function));
        lowered.unwrap_or_else(|problem| {
            module.error(function.calls().pop().unwrap_or(*function), problem)
        });
    }
    for function in module.definitions() {
        let updates: Vec<_> =
            function.instructions().filter(|it| it.is(Opcode::AtomicRMW)).collect();
        updates.into_iter().for_each(|update| atomics::expand_if_float(module, update));
        if function != kernel {
            function.set_section("");
            function.set_linkage(Linkage::Internal);
        }
    }
    entry::make(module, kernel).unwrap_or_else(|problem| module.error(kernel, problem));
}
