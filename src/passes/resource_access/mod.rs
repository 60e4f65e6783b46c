//! `dxil-resource-access`: turns accesses through resource pointers into access intrinsics.
//!
//! Needs: valid IR.
//! Guarantees: no `getpointer` or `getbasepointer` remains, no select or phi of handles, and no
//! `fence`. Barriers and coherent resources stand for the [`ordering`] of accesses.
//!
//! [`trace`] follows each pointer to a [`location`] in bytes. [`dispatch`] branches where an access
//! may reach several resources. [`values`] cuts what is moved into pieces, and [`view`] makes the
//! calls that each kind of resource has for them.

mod alignment;
mod atomics;
mod choice;
mod compare;
mod dispatch;
mod halves;
mod location;
mod ordering;
mod rows;
mod sink;
mod trace;
mod typed;
mod values;
mod view;

use rustc_hash::FxHashMap;

use self::{trace::Trace, view::View};
use crate::{
    analysis::{
        handle_type::{self, HandleType},
        target,
    },
    dxil::resource::Class,
    ir::intrinsics,
    llvm::{Function, Module, Opcode, Type, TypeKind, Value},
    validate::limits::Survey,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(
        "a pointer into {0} escapes: resources have no addresses, so it can only be offset, compared, selected and accessed"
    )]
    Escapes(String),
    #[error("cannot write to {0}: it is read-only")]
    ReadOnly(String),
    #[error("a resource cannot hold a value of type {0}")]
    Unstorable(Type),
    #[error("the access lies outside the element, which is a {0}")]
    OutsideElement(Type),
    #[error(
        "DXIL has no such atomic operation: expected an aligned 32-bit or 64-bit integer add, sub, and, or, xor, min, max or exchange on a whole typed element or a raw buffer"
    )]
    Atomic,
    #[error(
        "expected a handle of a buffer or texture and an i32 index, or a texture's coordinates"
    )]
    Signature,
    #[error(
        "a choice between resources needs handles that come from bindings or globals, and indices of one type"
    )]
    Choice,
    #[error("one access may reach more than {} resources", choice::MOST_RESOURCES)]
    TooManyResources,
    #[error(transparent)]
    Resource(#[from] handle_type::Problem),
}

type Result<T = ()> = std::result::Result<T, Problem>;

/// Decodes each handle type once.
#[derive(Default)]
struct HandleTypes(FxHashMap<Type, HandleType>);

impl HandleTypes {
    fn of(&mut self, module: &Module, ty: Type) -> Result<HandleType> {
        match self.0.get(&ty) {
            Some(&known) => Ok(known),
            None => Ok(*self.0.entry(ty).or_insert(HandleType::of(module, ty)?)),
        }
    }
}

/// The instructions of a function that tracing starts from.
#[derive(Default)]
struct Starts {
    /// Calls that give a pointer.
    roots: Vec<Value>,
    /// Selects and phis of handles.
    handle_merges: Vec<Value>,
    /// Selects, phis and comparisons of pointers, `ptrtoint` and `memmove`: where two roots can meet.
    meetings: Vec<Value>,
    /// Fences, and atomic and volatile accesses.
    special: Vec<Value>,
}

fn starts(function: Function, names: &mut FxHashMap<Function, Option<String>>) -> Starts {
    let mut found = Starts::default();
    for instruction in function.instructions() {
        let list = match instruction.opcode() {
            Some(Opcode::Call) => {
                let name = instruction.callee().and_then(|callee| {
                    names.entry(callee).or_insert_with(|| intrinsics::name_of(callee)).as_deref()
                });
                match name {
                    Some(name) if is_source(name) => &mut found.roots,
                    Some("memmove") => &mut found.meetings,
                    _ => continue,
                }
            }
            Some(Opcode::Phi | Opcode::Select) if instruction.ty().kind() == TypeKind::Target => {
                &mut found.handle_merges
            }
            Some(Opcode::Phi | Opcode::Select) if instruction.ty().is_pointer() => {
                &mut found.meetings
            }
            Some(Opcode::ICmp | Opcode::PtrToInt) if instruction.operand(0).ty().is_pointer() => {
                &mut found.meetings
            }
            Some(opcode) if ordering::is_special(instruction, opcode) => &mut found.special,
            _ => continue,
        };
        list.push(instruction);
    }
    found
}

/// Whether an intrinsic gives a pointer into a resource.
pub fn is_source(name: &str) -> bool {
    matches!(name, "dx.resource.getpointer" | "dx.resource.getbasepointer")
}

/// What lasts from one function to the next.
#[derive(Default)]
struct State {
    types: HandleTypes,
    survey: Survey,
    options: Options,
}

/// How the pass writes what it rewrites.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether one intrinsic may move 16-bit values in an untyped buffer. Without native 16-bit
    /// types a device would move four bytes for each, so they are cut out of words.
    pub moves_halves: bool,
    /// Whether a chosen slot is used as it is: not marked as non-uniform, and not simplified.
    pub has_bare_slots: bool,
}

pub fn run(module: &Module) {
    let moves_halves = target::has_native_16_bits(module);
    run_with(module, Options { moves_halves, ..Options::default() });
}

pub fn run_with(module: &Module, options: Options) {
    if !options.moves_halves {
        halves::rewrite_calls(module);
    }
    let mut state = State { options, ..State::default() };
    let (mut names, mut orders_groups) = (FxHashMap::default(), false);
    for function in module.definitions() {
        let mut found = starts(function, &mut names);
        orders_groups |= ordering::add_barriers(module, function, &found.special);
        ordering::move_marks_off_merges(module, &found.handle_merges);
        let sunk = found.meetings.iter().filter(|&&phi| sink::into_predecessors(module, phi));
        if sunk.count() > 0 {
            found = starts(function, &mut names);
        }
        log::debug!("dxil-resource-access: {} pointers in {}", found.roots.len(), function.name());
        if !found.meetings.is_empty() || !found.handle_merges.is_empty() {
            rewrite(module, &found.roots, &found.handle_merges, &mut state);
            continue;
        }
        // Roots that cannot meet are taken a few at a time, so that the work stays in the cache.
        for roots in found.roots.chunks(32) {
            let roots: Vec<Value> = roots.iter().map(|root| root.renewed()).collect();
            rewrite(module, &roots, &[], &mut state);
            module.reclaim();
        }
    }
    if orders_groups {
        module.definitions().into_iter().for_each(|f| ordering::make_all_coherent(module, f));
    }
    if module.is_whole() {
        let declared = intrinsics::declared(module).into_iter();
        intrinsics::erase_unused(declared.filter(|(_, name)| is_source(name)).map(|(f, _)| f));
    }
}

fn rewrite(module: &Module, roots: &[Value], handle_merges: &[Value], state: &mut State) {
    let State { types, survey, options } = state;
    let trace = Trace::follow(module, roots, handle_merges, types);
    let mut choices = match choice::Choices::settle(module, &trace, *options) {
        Ok(choices) => choices,
        Err((merge, problem)) => return module.error(merge, problem),
    };
    // A result may be part of another location, so all are replaced only at the end.
    let b = module.builder();
    let mut results = choices.comparisons(&b, &trace);
    for &(access, location) in &trace.accesses {
        let moved = if access.is(Opcode::Store) { access.operand(0) } else { access };
        if let Err(excess) = survey.take_apart(moved.ty()) {
            return module.error(access.function(), excess);
        }
        b.move_before(access);
        let result = choices.for_each_resource(&b, access, location, &mut |mut location| {
            let ty = types.of(module, location.handle.ty())?;
            if ty.description.class == Class::Uav && ordering::needs_coherence(access) {
                location.handle = ordering::coherent(&b, location.handle);
            }
            perform(View::new(&b, access, ty, location, options.moves_halves), access)
        });
        match result {
            Ok(result) => results.push((access, result)),
            Err(problem) => module.error(access, problem),
        }
    }
    for (old, new) in results {
        if old.is_used() {
            old.replace_uses(new);
        }
        old.erase();
    }
    choices.finish(&b, &trace);
}

/// Does what a load, store or atomic does, in one resource.
fn perform(view: View, access: Value) -> Result<Value> {
    match access.opcode() {
        Some(Opcode::Load) => values::load(&view, access.ty(), 0),
        Some(Opcode::Store) => {
            values::store(&view.writable()?, access.operand(0), 0).map(|()| access)
        }
        _ => view.writable()?.atomic(),
    }
}
