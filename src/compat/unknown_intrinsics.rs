//! LLVM takes an `llvm.dx.` name that is no intrinsic for an external function, and a test of
//! LLVM 23 calls one. Only the listing of a library that has no entry point does so here.

use crate::{
    analysis::target,
    dxil::shader_model::Stage,
    ir::{functions, intrinsics},
    llvm::Module,
    passes::op_lower,
};

/// Takes `llvm.` off the names that neither the host nor this backend knows.
pub fn import(module: &Module) {
    if target::shader_model_if_any(module).is_none_or(|model| model.stage != Stage::Library)
        || module.definitions().into_iter().any(functions::is_entry)
    {
        return;
    }
    for (function, name) in intrinsics::declared(module) {
        let symbol = function.name();
        if let Some(plain) = symbol.strip_prefix("llvm.").filter(|rest| rest.starts_with("dx."))
            && !module.has_intrinsic(&symbol)
            && !op_lower::knows(function, &name)
        {
            function.named(plain);
        }
    }
}
