//! Running LLVM's own passes from inside one of ours.

use crate::llvm::{AttributeSite, Module};

/// Runs LLVM's own passes, on `optnone` functions too, which they would skip.
pub fn run(module: &Module, pipeline: &str) {
    let (cx, site) = (module.context(), AttributeSite::Function);
    let (optnone, mark) = (cx.attribute("optnone", 0), cx.string_attribute("dxil.optnone", ""));
    let swap = |old, new| {
        for function in module.definitions() {
            if function.attributes(site).contains(&old) {
                function.remove_attribute(site, old);
                function.add_attribute(site, new);
            }
        }
    };
    swap(optnone, mark);
    module.run_passes(pipeline);
    swap(mark, optnone);
}
