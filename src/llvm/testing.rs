//! Modules for unit tests, which have no host to hand them one.

use llvm_sys::core::*;

use super::{Module, handle, host};

/// Gives `work` an empty module for a target.
pub fn with_module(triple: &str, work: impl FnOnce(&Module)) {
    let context = ffi!(LLVMContextCreate());
    let module =
        Module::new(ffi!(LLVMModuleCreateWithNameInContext(c"test".as_ptr(), context)), None);
    module.set_triple(triple);
    work(&module);
    host::free_buried();
    handle::end_all();
    ffi!(LLVMContextDispose(context));
}

impl Module {
    /// The errors so far.
    pub fn errors(&self) -> Vec<String> {
        self.report.borrow().shown.clone()
    }
}
