//! `dxil-embed`: adds the module's own DXIL to it, as `@dx.dxil` in the section `DXIL`. With debug
//! information, `@dx.ildb` comes first.
//!
//! Needs: what the bitcode writer needs.
//! Guarantees: lifetime markers, which the bitcode lacks, are gone from the IR too.

use crate::{
    analysis,
    emit::{bitcode, debug},
    llvm::Module,
};

pub fn run(module: &Module) {
    let code = bitcode::write(module);
    if analysis::debug::is_wanted(module) && !module.has_errors() {
        module.add_section("dx.ildb", "ILDB", &debug::bitcode(module));
    }
    module.add_section("dx.dxil", "DXIL", &code);
    for function in module.functions() {
        if function.name().starts_with("llvm.lifetime.") {
            function.calls().into_iter().for_each(|call| call.erase());
            function.erase();
        }
    }
}
