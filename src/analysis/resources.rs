//! The resources of a module, read from the calls that make their handles.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    handle_type::HandleType,
    handles::{self, Origin, Source},
    reflection,
};
use crate::{
    dxil::resource::{Binding, Description},
    ir::intrinsics,
    llvm::{AddressMap, Module, Opcode, Type, Value},
};

#[derive(Debug, thiserror::Error)]
#[error("a coherence mark takes a handle, which it returns, and the constant 0 or 1")]
struct BadMark;

/// One resource, or one array of them.
pub struct Resource {
    /// Counts from 0 in each class: in the order of the declarations, or else of the bindings.
    pub id: u32,
    pub binding: Binding,
    pub description: Description,
    /// See [`HandleType::element`].
    pub element: Type,
    /// The call that first binds it, for errors to point at.
    pub call: Value,
    pub increments_counter: bool,
    pub decrements_counter: bool,
}

impl Resource {
    fn new(id: u32, binding: Binding, ty: HandleType, call: Value) -> Resource {
        let HandleType { description, element } = ty;
        let (increments_counter, decrements_counter) = (false, false);
        Resource { id, binding, description, element, call, increments_counter, decrements_counter }
    }

    pub fn has_counter(&self) -> bool {
        self.increments_counter || self.decrements_counter
    }

    /// The name in the source, if the binding gives one.
    pub fn name(&self) -> String {
        Origin { call: self.call, source: Source::Binding }.name()
    }
}

/// Where a resource is in [`Resources`].
#[derive(Clone, Copy)]
enum Place {
    Bound(usize),
    Unbound(usize),
}

#[derive(Default)]
pub struct Resources {
    /// Those that have a binding: by class, then by binding.
    pub all: Vec<Resource>,
    /// One for each handle that comes from a heap or another function. Their ids and bindings
    /// mean nothing.
    pub unbound: Vec<Resource>,
    by_call: AddressMap<Value, Place>,
}

impl Resources {
    /// Reads the module before `dxil-op-lower`. Bad bindings are reported and left out.
    pub fn collect(module: &Module) -> Resources {
        let (mut resources, mut bound) = (Resources::default(), Vec::new());
        let mut types = FxHashMap::default();
        for origin @ Origin { call, source } in Origin::all(module) {
            let ty = types.entry(call.ty()).or_insert_with(|| HandleType::of(module, call.ty()));
            match (ty, source, origin.binding()) {
                (_, Source::ImplicitBinding, _) => {}
                (Err(problem), ..) => module.error(call, problem),
                (Ok(ty), Source::Binding, Ok(binding)) => bound.push((*ty, binding, origin)),
                (_, Source::Binding, Err(problem)) => module.error(call, problem),
                (Ok(ty), ..) => resources.add_unbound(*ty, call),
            }
        }
        resources.add_bound(bound);
        resources.number_as_declared(&reflection::order(module));
        resources.note_uses(module);
        resources
    }

    fn add_unbound(&mut self, ty: HandleType, call: Value) {
        self.by_call.insert(call, Place::Unbound(self.unbound.len()));
        self.unbound.push(Resource::new(0, Binding { space: 0, lower: 0, size: 1 }, ty, call));
    }

    /// Calls with one binding are one resource, unless their types or names differ.
    fn add_bound(&mut self, mut bound: Vec<(HandleType, Binding, Origin)>) {
        bound.sort_by_key(|(ty, binding, _)| (ty.description.class, *binding));
        self.by_call.reserve(bound.len());
        let mut same_binding = FxHashMap::default();
        for (ty, binding, origin) in bound {
            let class = ty.description.class;
            let previous = self.all.last().filter(|last| last.description.class == class);
            if previous.is_none_or(|previous| previous.binding != binding) {
                same_binding.clear();
            }
            let id = previous.map_or(0, |previous| previous.id + 1);
            let name = origin.name_operand().and_then(|name| name.as_global()?.initializer());
            let index = *same_binding.entry((origin.call.ty(), name)).or_insert_with(|| {
                self.all.push(Resource::new(id, binding, ty, origin.call));
                self.all.len() - 1
            });
            self.by_call.insert(origin.call, Place::Bound(index));
        }
    }

    fn number_as_declared(&mut self, order: &FxHashMap<String, usize>) {
        if order.is_empty() {
            return;
        }
        for class in self.all.chunk_by_mut(|a, b| a.description.class == b.description.class) {
            let mut class: Vec<&mut Resource> = class.iter_mut().collect();
            class.sort_by_cached_key(|it| order.get(&it.name()).copied().unwrap_or(usize::MAX));
            class.into_iter().zip(0..).for_each(|(resource, id)| resource.id = id);
        }
    }

    /// A counter or a coherence mark on any handle is one on its resource.
    fn note_uses(&mut self, module: &Module) {
        for call in intrinsics::calls_to(module, "dx.resource.updatecounter") {
            let [handle, step] = call.arguments()[..] else { continue };
            self.update(handle, |resource| {
                resource.increments_counter |= step.as_int().is_none_or(|step| step > 0);
                resource.decrements_counter |= step.as_int().is_some_and(|step| step < 0);
            });
        }
        for call in intrinsics::calls_to(module, handles::COHERENCE_MARK) {
            match handles::coherence_mark(call) {
                Some((handle, coherence)) => self.update(handle, |resource| {
                    resource.description.coherence = resource.description.coherence.max(coherence);
                }),
                None => module.error(call, BadMark),
            }
        }
    }

    /// Changes each resource that a handle can be, through marks, selects and phis.
    fn update(&mut self, handle: Value, change: impl Fn(&mut Resource)) {
        let (mut work, mut seen) = (vec![handle], FxHashSet::default());
        while let Some(value) = work.pop() {
            let is_choice = matches!(value.opcode(), Some(Opcode::Select | Opcode::Phi));
            match self.by_call.get(&value) {
                Some(&Place::Bound(index)) => change(&mut self.all[index]),
                Some(&Place::Unbound(index)) => change(&mut self.unbound[index]),
                None if !seen.insert(value) => {}
                None if is_choice => work.extend(value.operands()),
                None => work.push(handles::unmarked(value)),
            }
        }
    }

    /// The resource that an [`Origin`]'s call makes a handle of.
    pub fn made_by(&self, call: Value) -> Option<&Resource> {
        self.by_call.get(&call).map(|&place| match place {
            Place::Bound(index) => &self.all[index],
            Place::Unbound(index) => &self.unbound[index],
        })
    }
}
