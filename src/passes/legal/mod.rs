//! Our own passes, which bring any shader's IR to the small part of LLVM IR that DXIL allows.

mod cells;
pub mod control_flow;
pub mod finish;
pub mod half_bits;
mod handle_numbers;
pub mod inline;
pub mod integers;
pub mod memory;
pub mod needs;
mod odd_lanes;
pub mod promote;
pub mod values;
mod wide;

use rustc_hash::FxHashSet;

use crate::dxil::shader_model::ShaderModel;
use crate::llvm::{AttributeSite, Block, Function, Module};

/// Runs LLVM's own passes, on `optnone` functions too, which they would skip.
pub fn run_stock(module: &Module, pipeline: &str) {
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

/// Whether `half` and `i16` have exactly 16 bits. Otherwise a device may give them more.
pub fn has_native_16_bits(module: &Module) -> bool {
    super::shader::is_set(module, "dx.nativelowprec")
        && ShaderModel::from_triple(&module.triple()).is_ok_and(|model| model.minor >= 2)
}

/// The blocks that control reaches, each after those that dominate it.
fn reverse_postorder(function: Function) -> Vec<Block> {
    let mut work: Vec<_> = function.blocks().take(1).map(|entry| (entry, false)).collect();
    let (mut seen, mut order) = (FxHashSet::default(), Vec::new());
    while let Some((block, is_done)) = work.pop() {
        if is_done {
            order.push(block);
        } else if seen.insert(block) {
            work.push((block, true));
            work.extend(block.successors().into_iter().map(|to| (to, false)));
        }
    }
    order.reverse();
    order
}
