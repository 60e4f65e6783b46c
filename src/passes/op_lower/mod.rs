//! `dxil-op-lower`: turns intrinsics into `dx.op.*` calls.
//!
//! Needs: a `dxil` triple, expanded intrinsics, no resource pointers, and handles that come
//! straight from `handlefrombinding`.
//! Guarantees: the only intrinsics left are lifetime markers, from shader model 6.6.

mod buffers;
mod emit;
mod handles;
mod plain;
mod textures;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::emit::READS_ALL;
use self::{emit::Emitter, handles::Handle};
use crate::{
    analysis::{resources, target},
    dxil::{
        op::{Op, Stages},
        ops,
        shader_model::{ShaderModel, Stage},
    },
    ir::intrinsics,
    llvm::{Builder, Function, Global, Module, Opcode, Place, Type, Value},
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
    Stage { op: &'static str, model: ShaderModel, allowed: Stages },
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
    #[error("a texture offset is {0}, expected -8 to 7 before shader model 6.7")]
    FarOffset(i64),
    #[error("{resource} is not {expected}")]
    WrongResource { resource: String, expected: &'static str },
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

/// Lowers one call, given its arguments, and erases it.
type Rule = fn(&mut Lowering, Value, &[Value]) -> Result;

/// The intrinsics that need more than a row in the op table.
const RULES: &[(&str, Rule)] = &[
    ("dx.resource.load.typedbuffer", buffers::load_typed),
    ("dx.resource.store.typedbuffer", buffers::store_typed),
    ("dx.resource.load.rawbuffer", buffers::load_raw),
    ("dx.resource.store.rawbuffer", buffers::store_raw),
    ("dx.resource.load.cbufferrow.2", buffers::load_row),
    ("dx.resource.load.cbufferrow.4", buffers::load_row),
    ("dx.resource.load.cbufferrow.8", buffers::load_row),
    ("dx.resource.atomic.binop", buffers::atomic),
    ("dx.resource.atomic.cmpxchg", buffers::compare_exchange),
    ("dx.resource.updatecounter", buffers::update_counter),
    ("dx.resource.getdimensions.x", buffers::length),
    ("dx.resource.load.level", textures::load),
    ("dx.resource.store.texture", textures::store),
    ("dx.resource.sample", |cx, call, a| textures::sample(cx, call, a, &ops::SAMPLE, 0)),
    ("dx.resource.sample.clamp", |cx, call, a| textures::sample(cx, call, a, &ops::SAMPLE, 0)),
    ("dx.resource.samplebias", |cx, call, a| textures::sample(cx, call, a, &ops::SAMPLE_BIAS, 1)),
    ("dx.resource.samplebias.clamp", |cx, call, a| {
        textures::sample(cx, call, a, &ops::SAMPLE_BIAS, 1)
    }),
    ("dx.resource.samplelevel", |cx, call, a| textures::sample(cx, call, a, &ops::SAMPLE_LEVEL, 1)),
    ("dx.resource.samplegrad", |cx, call, a| textures::sample(cx, call, a, &ops::SAMPLE_GRAD, 2)),
    ("dx.resource.samplegrad.clamp", |cx, call, a| {
        textures::sample(cx, call, a, &ops::SAMPLE_GRAD, 2)
    }),
    ("dx.resource.samplecmp", |cx, call, a| textures::sample(cx, call, a, &ops::SAMPLE_CMP, 1)),
    ("dx.resource.samplecmp.clamp", |cx, call, a| {
        textures::sample(cx, call, a, &ops::SAMPLE_CMP, 1)
    }),
    ("dx.resource.samplecmplevelzero", |cx, call, a| {
        textures::sample(cx, call, a, &ops::SAMPLE_CMP_LEVEL_ZERO, 1)
    }),
    ("dx.resource.gather", |cx, call, a| textures::gather(cx, call, a, &ops::GATHER)),
    ("dx.resource.gather.cmp", |cx, call, a| textures::gather(cx, call, a, &ops::GATHER_CMP)),
    ("dx.resource.calculate.lod", |cx, call, a| textures::level_of_detail(cx, call, a, true)),
    ("dx.resource.calculate.lod.unclamped", |cx, call, a| {
        textures::level_of_detail(cx, call, a, false)
    }),
    ("dx.resource.getdimensions.xy", textures::dimensions),
    ("dx.resource.getdimensions.levels.xy", textures::dimensions),
    ("is.fpclass", plain::float_class),
    ("lifetime.start", plain::lifetime),
    ("lifetime.end", plain::lifetime),
];

/// The intrinsics with a rule of their own, for the manual.
#[cfg(test)]
pub fn special_intrinsics() -> impl Iterator<Item = &'static str> {
    [handles::BIND, handles::NON_UNIFORM].into_iter().chain(RULES.iter().map(|&(name, _)| name))
}

#[derive(Clone, Copy)]
enum Plan {
    /// Vectors are split only for `llvm.dx.*`, as LLVM's scalarizer knows all else.
    Plain {
        op: &'static Op,
        constants: &'static [u8],
        splits: bool,
    },
    Special(Rule),
    Bind,
    Unsupported(&'static str),
}

fn plan(name: &str) -> Plan {
    if let Some((op, constants)) = ops::lowering(name) {
        return Plan::Plain { op, constants, splits: name.starts_with("dx.") };
    }
    if let Some(&(_, rule)) = RULES.iter().find(|(known, _)| *known == name) {
        return Plan::Special(rule);
    }
    Plan::Unsupported(match name {
        handles::BIND => return Plan::Bind,
        "dx.resource.getpointer" | "dx.resource.getbasepointer" => {
            ": run dxil-resource-access first"
        }
        "dx.resource.handlefromimplicitbinding" => ": run dxil-resource-implicit-binding first",
        "dx.load.input" | "dx.store.output" => {
            ": inputs and outputs of graphics stages are not supported"
        }
        _ if crate::passes::intrinsic_expansion::intrinsics().any(|known| known == name) => {
            ": run dxil-intrinsic-expansion first"
        }
        _ => "",
    })
}

struct Lowering<'m> {
    module: &'m Module,
    /// Stands before the call that is being lowered.
    b: Builder<'m>,
    emitter: Emitter,
    resources: resources::Resources,
    /// The instructions that depend on a non-uniform index.
    non_uniform: FxHashSet<Value>,
    /// The binding calls that are lowered but still used.
    handles: IndexMap<Value, Handle, FxBuildHasher>,
    /// The names and handle variables that bindings used.
    globals: IndexSet<Global, FxBuildHasher>,
}

pub fn run(module: &Module) {
    let Some(model) = target::shader_model(module) else { return };
    let declared = intrinsics::declared(module);
    let non_uniform = handles::take_non_uniform_marks(module, &declared);
    let resources = resources::Resources::collect(module);
    if module.has_errors() {
        return;
    }
    let plans: FxHashMap<Function, Plan> =
        declared.iter().map(|(f, name)| (*f, plan(name))).collect();
    let (b, emitter, handles) = (module.builder(), Emitter::new(model), IndexMap::default());
    let globals = IndexSet::default();
    let mut cx = Lowering { module, b, emitter, resources, non_uniform, handles, globals };
    let (mut calls, mut count) = (Vec::new(), 0);

    for function in module.definitions() {
        // An entry point of a library has a stage of its own.
        if model.stage == Stage::Library {
            let own = function.string_attribute("hlsl.shader").and_then(|name| Stage::parse(&name));
            cx.emitter.model.stage = own.unwrap_or(model.stage);
        }
        let planned = |call: Value| Some((call, plans.get(&call.callee()?)?));
        calls.extend(function.instructions().filter_map(planned));
        count += calls.len();
        // Blocks need not be in dominance order, so a call may have to wait for its handle.
        calls.retain(|&(call, plan)| match cx.lower(call, plan) {
            Err(Problem::UnknownHandle) => true,
            result => {
                cx.report(call, result);
                false
            }
        });
        for (call, plan) in calls.drain(..) {
            let result = cx.lower(call, plan);
            cx.report(call, result);
        }
        while let Some((&call, _)) = cx.handles.last() {
            handles::retire(&mut cx, call);
        }
    }
    handles::erase_unused(cx.globals);
    intrinsics::erase_unused(declared.into_iter().map(|(function, _)| function));
    log::debug!("dxil-op-lower: lowered {count} calls");
}

fn unsupported(call: Value, hint: &'static str) -> Problem {
    Problem::Unsupported(call.callee().map(|callee| callee.name()).unwrap_or_default(), hint)
}

impl Lowering<'_> {
    fn lower(&mut self, call: Value, plan: &Plan) -> Result {
        self.module.reclaim();
        self.b.move_before(call);
        match *plan {
            Plan::Plain { op, constants, splits } => {
                plain::lower(self, call, op, constants, splits)
            }
            Plan::Bind => handles::create(self, call),
            Plan::Unsupported(hint) => Err(unsupported(call, hint)),
            Plan::Special(rule) => {
                let arguments = call.arguments();
                rule(self, call, &arguments)?;
                if let Some(&first) = arguments.first().filter(|first| !first.is_used()) {
                    handles::retire(self, first);
                }
                Ok(())
            }
        }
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

    fn emit(&mut self, op: &Op, overload: Option<Type>, arguments: &[Value]) -> Result<Value> {
        self.emitter.call(&self.b, op, overload, arguments)
    }
}

fn mismatch(found: impl ToString, expected: impl ToString) -> Problem {
    Problem::Mismatch { found: found.to_string(), expected: expected.to_string() }
}

fn exactly<const N: usize>(arguments: &[Value]) -> Result<[Value; N]> {
    arguments.try_into().map_err(|_| mismatch(format!("{} arguments", arguments.len()), N))
}

/// Replaces and erases a call whose op has the same result, or a struct of the same fields.
fn replace(module: &Module, old: Value, new: Value) -> Result {
    if old.ty() != new.ty() && (!old.ty().is_aggregate() || old.ty().fields() != new.ty().fields())
    {
        return Err(mismatch(old.ty(), new.ty()));
    }
    if old.ty() == new.ty() {
        old.replace_and_erase(new.take_name(old));
        return Ok(());
    }
    let mut work = vec![(old, new)];
    while let Some((old, new)) = work.pop() {
        new.take_name(old);
        for user in old.users() {
            if user.is(Opcode::Return) {
                return Err(Problem::StructReturned);
            } else if user.is(Opcode::InsertValue) && user.operand(0) == old {
                let retyped =
                    module.before(user).insert_value(new, user.operand(1), user.indices()[0]);
                user.set_operand(0, old.ty().poison());
                work.push((user, retyped));
            }
        }
        crate::ir::rewrite::replace_struct(module, old, |extract, _| {
            extract.set_operand(0, new);
            Ok(())
        })?;
    }
    Ok(())
}
