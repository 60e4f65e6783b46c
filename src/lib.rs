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
    Pass::new("dxil-resource-access", passes::resource_access::run).per_function(),
    Pass::new("dxil-edge-cases", passes::edge_cases::run),
    Pass::new("dxil-intrinsic-expansion", passes::intrinsic_expansion::run),
    Pass::new("dxil-op-lower", passes::op_lower::run),
    Pass::new("dxil-backend", backend::run),
    Pass::new("dxil-finalize-linkage", passes::linkage::run),
    Pass::new("dxil-cbuffer-access", passes::cbuffer_access::run),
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
    Pass::without_flag("dxil-clang-repair", passes::clang_repair::run).at_pipeline_start(),
    Pass::without_flag("dxil-resource-access<exact>", passes::resource_access::run_exact),
    Pass::without_flag("dxil-control-flow", passes::legal::control_flow::run),
    Pass::without_flag("dxil-inline", passes::legal::inline::run),
    Pass::without_flag("dxil-promote", passes::legal::promote::run),
    Pass::without_flag("dxil-split-values", passes::legal::values::run),
    Pass::without_flag("dxil-memory", passes::legal::memory::run),
    Pass::without_flag("dxil-integers", passes::legal::integers::run),
    Pass::without_flag("dxil-half-bits", passes::legal::half_bits::run),
    Pass::without_flag("dxil-finish", passes::legal::finish::run),
    Pass::without_flag("print-dx-shader-flags", passes::shader_flags::print),
    Pass::without_flag("print<dxil-root-signature>", passes::root_signature_printer::run),
];
