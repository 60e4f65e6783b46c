//! `dxil-embed`: adds the module's own DXIL to it, as `@dx.dxil` in the section `DXIL`.
//!
//! Needs: what the bitcode writer needs.
//! Guarantees: lifetime markers, which the bitcode lacks, are gone from the IR too.

use crate::{emit::bitcode, llvm::Module};

pub fn run(module: &Module) {
    module.add_section("dx.dxil", "DXIL", &bitcode::write(module));
    for function in module.functions() {
        if function.name().starts_with("llvm.lifetime.") {
            function.calls().into_iter().for_each(|call| call.erase());
            function.erase();
        }
    }
}
