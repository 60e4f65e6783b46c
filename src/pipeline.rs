//! The whole way from a shader's IR to DXIL: one ordered list, for listings and containers alike.

mod outputs;
mod partial;
mod range;

use crate::{
    analysis::{
        debug, records, reflection,
        resources::Resources,
        root_signature, shader,
        shader_flags::{self, Phase},
        signatures, target,
    },
    compat,
    container::{self, Part},
    dxil::shader::Shader,
    emit::{library, listing, metadata, reflection::Reflection},
    flags,
    ir::fast_math,
    llvm::{HAS_BYTE_TYPES, Module, Type},
    passes::{
        binding::unused_resources,
        legalize::{needs::Needs, variable_records},
        op_raise,
        structure::linkage,
    },
    validate::{self, bindings, features, limits, stages},
};

/// What the backend does, in order. A [`pass`] is one of `plugin/registry.rs` or of LLVM, and a
/// [`step`] is a function below.
const PIPELINE: &[Row] = &[
    step("dxil-check-limits", check_limits),
    pass("dxil-op-raise").when(is_lowered),
    step("dxil-refuse-narrow-sums", refuse_narrow_sums).when(writes_listing),
    // Structure: no calls, and no handles in memory.
    pass("dxil-kernel"),
    pass("dxil-hull"),
    step("dxil-internalize-helpers", internalize_helpers),
    pass("dxil-finalize-linkage"),
    pass("globaldce"),
    pass("dxil-convergence"),
    pass("dxil-control-flow"),
    pass("dxil-cbuffer-access"),
    pass("dxil-inline"),
    pass("dxil-bytes").when(|_| HAS_BYTE_TYPES),
    pass("dxil-traps"),
    step("dxil-check-signatures", check_signatures).when(writes_container),
    pass("dxil-opaque-numbers"),
    step("dxil-pin-handles", pin_handles).when(keeps_unused_resources),
    // The first run finds the variables that only unused handles are in, and the second the rest.
    pass("dxil-remove-unused-resources").when(drops_unused_resources),
    pass("dxil-promote"),
    pass("dxil-remove-unused-resources").when(drops_unused_resources),
    // Intrinsics: only those that have an op, and a register for each resource.
    pass("dxil-resource-access"),
    pass("dxil-intrinsic-expansion"),
    pass("dxil-resource-implicit-binding"),
    step("dxil-verify", verify).when(is_unverified),
    // Types: scalars and flat arrays of the types that DXIL has.
    step("dxil-find-needs", find_needs),
    pass("dxil-record-calls").when(uses_memory),
    pass("dxil-split-values").when(has_compound_values),
    pass("dxil-record-accesses").when(uses_memory),
    pass("dxil-memory").when(uses_memory),
    pass("dxil-data-scalarization").when(uses_memory),
    pass("dxil-flatten-arrays").when(uses_memory),
    pass("function(early-cse)").when(has_optimized_memory),
    pass("dxil-integers").when(has_odd_integers),
    pass("dxil-instructions").when(has_newer_instructions),
    pass("dxil-half-bits").when(has_16_bit_casts),
    // Ops. Lowering erases the bindings, so the shader is read and checked first.
    step("dxil-read-shader", read_shader),
    step("dxil-post-optimization-validation", check_shader),
    step("dxil-container-rules", apply_container_rules).when(writes_container),
    step("dxil-restore-fast-math", restore_fast_math),
    step("dxil-import-unknown-calls", import_unknown_calls).when(writes_listing),
    pass("dxil-op-lower"),
    pass("dxil-finish").when(has_code),
    step("dxil-settle-variables", settle_variables).when(has_debug_info),
    step("dxil-check-globals", check_globals),
    step("dxil-pin-symbol-types", pin_symbol_types).when(writes_listing),
    // The bitcode writer picks attributes and casts as it goes. A listing has to show them.
    pass("dxil-prepare").when(writes_listing),
    step("dxil-translate-metadata", describe_shader),
];

/// One row of [`PIPELINE`].
#[derive(Clone, Copy)]
struct Row {
    name: &'static str,
    /// `None` for a pass, which LLVM's pass manager finds by its name.
    step: Option<Step>,
    condition: Condition,
}

/// Work that needs or keeps more than the IR. It returns `None` to end the compilation.
type Step = fn(&mut Compilation) -> Option<()>;

/// Whether a row runs. It may be asked before the passes since the last step have run.
type Condition = fn(&Compilation) -> bool;

const fn pass(name: &'static str) -> Row {
    Row { name, step: None, condition: |_| true }
}

const fn step(name: &'static str, step: Step) -> Row {
    Row { step: Some(step), ..pass(name) }
}

impl Row {
    const fn when(self, condition: Condition) -> Row {
        Row { condition, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Listing,
    Container,
}

/// A module on its way through the pipeline, and what the steps have learnt of it.
struct Compilation<'m> {
    module: &'m Module,
    output: Output,
    /// Whether the host has run LLVM's verifier.
    is_verified: bool,
    needs: Needs,
    /// The bindings, from when the shader is read until they are lowered.
    resources: Option<Resources>,
    shader: Option<Shader>,
    symbol_types: Vec<Type>,
    /// The part that only a library's container has.
    runtime_data: Option<Part>,
    /// `None` if the front end gave none.
    reflection: Option<Reflection>,
}

impl<'m> Compilation<'m> {
    fn new(module: &'m Module, output: Output, is_verified: bool) -> Compilation<'m> {
        Compilation {
            module,
            output,
            is_verified,
            needs: Needs::default(),
            resources: None,
            shader: None,
            symbol_types: Vec::new(),
            runtime_data: None,
            reflection: None,
        }
    }

    /// Runs the rows whose conditions hold. Neighbouring passes share one pass manager.
    fn run(&mut self, rows: &[Row]) -> Option<()> {
        for group in rows.chunk_by(|row, next| row.step.is_none() && next.step.is_none()) {
            let wanted: Vec<&Row> = group.iter().filter(|row| (row.condition)(self)).collect();
            match wanted.first().map(|row| row.step) {
                None => {}
                Some(Some(step)) => step(self)?,
                Some(None) => self.run_passes(&wanted)?,
            }
        }
        self.go_on()
    }

    fn run_passes(&self, rows: &[&Row]) -> Option<()> {
        let names: Vec<&str> = rows.iter().map(|row| row.name).collect();
        limits::within(self.module, || self.module.run_passes(&names.join(",")));
        self.go_on()
    }

    /// `None` once there is an error.
    fn go_on(&self) -> Option<()> {
        (!self.module.has_errors()).then_some(())
    }
}

fn is_lowered(compilation: &Compilation) -> bool {
    op_raise::is_needed(compilation.module)
}

fn is_unverified(compilation: &Compilation) -> bool {
    !compilation.is_verified
}

fn keeps_unused_resources(compilation: &Compilation) -> bool {
    flags::KEEP_UNUSED_RESOURCES.is_set()
        || target::is_set(compilation.module, target::KEEP_UNUSED_RESOURCES)
}

fn drops_unused_resources(compilation: &Compilation) -> bool {
    !keeps_unused_resources(compilation)
        && !compat::idle_modules::keeps_resources(compilation.module)
}

fn has_code(compilation: &Compilation) -> bool {
    !compat::idle_modules::keeps_variables(compilation.module)
}

fn has_debug_info(compilation: &Compilation) -> bool {
    debug::is_wanted(compilation.module)
}

fn has_compound_values(compilation: &Compilation) -> bool {
    compilation.needs.compound_values
}

fn uses_memory(compilation: &Compilation) -> bool {
    compilation.needs.memory
}

/// LLVM's pass would turn the members of a record into bytes.
fn has_optimized_memory(compilation: &Compilation) -> bool {
    let module = compilation.module;
    uses_memory(compilation)
        && target::is_set(module, target::OPTIMIZED)
        && records::roots(module).is_empty()
}

fn has_odd_integers(compilation: &Compilation) -> bool {
    compilation.needs.odd_integers
}

fn has_newer_instructions(compilation: &Compilation) -> bool {
    compilation.needs.newer_instructions
}

fn has_16_bit_casts(compilation: &Compilation) -> bool {
    compilation.needs.narrow_casts
}

fn writes_container(compilation: &Compilation) -> bool {
    compilation.output == Output::Container
}

fn writes_listing(compilation: &Compilation) -> bool {
    compilation.output == Output::Listing
}

fn check_limits(compilation: &mut Compilation) -> Option<()> {
    limits::check(compilation.module).then_some(())
}

fn internalize_helpers(compilation: &mut Compilation) -> Option<()> {
    linkage::internalize_helpers(compilation.module);
    Some(())
}

fn pin_handles(compilation: &mut Compilation) -> Option<()> {
    unused_resources::pin(compilation.module);
    Some(())
}

fn refuse_narrow_sums(compilation: &mut Compilation) -> Option<()> {
    compat::carry::refuse_narrow_sums(compilation.module);
    compilation.go_on()
}

fn import_unknown_calls(compilation: &mut Compilation) -> Option<()> {
    compat::unknown_intrinsics::import(compilation.module);
    Some(())
}

#[derive(Debug, thiserror::Error)]
#[error("the backend was given invalid IR, by a front end or by LLVM's optimiser: {0}")]
struct InvalidIr(String);

/// LLVM's passes may crash on invalid IR. The handles that its verifier refuses are gone by now.
fn verify(compilation: &mut Compilation) -> Option<()> {
    compilation.module.verify(InvalidIr).then_some(())
}

fn check_signatures(compilation: &mut Compilation) -> Option<()> {
    validate::library::check_signatures(compilation.module);
    compilation.go_on()
}

fn find_needs(compilation: &mut Compilation) -> Option<()> {
    compilation.needs = Needs::of(compilation.module);
    Some(())
}

fn read_shader(compilation: &mut Compilation) -> Option<()> {
    let resources = Resources::collect(compilation.module);
    compilation.shader = Some(shader::read(compilation.module, &resources)?);
    compilation.symbol_types = metadata::symbol_types(&resources);
    compilation.resources = Some(resources);
    Some(())
}

/// Goes on despite errors, so that those of lowering are reported too.
fn check_shader(compilation: &mut Compilation) -> Option<()> {
    let (module, shader) = (compilation.module, compilation.shader.as_ref()?);
    stages::check_target(module, shader);
    bindings::check(module, shader, compilation.resources.as_ref()?);
    Some(())
}

fn apply_container_rules(compilation: &mut Compilation) -> Option<()> {
    let (module, shader) = (compilation.module, compilation.shader.as_mut()?);
    let resources = compilation.resources.as_ref()?;
    stages::check(module, shader);
    validate::resources::check(module, shader, resources);
    validate::resources::settle_indices(module, resources);
    metadata::validator::settle(module, shader, compat::validator::wanted(module));
    validate::library::check(module, shader);
    Some(())
}

fn check_globals(compilation: &mut Compilation) -> Option<()> {
    validate::globals::check(compilation.module, compilation.shader.as_ref()?.model);
    compilation.go_on()
}

fn settle_variables(compilation: &mut Compilation) -> Option<()> {
    variable_records::settle(compilation.module);
    Some(())
}

fn restore_fast_math(compilation: &mut Compilation) -> Option<()> {
    compilation.module.definitions().into_iter().for_each(fast_math::restore);
    Some(())
}

fn pin_symbol_types(compilation: &mut Compilation) -> Option<()> {
    compilation.symbol_types.iter_mut().for_each(|ty| *ty = compat::symbol_types::pinned(*ty));
    Some(())
}

/// Writes the metadata, now that the shader flags are final.
fn describe_shader(compilation: &mut Compilation) -> Option<()> {
    let for_container = writes_container(compilation);
    let (module, shader) = (compilation.module, compilation.shader.as_mut()?);
    let (own_flags, ops) = shader_flags::of_functions(module, shader);
    signatures::usage::complete(module, shader, &ops);
    let flags = shader_flags::complete_lowered(module, shader, own_flags);
    if for_container {
        stages::code::check(module, shader, &ops);
        features::check(module, shader, &flags);
        validate::library::check_code(module, shader, &ops, &flags);
        compilation.reflection = reflection::read(module).map(|buffers| Reflection {
            usage: reflection::usage::collect(shader, &buffers, &ops),
            buffers,
        });
    }
    let symbols = metadata::write(module, shader, &compilation.symbol_types, Phase::Lowered);
    if !for_container {
        metadata::embed_root_signature(module, shader);
    }
    if for_container && shader.is_library() {
        compilation.runtime_data = Some(library::finish(module, shader, &symbols, &flags, ops));
    }
    Some(())
}

/// `dxil-backend`: runs the pipeline, and leaves the IR that a listing shows.
pub fn run(module: &Module) {
    Compilation::new(module, Output::Listing, true).run(PIPELINE);
}

fn object(module: &Module, rows: &[Row], is_verified: bool) -> Option<Vec<u8>> {
    if target::is_root_signature(module) {
        return Some(container::file::write(&[root_signature::target_part(module)?], true));
    }
    let mut compilation = Compilation::new(module, Output::Container, is_verified);
    module.without_names(|| compilation.run(rows))?;
    outputs::container(compilation)
}

fn assembly(module: &Module, rows: &[Row], is_verified: bool) -> Option<Vec<u8>> {
    let mut resources = Vec::new();
    if target::is_root_signature(module) {
        root_signature::target_part(module)?;
    } else {
        let mut compilation = Compilation::new(module, Output::Listing, is_verified);
        compilation.run(rows)?;
        resources = compilation.shader?.resources;
    }
    let mut text = module.to_text();
    if debug::is_wanted(module) {
        text = compat::debug_listing::annotate(module, &text);
    }
    Some((listing::table(&resources) + &text).into_bytes())
}

/// What `llc` and `clang` write. After an error it means nothing.
pub fn emit(module: &Module, as_text: bool, is_verified: bool) -> Vec<u8> {
    partial::emit(module, as_text, is_verified).unwrap_or_default()
}
