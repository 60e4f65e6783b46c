//! `dxil-optimize` and `dxil-simplify`: those of LLVM's passes that help a shader whose calls are
//! inlined.
//!
//! LLVM's `-O` pipelines copy code to suit a CPU's branches and vector units. A driver compiles DXIL
//! again, so small code with its control flow intact serves it better.
//!
//! Needs: valid IR.
//! Guarantees: the shader keeps its meaning.

use super::{constant_ops, dead_code, tables};
use crate::{
    analysis::target,
    ir::{blocks, stock},
    llvm::{GVN_WITHOUT_COPIES, Module},
};

/// A chain of more ops on constants than this is left for the driver to finish.
const MOST_FOLDING_ROUNDS: usize = 16;

fn on_functions(module: &Module, passes: &[&str]) {
    stock::run(module, &format!("function({})", passes.join(",")));
}

fn fold_constants(module: &Module) {
    for _ in 0..MOST_FOLDING_ROUNDS {
        if !constant_ops::fold(module) {
            break;
        }
        on_functions(module, &["instsimplify"]);
    }
}

pub fn optimize(module: &Module) {
    const COMBINE: &str = "instcombine<no-verify-fixpoint>";
    const UNROLL: &str = "loop(loop-rotate,indvars,loop-deletion,loop-unroll-full)";
    target::set(module, target::OPTIMIZED);
    super::before(module);
    on_functions(module, &["sroa<modify-cfg>", "early-cse", "simplifycfg"]);
    fold_constants(module);
    if has_loops(module) {
        on_functions(module, &[COMBINE, UNROLL, "sroa<modify-cfg>", "sccp", "simplifycfg"]);
    }
    on_functions(module, &["reassociate", GVN_WITHOUT_COPIES]);
    fold_constants(module);
    tables::hoist(module);
    on_functions(module, &[COMBINE, "dse"]);
    dead_code::remove(module);
    on_functions(module, &["instsimplify", "simplifycfg"]);
    super::after(module);
}

/// The least that a shader needs: operands that must be constants are folded, and code that has no
/// effect is dropped, so that its resources take no registers.
pub fn simplify(module: &Module) {
    const PROMOTE: &str = "sroa<preserve-cfg>,sccp";
    super::before(module);
    on_functions(module, &[PROMOTE]);
    fold_constants(module);
    if has_loops(module) {
        on_functions(module, &["loop(loop-unroll-full)", PROMOTE]);
        fold_constants(module);
    }
    on_functions(module, &["instsimplify"]);
    dead_code::remove(module);
    super::after(module);
}

fn has_loops(module: &Module) -> bool {
    module.definitions().into_iter().any(blocks::has_loops)
}
