//! Turns a checked program into the IR of `docs/front-ends.md`.
//!
//! A value is the list of its leaves, and every call is inlined. So only what an entry point uses is
//! written, and a parameter can stand for a place anywhere: in a buffer, a signature or a payload.

mod atomics;
mod built_ins;
mod calls;
mod debug;
mod expressions;
mod globals;
mod handle_types;
mod libraries;
mod members;
mod places;
mod reflection;
mod resources;
mod stages;
mod statements;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use self::{calls::Frame, places::Place, resources::Bindings, stages::EntryState};
use crate::{
    dxil::shader_model::Stage,
    error::{Messages, Result, fail},
    input::{Location, Options},
    ir::{Builder, Lines, Ty, Value},
    limits,
    program::{FunctionId, Program},
    types::Scalar,
};

struct Lowering<'p> {
    b: Builder,
    program: &'p Program,
    options: &'p Options,
    messages: &'p mut Messages,
    bindings: Bindings,
    /// By their variables: what all functions of the module share.
    module_variables: FxHashMap<usize, Place>,
    /// By their structs' scopes.
    record_types: FxHashMap<usize, Ty>,
    matrix_types: FxHashSet<Ty>,
    imports: FxHashMap<usize, &'static str>,
    /// Their nodes in the reflection, by scope and by whether the layout is raw.
    described_structs: FxHashMap<(usize, bool), String>,
    /// The nodes of the resources that are used, by the order of their declarations.
    described: BTreeMap<u32, String>,
    debug: debug::Nodes,
    has_minimum_precision: bool,
    has_exports: bool,
    has_amplification: bool,
    steps: u32,
    depth: u32,
    /// That of the expression that is being lowered.
    location: Location,
    function: FunctionState<'p>,
}

/// What starts anew with each function of the module.
#[derive(Default)]
struct FunctionState<'p> {
    variables: FxHashMap<usize, Place>,
    /// The calls that are being inlined, from the outermost.
    frames: Vec<Frame>,
    inlined: FxHashSet<FunctionId>,
    /// The values of [`crate::program::ExprKind::Held`].
    held: Vec<Vec<Value>>,
    /// By variable, the cells that nothing so far can have written.
    unwritten: FxHashMap<Value, FxHashSet<Value>>,
    /// How many loops the code is in. There, a later store may come first.
    loops: u32,
    entry: EntryState<'p>,
    /// The function of the source that it stands for, if there is debug information.
    root: Option<FunctionId>,
}

pub fn lower(program: &Program, options: &Options, messages: &mut Messages) -> Option<String> {
    let mut lowering = Lowering {
        b: Builder::new(options),
        program,
        options,
        messages,
        bindings: Bindings::default(),
        module_variables: FxHashMap::default(),
        record_types: FxHashMap::default(),
        matrix_types: FxHashSet::default(),
        imports: FxHashMap::default(),
        described_structs: FxHashMap::default(),
        described: BTreeMap::new(),
        debug: debug::Nodes::default(),
        has_minimum_precision: false,
        has_exports: false,
        has_amplification: options.model.stage == Stage::Amplification,
        steps: 0,
        depth: 0,
        location: Location::default(),
        function: FunctionState::default(),
    };
    let lowered = lowering.module();
    lowering.messages.recover(lowered)?;
    Some(lowering.b.module.finish())
}

impl Lowering<'_> {
    fn module(&mut self) -> Result {
        self.b.lines = self
            .options
            .places
            .as_ref()
            .map(|places| Lines::new(&mut self.b.module, places, !self.options.is_unoptimized));
        self.bind_resources()?;
        match self.options.model.stage {
            Stage::Library => self.library()?,
            stage => self.shader(stage)?,
        }
        self.described.values().for_each(|node| self.b.module.list("dx.reflection", node));
        let flags = [
            ("dx.nativelowprec", self.options.has_16bit_types),
            ("dx.packoptimized", self.options.packs_signatures_tightly),
            ("dx.minprecision", self.has_minimum_precision),
            ("dx.disable_optimizations", self.options.is_unoptimized),
        ];
        for (name, _) in flags.into_iter().filter(|&(_, is_set)| is_set) {
            self.b.module.list("llvm.module.flags", format_args!("i32 1, !\"{name}\", i32 1"));
        }
        Ok(())
    }

    /// Counts an expression or a statement, and runs the step that lowers it.
    fn counted<T>(
        &mut self,
        location: Location,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.steps += 1;
        if self.steps + self.b.registers > limits::STEPS {
            fail!(
                location,
                "the shader has more than {} operations once its calls are inlined",
                limits::STEPS
            );
        }
        if self.depth > limits::INLINED_NESTING {
            fail!(
                location,
                "this is nested more than {} levels deep once calls are inlined",
                limits::INLINED_NESTING
            );
        }
        let outer = std::mem::replace(&mut self.location, location);
        self.b.location = location;
        self.depth += 1;
        let result = step(self);
        (self.location, self.b.location, self.depth) = (outer, outer, self.depth - 1);
        result
    }

    fn note_scalar(&mut self, scalar: Option<Scalar>) {
        self.has_minimum_precision |= scalar.is_some_and(Scalar::is_minimum_precision);
    }

    /// Ends the function that is being written. `head` is its result, name, parameters and attributes.
    fn finish_function(&mut self, head: &str) {
        let denormals =
            self.options.denormals.map(|mode| format!(" \"fp32-denorm-mode\"=\"{mode}\""));
        self.b.finish_function(format_args!(
            "{head} convergent nounwind \"dxil-withheld-fast-math\"{}",
            denormals.unwrap_or_default()
        ));
        self.function = FunctionState::default();
    }
}
