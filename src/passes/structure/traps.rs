//! `dxil-traps`: makes each trap end its thread.
//!
//! Needs: calls are inlined, so that to return is to end the thread. In a function that a library
//! exports, a trap can only return to the caller.
//! Guarantees: no trap remains, and every block is still reached.

use indexmap::IndexSet;

use crate::{
    ir::{blocks, intrinsics},
    llvm::Module,
};

const TRAPS: [&str; 3] = ["trap", "debugtrap", "ubsantrap"];

pub fn run(module: &Module) {
    let mut changed = IndexSet::new();
    for (declaration, name) in intrinsics::declared(module) {
        if !TRAPS.contains(&name.as_str()) {
            continue;
        }
        for trap in declaration.calls() {
            changed.insert(trap.function());
            let (before, _unreached) = trap.cut_block();
            blocks::return_anything(&module.at_end(before), trap.function());
            trap.erase();
        }
        declaration.erase();
    }
    module.remove_unreachable_blocks(&Vec::from_iter(changed));
}
