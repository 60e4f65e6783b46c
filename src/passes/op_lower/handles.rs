//! Lowers the creation of handles, and clears away what only they needed.

use rustc_hash::FxHashSet;

use super::{Lowering, Problem, Result, exactly, mismatch};
use crate::{
    analysis::{
        handles::{self, Origin, Source},
        resources::Resources,
        shader,
    },
    dxil::{
        ops, properties,
        resource::{Binding, Class, Description},
    },
    emit::metadata,
    ir::op_functions,
    llvm::{Function, Global, Module, Opcode, Type, Value},
    validate,
};

#[derive(Clone, Copy)]
pub struct Handle {
    /// The `%dx.types.Handle`.
    pub value: Value,
    pub resource: validate::ops::Resource,
    /// The text that the binding named the resource with.
    name: Option<Global>,
}

impl Lowering<'_> {
    pub fn handle(&self, source: Value) -> Result<Handle> {
        self.handles.get(&source).copied().ok_or(Problem::UnknownHandle)
    }
}

/// Removes the `nonuniformindex` calls, and returns the instructions that depended on one.
pub fn take_non_uniform_marks(
    module: &Module,
    declared: &[(Function, String)],
) -> FxHashSet<Value> {
    let functions = declared.iter().filter(|(_, name)| name == handles::NON_UNIFORM_MARK);
    let marks: Vec<Value> = functions.flat_map(|(function, _)| function.calls()).collect();
    let (mut work, mut reached) = (marks.clone(), FxHashSet::default());
    while let Some(value) = work.pop() {
        work.extend(value.users().into_iter().filter(|&user| reached.insert(user)));
    }
    for mark in marks {
        match mark.arguments()[..] {
            [index] if index.ty() == mark.ty() => mark.replace_and_erase(index),
            _ => module.error(mark, mismatch("other types", "one index, which is returned")),
        }
    }
    reached
}

/// Removes the coherence marks, once the resources have been read.
pub fn remove_coherence_marks(declared: &[(Function, String)]) {
    let functions = declared.iter().filter(|(_, name)| name == handles::COHERENCE_MARK);
    for mark in functions.flat_map(|(function, _)| function.calls()) {
        mark.replace_and_erase(handles::unmarked(mark));
    }
}

/// Keeps what `CreateHandle` does not say, so that the lowered module can still be compiled.
pub fn list_resources(module: &Module, resources: &Resources, minor: u32) {
    let is_needed = resources.all.iter().any(|resource| goes_by_id(resource.binding, minor));
    if is_needed && module.named_metadata("dx.resources").is_empty() {
        let no_symbols = std::iter::repeat(module.context().pointer(0).undef());
        let table =
            metadata::resources::table(module.context(), &shader::records(resources), no_symbols);
        module.add_named_metadata("dx.resources", table);
    }
}

/// Only its id tells apart a resource that has no register yet.
fn goes_by_id(binding: Binding, minor: u32) -> bool {
    minor < ops::HANDLE_FROM_BINDING.since || binding.is_left_to_linker()
}

/// A handle of a resource in a range of registers. `id` is its place in its class.
fn bound(
    cx: &mut Lowering,
    origin: Origin,
    class: Class,
    id: u32,
    binding: Binding,
) -> Result<Value> {
    let context = cx.b.cx;
    let (slot, lower) = (origin.slot().ok_or(Problem::UnknownHandle)?, context.i32(binding.lower));
    let register = if binding.lower == 0 { slot } else { cx.b.add(slot, lower) };
    let is_flagged = origin.name_operand().and_then(Value::as_uint).is_some_and(|flag| flag != 0);
    let varies = is_flagged || cx.non_uniform.contains(&origin.call);
    let (varies, class) = (context.bool(varies && binding.size != 1), context.i8(class as u8));

    if goes_by_id(binding, cx.model.minor) {
        return cx.emit(&ops::CREATE_HANDLE, None, &[class, context.i32(id), register, varies]);
    }
    let range = [lower, context.i32(binding.upper()), context.i32(binding.space), class];
    let range = cx.handle_structs()[0].const_aggregate(&range);
    cx.emit(&ops::HANDLE_FROM_BINDING, None, &[range, register, varies])
}

fn from_heap(cx: &mut Lowering, call: Value, class: Class) -> Result<Value> {
    let [slot] = exactly(&call.arguments())?;
    let flags = [class == Class::Sampler, cx.non_uniform.contains(&call)];
    let [is_sampler, varies] = flags.map(|flag| cx.b.cx.bool(flag));
    cx.emit(&ops::HANDLE_FROM_HEAP, None, &[slot, is_sampler, varies])
}

impl Lowering<'_> {
    /// The types of a binding and of a resource's properties.
    fn handle_structs(&mut self) -> [Type; 2] {
        let word = self.b.cx.int(32);
        let make =
            || [ops::BINDING, ops::PROPERTIES].map(|slot| op_functions::slot_type(slot, word));
        *self.handle_structs.get_or_insert_with(make)
    }
}

pub fn create(cx: &mut Lowering, call: Value, source: Source) -> Result {
    let Some(resource) = cx.resources.made_by(call) else {
        return if source == Source::Passed {
            cast_back(cx, call)
        } else {
            Err(Problem::UnknownHandle)
        };
    };
    let (id, binding, description) = (resource.id, resource.binding, resource.description);
    let stored = match cx.options.keeps_wide_lanes {
        true => description,
        false => Description { contents: description.contents.stored(), ..description },
    };
    let words = properties::encode(stored, resource.has_counter()).map(|word| cx.b.cx.i32(word));
    let mut value = match source {
        Source::Heap => from_heap(cx, call, description.class)?.take_name(call),
        Source::Passed => exactly(&call.arguments()).map(|[passed]| passed)?,
        _ => bound(cx, Origin { call, source }, description.class, id, binding)?.take_name(call),
    };
    if cx.model.minor >= ops::ANNOTATE_HANDLE.since || source == Source::Passed {
        let (name, properties) = (value.name(), cx.handle_structs()[1].const_aggregate(&words));
        value = cx.emit(&ops::ANNOTATE_HANDLE, None, &[value, properties])?;
        if !name.is_empty() {
            value.named(&(name + "_annot"));
        }
    }
    let resource = validate::ops::Resource { handle: call, description };
    let name = Origin { call, source }.name_operand().and_then(Value::as_global);
    cx.handles.insert(call, Handle { value, resource, name });
    Ok(())
}

/// Lowers a cast from a typed handle to the one that ops take.
fn cast_back(cx: &Lowering, call: Value) -> Result {
    let [typed] = exactly(&call.arguments())?;
    let lowered = cx.handle(typed)?.value;
    if call.ty() != lowered.ty() {
        return Err(mismatch(call.ty(), lowered.ty()));
    }
    call.replace_and_erase(lowered);
    Ok(())
}

/// Erases a lowered binding call once its uses are lowered too. Leaves other values alone.
pub fn retire(cx: &mut Lowering, call: Value) {
    let Some(Handle { name, .. }) = cx.handles.swap_remove(&call) else { return };
    for user in call.users() {
        if user.is(Opcode::Store) {
            // Had anything read the handle back, lowering that use would have failed.
            let mut target = user.operand(1);
            while target.is_constant() && target.operator() == Some(Opcode::GetElementPtr) {
                target = target.operand(0);
            }
            cx.globals.extend(target.as_global());
            user.erase();
        } else if !cx.module.has_errors() {
            cx.module.error(user, Problem::HandleEscapes);
        }
    }
    cx.globals.extend(name);
    call.erase();
}

pub fn erase_unused(globals: impl IntoIterator<Item = Global>) {
    for global in globals {
        global.remove_dead_constant_users();
        if !global.is_used() {
            global.erase();
        }
    }
}
