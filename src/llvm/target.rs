//! Changes what a module is compiled for.

use llvm_sys::core::LLVMSetTarget;

use super::{Module, c_string};

impl Module {
    pub fn set_triple(&self, triple: &str) {
        ffi!(LLVMSetTarget(self.raw, c_string(triple).as_ptr()));
    }
}
