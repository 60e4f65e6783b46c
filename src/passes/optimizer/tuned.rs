//! `dxil-optimize` and `dxil-simplify`: those of LLVM's passes that help a shader whose calls are
//! inlined.
//!
//! LLVM's `-O` pipelines copy code to suit a CPU's branches and vector units. A driver compiles DXIL
//! again, so small code with its control flow intact serves it better.
//!
//! Needs: valid IR.
//! Guarantees: the shader keeps its meaning.

use super::zero_products;
use crate::{ir::stock, llvm::Module};

const COMBINE: &str = "instcombine<no-verify-fixpoint>";

/// Passes on functions: first those that find the constants, then those that use them.
type Passes = [&'static [&'static str]; 2];

const OPTIMIZING: Passes = [
    &[
        "sroa<modify-cfg>",
        "early-cse",
        "simplifycfg",
        COMBINE,
        "loop(loop-rotate,indvars,loop-deletion,loop-unroll-full)",
        "sroa<modify-cfg>",
        "simplifycfg",
        "reassociate",
        "gvn<no-pre;no-load-pre>",
    ],
    &[COMBINE, "dse", "adce", "loop(loop-deletion)", "adce", "simplifycfg"],
];

const SIMPLIFYING: Passes = [
    &["sroa<preserve-cfg>", "sccp", "loop(loop-unroll-full)", "sroa<preserve-cfg>", "sccp"],
    &["instsimplify", "adce", "loop(loop-deletion)", "adce"],
];

fn run(module: &Module, [finding, using]: Passes) {
    let on_functions =
        |names: &[&str]| stock::run(module, &format!("function({})", names.join(",")));
    super::before(module);
    on_functions(finding);
    zero_products::fold(module);
    on_functions(using);
    super::after(module);
}

pub fn optimize(module: &Module) {
    run(module, OPTIMIZING);
}

/// The least that a shader needs: operands that must be constants are folded, and code that has no
/// effect is dropped, so that its resources take no registers.
pub fn simplify(module: &Module) {
    run(module, SIMPLIFYING);
}
