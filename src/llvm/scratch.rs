//! A module in a context of its own, where no name of a type is taken.

use llvm_sys::core::*;

use super::{Module, Place};

/// Gives `work` an empty module. Its errors go to `owner`. What `work` returns must hold no handle
/// into it, and `work` must erase nothing.
pub fn with_scratch_module(owner: &Module, work: impl FnOnce(&Module) -> Vec<u8>) -> Vec<u8> {
    let context = ffi!(LLVMContextCreate());
    let module = Module::new(ffi!(LLVMModuleCreateWithNameInContext(c"".as_ptr(), context)), None);
    let bytes = work(&module);
    for error in module.report.take().shown {
        owner.error(Place::Module, error);
    }
    ffi!(LLVMContextDispose(context));
    bytes
}
