//! The data layout that a module's target has.

use std::ptr::null_mut;

use llvm_sys::{target::*, target_machine::*};

use super::{Module, c_string};

impl Module {
    /// Replaces the module's data layout with its target's, as `llc` does when it reads a module.
    pub fn adopt_target_layout(&self) {
        let (mut target, triple) = (null_mut(), c_string(&self.triple()));
        if ffi!(LLVMGetTargetFromTriple(triple.as_ptr(), &mut target, null_mut())) != 0 {
            return;
        }
        let options = ffi!(LLVMCreateTargetMachineOptions());
        let machine = ffi!(LLVMCreateTargetMachineWithOptions(target, triple.as_ptr(), options));
        let layout = ffi!(LLVMCreateTargetDataLayout(machine));
        ffi!(LLVMSetModuleDataLayout(self.raw, layout));
        ffi!(LLVMDisposeTargetData(layout));
        ffi!(LLVMDisposeTargetMachine(machine));
        ffi!(LLVMDisposeTargetMachineOptions(options));
    }
}
