//! The whole way from a shader's IR to DXIL.

use crate::{
    analysis::{
        op_calls,
        resources::Resources,
        root_signature, shader,
        shader_flags::{self, Phase},
    },
    container::{self, Part},
    dxil::shader::Shader,
    emit::{bitcode, library, listing, metadata},
    llvm::Module,
    passes::legalize::needs,
    validate::{bindings, container_rules, limits},
};

/// The passes that leave bindings as intrinsics. [`needs::passes`] follow, and then
/// [`lower`] reads the shader. `dxil-promote` does the work that LLVM gives to
/// `dxil-forward-handle-accesses` and DSE, and `dxil-split-values` that of `dxil-mem-intrinsics`.
const PIPELINE: &[&str] = &[
    "dxil-finalize-linkage",
    "globaldce",
    "dxil-control-flow",
    "dxil-cbuffer-access",
    "dxil-inline",
    "dxil-promote",
    "dxil-resource-access<exact>",
    "dxil-edge-cases",
    "dxil-intrinsic-expansion",
    "dxil-resource-implicit-binding",
];

/// The passes that erase bindings.
const LOWERING: &[&str] = &["dxil-op-lower", "dxil-finish"];

#[derive(Debug, thiserror::Error)]
#[error("the backend was given invalid IR, by a front end or by LLVM's optimiser: {0}")]
struct InvalidIr(String);

fn run_all(module: &Module, passes: &[&str]) -> Option<()> {
    if !passes.is_empty() {
        limits::within(module, || module.run_passes(&passes.join(",")));
    }
    (!module.has_errors()).then_some(())
}

/// Leaves only what op lowering takes. LLVM's passes may crash on invalid IR, so a module that the
/// host has not verified is verified here, once the handles that the verifier refuses are gone.
fn legalize(module: &Module, is_verified: bool) -> Option<()> {
    limits::check(module).then_some(())?;
    run_all(module, PIPELINE)?;
    (is_verified || module.verify(InvalidIr)).then_some(())?;
    run_all(module, &needs::passes(module))
}

/// Does the work of `dxil-post-optimization-validation` before lowering, and that of
/// `dxil-translate-metadata` after it, when the shader flags are final. A library's container gets
/// one more part.
fn lower(module: &Module, for_container: bool) -> Option<(Shader, Option<Part>)> {
    let resources = Resources::collect(module);
    let mut shader = shader::read(module, &resources)?;
    let symbol_types = metadata::symbol_types(&resources);
    metadata::check_entries(module, &shader);
    bindings::check(module, &shader, &resources);
    if for_container {
        container_rules::check(module, &shader, &resources);
        container_rules::settle_indices(module, &resources);
        container_rules::settle_validator(module, &mut shader);
    }
    // Lowering runs despite errors in the bindings, so that its own are reported too.
    run_all(module, LOWERING)?;
    if !for_container {
        // The bitcode writer picks attributes and casts for itself.
        run_all(module, &["dxil-prepare"])?;
    }

    let ops = op_calls::ops_in(module);
    let flags = shader_flags::collect_lowered(module, &mut shader, &ops);
    if for_container {
        container_rules::check_flags(module, &shader, &flags);
    }
    let symbols = metadata::write(module, &shader, &symbol_types, Phase::Lowered);
    let is_linked = for_container && shader.is_library();
    let runtime_data = is_linked.then(|| library::finish(module, &shader, &symbols, &ops, &flags));
    (!module.has_errors()).then_some((shader, runtime_data))
}

/// Runs every pass, up to the IR that the writers take.
pub fn run(module: &Module) {
    legalize(module, true).and_then(|()| lower(module, false));
}

fn object(module: &Module, is_verified: bool) -> Option<Vec<u8>> {
    if root_signature::is_target(module) {
        return Some(container::file(&[root_signature::target_part(module)?], true));
    }
    let compile = || legalize(module, is_verified).and_then(|()| lower(module, true));
    let (shader, runtime_data) = module.without_names(compile)?;
    let bitcode = bitcode::write(module);
    let mut parts = vec![container::program(&shader, &bitcode)];
    parts.extend(container::descriptions(&shader, &bitcode));
    parts.extend(runtime_data);
    Some(container::file(&parts, shader.is_loadable))
}

fn assembly(module: &Module, is_verified: bool) -> Option<Vec<u8>> {
    let resources = match root_signature::is_target(module) {
        true => root_signature::target_part(module).and(Some(Vec::new()))?,
        false => legalize(module, is_verified).and_then(|()| lower(module, false))?.0.resources,
    };
    Some((listing::table(&resources) + &module.to_text()).into_bytes())
}

/// What `llc` and `clang` write. After an error it means nothing.
pub fn emit(module: &Module, as_text: bool, is_verified: bool) -> Vec<u8> {
    (if as_text { assembly } else { object })(module, is_verified).unwrap_or_default()
}
