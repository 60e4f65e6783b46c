//! `dxil-optimize`: those of LLVM's passes that help a shader whose calls are inlined.
//!
//! LLVM's `-O` pipelines copy code to suit a CPU's branches and vector units. A driver compiles DXIL
//! again, so small code with its control flow intact serves it better.
//!
//! Needs: valid IR.
//! Guarantees: the shader keeps its meaning.

use crate::{ir::stock, llvm::Module};

const COMBINE: &str = "instcombine<no-verify-fixpoint>";

/// Values leave memory first, so that loops have counters to be unrolled by.
const OPTIMIZING: &[&str] = &[
    "sroa<modify-cfg>",
    "early-cse",
    "simplifycfg",
    COMBINE,
    "loop(loop-rotate,indvars,loop-deletion,loop-unroll-full)",
    "sroa<modify-cfg>",
    "simplifycfg",
    "reassociate",
    "gvn<no-pre;no-load-pre>",
    COMBINE,
    "dse",
    "adce",
    "simplifycfg",
];

/// Some operands must be constants, and a loop's counter is one once the loop is unrolled.
const UNROLLING: &[&str] = &["sroa<preserve-cfg>", "loop(loop-unroll-full)", "sroa<preserve-cfg>", "instsimplify"];

fn run(module: &Module, passes: &[&str]) {
    super::before(module);
    stock::run(module, &format!("function({})", passes.join(",")));
    super::after(module);
}

pub fn optimize(module: &Module) {
    run(module, OPTIMIZING);
}

/// `dxil-unroll`, for code that is not to be optimised.
pub fn unroll(module: &Module) {
    run(module, UNROLLING);
}
