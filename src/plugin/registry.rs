//! The passes that the plugin registers, by name.

use crate::{
    compat,
    llvm::Module,
    passes::{self, binding, legalize, structure},
    pipeline,
};

/// Every pass that the plugin registers. `pipeline` has the order that they run in.
pub const PASSES: &[Pass] = &[
    Pass::without_flag("dxil-resource-access", passes::resource_access::run).per_function(),
    Pass::without_flag("dxil-intrinsic-expansion", passes::intrinsic_expansion::run),
    Pass::without_flag("dxil-op-lower", passes::op_lower::run),
    Pass::new("dxil-backend", pipeline::run),
    Pass::new("dxil-finalize-linkage", structure::linkage::run),
    Pass::new("dxil-cbuffer-access", binding::cbuffer_access::run),
    Pass::without_flag("dxil-mem-intrinsics", compat::mem_intrinsics::run),
    Pass::new("dxil-data-scalarization", legalize::data_scalarization::run),
    Pass::new("dxil-flatten-arrays", legalize::flatten_arrays::run),
    Pass::new("dxil-legalize", compat::legalize::run).per_function(),
    Pass::new("dxil-forward-handle-accesses", compat::forward_handles::run).per_function(),
    Pass::new("dxil-remove-unused-resources", binding::unused_resources::run),
    Pass::new("dxil-resource-implicit-binding", binding::implicit_binding::run),
    Pass::new("dxil-post-optimization-validation", compat::validation::run),
    Pass::new("dxil-translate-metadata", compat::translate_metadata::run),
    Pass::new("dxil-prepare", compat::prepare::run),
    Pass::new("dxil-embed", compat::embed::run),
    Pass::new("dxil-globals", compat::globals::run),
    Pass::new("dxil-pdb", compat::pdb::run),
    Pass::new("dxil-pretty-printer", compat::pretty_printer::run),
    Pass::without_flag("dxil-kernel", passes::kernel::run).at_pipeline_start(),
    Pass::without_flag("dxil-before-optimizer", passes::optimizer::before).at_pipeline_start(),
    Pass::without_flag("dxil-after-optimizer", passes::optimizer::after).at_pipeline_end(),
    Pass::without_flag("dxil-optimize", passes::optimizer::tuned::optimize),
    Pass::without_flag("dxil-simplify", passes::optimizer::tuned::simplify),
    Pass::without_flag("dxil-convergence", structure::convergence::run),
    Pass::without_flag("dxil-hull", structure::hull::run),
    Pass::without_flag("dxil-traps", structure::traps::run),
    Pass::without_flag("dxil-op-raise", passes::op_raise::run),
    Pass::without_flag("dxil-describe", passes::op_raise::reflection::describe::run),
    Pass::without_flag("dxil-control-flow", structure::control_flow::run),
    Pass::without_flag("dxil-inline", structure::inline::run),
    Pass::without_flag("dxil-opaque-numbers", structure::opaque_numbers::run),
    Pass::without_flag("dxil-promote", structure::promote::run),
    Pass::without_flag("dxil-record-calls", passes::records::calls::run),
    Pass::without_flag("dxil-split-values", legalize::values::run),
    Pass::without_flag("dxil-record-accesses", passes::records::accesses::run),
    Pass::without_flag("dxil-memory", legalize::memory::run),
    Pass::without_flag("dxil-bytes", legalize::bytes::run),
    Pass::without_flag("dxil-integers", legalize::integers::run),
    Pass::without_flag("dxil-instructions", legalize::instructions::run),
    Pass::without_flag("dxil-half-bits", legalize::half_bits::run),
    Pass::without_flag("dxil-finish", legalize::finish::run),
    Pass::without_flag("print-dx-shader-flags", compat::flags_printer::run),
    Pass::without_flag("print<dxil-root-signature>", compat::root_signature_printer::run),
    // Other names for two of the three passes.
    Pass::without_flag("dxil-resource-access<exact>", passes::resource_access::run),
    Pass::new("dxil-edge-cases", passes::intrinsic_expansion::run),
    // Legacy flags that give other forms than `-passes=`, which finds a name's first row.
    Pass::new("dxil-resource-access", compat::resource_access::run),
    Pass::new("dxil-intrinsic-expansion", compat::expansion::run),
    Pass::new("dxil-op-lower", compat::op_lower::run),
    Pass::new("dxil-mem-intrinsics", compat::mem_intrinsics::run_pinned),
];

/// A pass, under the one name that both pass managers know it by.
pub struct Pass {
    pub name: &'static str,
    pub run: fn(&Module),
    pub has_flag: bool,
    pub per_function: bool,
    pub at_pipeline_start: bool,
    pub at_pipeline_end: bool,
}

impl Pass {
    pub const fn new(name: &'static str, run: fn(&Module)) -> Pass {
        Pass {
            name,
            run,
            has_flag: true,
            per_function: false,
            at_pipeline_start: false,
            at_pipeline_end: false,
        }
    }

    /// A pass that only `-passes=` can name. Each legacy flag slows `opt`'s start.
    pub const fn without_flag(name: &'static str, run: fn(&Module)) -> Pass {
        Pass { has_flag: false, ..Pass::new(name, run) }
    }

    /// Also lets the pass stand inside `function(...)`. See [`Module::definitions`].
    pub const fn per_function(self) -> Pass {
        Pass { per_function: true, ..self }
    }

    /// Also runs the pass first in each `-O` and LTO pipeline of the `dxil` target.
    pub const fn at_pipeline_start(self) -> Pass {
        Pass { at_pipeline_start: true, ..self }
    }

    /// Also runs the pass last in those pipelines.
    pub const fn at_pipeline_end(self) -> Pass {
        Pass { at_pipeline_end: true, ..self }
    }
}

/// `host.cpp` has this many slots.
const _: () = assert!(PASSES.len() <= 64);
