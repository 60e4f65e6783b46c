//! `dxil-op-lower`: turns intrinsics into `dx.op.*` calls.
//!
//! Needs: a `dxil` triple, expanded intrinsics, no resource pointers, and handles that come
//! straight from a binding or a heap.
//! Guarantees: the only intrinsics left are lifetime markers, from shader model 6.6.
//!
//! The table of ops says how each intrinsic is spelled. [`plain`] and [`packed`] gather the
//! operands for those two forms, [`emit`] checks them and makes the call, and [`results`] hands
//! its value on.

mod emit;
mod handles;
mod opaque;
mod operands;
mod packed;
mod plain;
mod results;
mod special;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::operands::lanes_in_use;
use self::{emit::Declarations, handles::Handle};
use crate::{
    analysis::{handles::Source, resources::Resources, target},
    dxil::{
        op::{Form, Op, Overloads},
        ops,
        shader_model::{ShaderModel, Stage},
    },
    ir::{fast_math, functions, intrinsics},
    llvm::{Builder, Function, Global, Metadata, Module, Place, Type, Value},
    passes::intrinsic_expansion,
    validate,
};

/// LLVM's tests match each text up to its detail.
#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("Cannot create {op} operation: Invalid overload type: got {found}, expected {allowed}")]
    Overload { op: &'static str, found: Type, allowed: String },
    #[error(
        "Cannot create {op} operation: No valid overloads for DXIL version 1.{minor}: it needs shader model 6.{since}"
    )]
    Version { op: &'static str, minor: u32, since: u32 },
    #[error("Cannot create {op} operation: Invalid stage: got {} at shader model 6.{}, expected {allowed}", model.stage, model.minor)]
    Stage { op: &'static str, model: ShaderModel, allowed: String },
    #[error("Type mismatch between intrinsic and DXIL op: got {found}, expected {expected}")]
    Mismatch { found: String, expected: String },
    #[error(
        "DXIL ops that return structs may only be used by insert- and extractvalue, not returned"
    )]
    StructReturned,
    #[error("Buffer store data must have at most 4 elements, got {0}")]
    StoreTooWide(Type),
    #[error("Element index of raw buffer must be poison")]
    RawOffset,
    #[error("Element index of structured buffer may not be poison")]
    StructuredOffset,
    #[error(transparent)]
    Invalid(#[from] validate::ops::Problem),
    #[error(
        "the handle does not come straight from a binding; dxil-forward-handle-accesses and dxil-resource-access resolve those in memory or under a select"
    )]
    UnknownHandle,
    #[error("a resource handle is used by something other than a resource intrinsic")]
    HandleEscapes,
    #[error("Unsupported intrinsic {0} for DXIL lowering{1}")]
    Unsupported(String, &'static str),
}

type Result<T = ()> = std::result::Result<T, Problem>;

const NEEDS_EXPANSION: &str = ": run dxil-intrinsic-expansion first";

/// What the pass does beyond changing names.
#[derive(Clone, Copy)]
pub struct Options {
    /// Whether to refuse the operands that the validator would.
    pub checks_operands: bool,
    /// Whether calls without fast-math flags get `!dx.precise`.
    pub marks_precise: bool,
    /// Whether annotations give 64-bit lanes their own types, which no device has.
    pub keeps_wide_lanes: bool,
    /// Whether to write `!dx.resources` where handles name resources only by their places in it.
    pub lists_resources: bool,
}

/// The intrinsics with a rule of their own, for the manual.
#[cfg(test)]
pub fn special_intrinsics() -> impl Iterator<Item = &'static str> {
    use crate::analysis::handles::*;
    let for_handles = [FROM_BINDING, FROM_HEAP, CAST, NON_UNIFORM_MARK, COHERENCE_MARK];
    for_handles.into_iter().chain(special::RULES.iter().map(|&(name, _)| name))
}

/// What becomes of the calls to one declaration.
#[derive(Clone, Copy)]
enum Plan {
    /// Vectors are split only for `llvm.dx.*`, as LLVM's scalarizer knows all else.
    Row {
        op: &'static Op,
        form: Form,
        splits: bool,
    },
    Special(special::Rule),
    Handle(Source),
    /// With a hint for the message.
    Unsupported(&'static str),
}

fn plan(function: Function, name: &str, minor: u32, keeps_vectors: bool) -> Plan {
    let is_expanded = || intrinsic_expansion::intrinsics().any(|known| known == name);
    let needs_vectors = |op: &Op| matches!(op.overloads, Overloads::Vectors(_)) && minor < op.since;
    if let Some((op, forms)) =
        ops::lowering(name).filter(|(op, _)| !(needs_vectors(op) && is_expanded()))
    {
        let count = function.parameters().count();
        let fits = |form: &&Form| matches!(form, Form::Packed(slots) if slots.len() == count);
        let is_plain = |form: &&Form| matches!(form, Form::Plain(_));
        let form = forms.iter().find(fits).or(forms.iter().find(is_plain)).unwrap_or(&forms[0]);
        let stays_whole = keeps_vectors && matches!(op.overloads, Overloads::Lanewise(_));
        return Plan::Row { op, form: *form, splits: name.starts_with("dx.") && !stays_whole };
    }
    if let Some(&(_, rule)) = special::RULES.iter().find(|(known, _)| *known == name) {
        return Plan::Special(rule);
    }
    Plan::Unsupported(match (name, Source::of_intrinsic(name)) {
        (_, Some(Source::ImplicitBinding)) => ": run dxil-resource-implicit-binding first",
        (_, Some(source)) => return Plan::Handle(source),
        ("dx.resource.getpointer" | "dx.resource.getbasepointer", _) => {
            ": run dxil-resource-access first"
        }
        _ if is_expanded() => NEEDS_EXPANSION,
        _ => "",
    })
}

/// Whether this pass lowers an intrinsic, or can say which pass must come first.
pub fn knows(function: Function, name: &str) -> bool {
    !matches!(plan(function, name, u32::MAX, false), Plan::Unsupported(""))
}

struct Lowering<'m> {
    module: &'m Module,
    options: Options,
    /// Has the stage of the function that is being lowered.
    model: ShaderModel,
    /// Stands before the call that is being lowered.
    b: Builder<'m>,
    declarations: Declarations,
    /// The kind and the node of `!dx.precise`.
    precise: (u32, Metadata),
    handle_structs: Option<[Type; 2]>,
    resources: Resources,
    /// The instructions that depend on a non-uniform index.
    non_uniform: FxHashSet<Value>,
    /// The calls that made handles, which are lowered but still used.
    handles: IndexMap<Value, Handle, FxBuildHasher>,
    /// The names and handle variables that bindings used.
    globals: IndexSet<Global, FxBuildHasher>,
}

pub fn run(module: &Module) {
    run_with(
        module,
        Options {
            checks_operands: true,
            marks_precise: true,
            keeps_wide_lanes: false,
            lists_resources: true,
        },
    );
}

pub fn run_with(module: &Module, options: Options) {
    let Some(model) = target::shader_model(module) else { return };
    opaque::lower(module);
    let declared = intrinsics::declared(module);
    let non_uniform = handles::take_non_uniform_marks(module, &declared);
    let resources = Resources::collect(module);
    if module.has_errors() {
        return;
    }
    if options.lists_resources {
        handles::list_resources(module, &resources, model.minor);
    }
    handles::remove_coherence_marks(&declared);
    let keeps_vectors = target::keeps_vectors(module);
    let plans: FxHashMap<Function, Plan> =
        declared.iter().map(|(f, name)| (*f, plan(*f, name, model.minor, keeps_vectors))).collect();
    let context = module.context();
    let is_set = context.node(&[Some(context.i32(1).as_metadata())]);
    let mut cx = Lowering {
        module,
        options,
        model,
        b: module.builder(),
        declarations: Declarations::default(),
        precise: (context.metadata_kind(fast_math::PRECISE), is_set),
        handle_structs: None,
        resources,
        non_uniform,
        handles: IndexMap::default(),
        globals: IndexSet::default(),
    };
    let roots: FxHashSet<Function> = functions::roots(module).into_iter().collect();
    for function in module.definitions() {
        // An entry point of a library has a stage of its own, and so has a patch-constant function.
        if model.stage == Stage::Library {
            let own =
                functions::stage(function).or(roots.contains(&function).then_some(Stage::Hull));
            cx.model.stage = own.unwrap_or(model.stage);
        }
        cx.lower_function(function, &plans);
    }
    handles::erase_unused(cx.globals);
    intrinsics::erase_unused(declared.into_iter().map(|(function, _)| function));
}

fn unsupported(call: Value, hint: &'static str) -> Problem {
    Problem::Unsupported(call.callee().map(|callee| callee.name()).unwrap_or_default(), hint)
}

impl Lowering<'_> {
    fn lower_function(&mut self, function: Function, plans: &FxHashMap<Function, Plan>) {
        let planned = |call: Value| Some((call, plans.get(&call.callee()?)?));
        let mut calls: Vec<_> = function.instructions().filter_map(planned).collect();
        log::debug!("dxil-op-lower: lowered {} calls in {}", calls.len(), function.name());
        // Blocks need not be in dominance order, so a call may have to wait for its handle.
        calls.retain(|&(call, plan)| match self.lower(call, plan) {
            Err(Problem::UnknownHandle) => true,
            result => {
                self.report(call, result);
                false
            }
        });
        for (call, plan) in calls {
            let result = self.lower(call, plan);
            self.report(call, result);
        }
        while let Some((&call, _)) = self.handles.last() {
            handles::retire(self, call);
        }
    }

    fn lower(&mut self, call: Value, plan: &Plan) -> Result {
        self.module.reclaim();
        let call = call.renewed();
        self.b.move_before(call);
        let mut arguments = call.arguments();
        let first = arguments.first().copied();
        match *plan {
            Plan::Row { op, form: Form::Plain(constants), splits } => {
                arguments.extend(plain::constants(self, op, constants));
                plain::lower(self, call, op, &mut arguments, splits)?;
            }
            Plan::Row { op, form: Form::Packed(slots), .. } if slots.len() == arguments.len() => {
                packed::lower(self, call, op, slots, &arguments)?;
            }
            Plan::Row { form: Form::Packed(slots), .. } => {
                return Err(mismatch(format!("{} arguments", arguments.len()), slots.len()));
            }
            Plan::Special(rule) => rule(self, call, &arguments)?,
            Plan::Handle(source) => handles::create(self, call, source)?,
            Plan::Unsupported(hint) => return Err(unsupported(call, hint)),
        }
        if let Some(handle) = first.filter(|it| self.handles.contains_key(it) && !it.is_used()) {
            handles::retire(self, handle);
        }
        Ok(())
    }

    fn report(&self, call: Value, result: Result) {
        match result {
            Ok(()) => {}
            Err(problem @ Problem::Unsupported(..)) => {
                self.module.error(Place::After(call), problem)
            }
            Err(problem) => self.module.error(call, problem),
        }
    }
}

fn mismatch(found: impl ToString, expected: impl ToString) -> Problem {
    Problem::Mismatch { found: found.to_string(), expected: expected.to_string() }
}

fn exactly<const N: usize>(arguments: &[Value]) -> Result<[Value; N]> {
    arguments.try_into().map_err(|_| mismatch(format!("{} arguments", arguments.len()), N))
}
