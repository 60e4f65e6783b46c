//! The DirectX backend for stock LLVM, as a plugin for `opt`, `llc` and `clang`.

mod backend;
mod bitcode;
mod container;
mod dxil;
mod llvm;
#[cfg(test)]
mod manual;
mod passes;

use llvm::Pass;

/// Every pass that the plugin registers. `backend` has the order that they run in.
const PASSES: &[Pass] = &[
    Pass::new("dxil-clang-repair", passes::clang_repair::run).at_pipeline_start(),
    Pass::new("dxil-resource-access", passes::resource_access::run).per_function(),
    Pass::new("dxil-resource-access<exact>", passes::resource_access::run_exact),
    Pass::new("dxil-edge-cases", passes::edge_cases::run),
    Pass::new("dxil-intrinsic-expansion", passes::intrinsic_expansion::run),
    Pass::new("dxil-op-lower", passes::op_lower::run),
    Pass::new("dxil-backend", backend::run),
    Pass::new("dxil-finalize-linkage", passes::linkage::run),
    Pass::new("dxil-cbuffer-access", passes::cbuffer_access::run),
    Pass::new("dxil-control-flow", passes::legal::control_flow::run),
    Pass::new("dxil-inline", passes::legal::inline::run),
    Pass::new("dxil-promote", passes::legal::promote::run),
    Pass::new("dxil-split-values", passes::legal::values::run),
    Pass::new("dxil-memory", passes::legal::memory::run),
    Pass::new("dxil-integers", passes::legal::integers::run),
    Pass::new("dxil-half-bits", passes::legal::half_bits::run),
    Pass::new("dxil-finish", passes::legal::finish::run),
    Pass::new("dxil-mem-intrinsics", passes::mem_intrinsics::run),
    Pass::new("dxil-data-scalarization", passes::data_scalarization::run),
    Pass::new("dxil-flatten-arrays", passes::flatten_arrays::run),
    Pass::new("dxil-legalize", passes::legalize::run).per_function(),
    Pass::new("dxil-forward-handle-accesses", passes::forward_handles::run).per_function(),
    Pass::new("dxil-resource-implicit-binding", passes::implicit_binding::run),
    Pass::new("dxil-post-optimization-validation", passes::validation::run),
    Pass::new("dxil-translate-metadata", passes::metadata::run),
    Pass::new("dxil-prepare", passes::prepare::run),
    Pass::new("dxil-embed", passes::embed::run),
    Pass::new("dxil-globals", passes::globals::run),
    Pass::new("dxil-pretty-printer", passes::pretty_printer::run),
    Pass::new("print-dx-shader-flags", passes::shader_flags::print),
    Pass::new("print<dxil-root-signature>", passes::root_signature::print),
];
