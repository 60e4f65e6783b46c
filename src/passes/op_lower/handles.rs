//! Lowers the creation of handles, and clears away what only they needed.

use rustc_hash::FxHashSet;

use super::{Lowering, Problem, Result};
use crate::{
    analysis::resources,
    dxil::{
        ops,
        resource::{Class, Description},
    },
    llvm::{Function, Global, Module, Opcode, Value},
};

pub const BIND: &str = "dx.resource.handlefrombinding";
pub const NON_UNIFORM: &str = "dx.resource.nonuniformindex";

#[derive(Clone, Copy)]
pub struct Handle {
    /// The `%dx.types.Handle`.
    pub value: Value,
    pub description: Description,
    source: Value,
}

impl Handle {
    pub fn expect(self, holds: bool, expected: &'static str) -> Result<Handle> {
        let wrong = || Problem::WrongResource {
            resource: resources::describe(self.source, self.description.class),
            expected,
        };
        holds.then_some(self).ok_or_else(wrong)
    }

    pub fn writable(self) -> Result<Handle> {
        self.expect(self.description.class == Class::Uav, "writable: it is read-only")
    }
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
    let functions = declared.iter().filter(|(_, name)| name == NON_UNIFORM);
    let marks: Vec<Value> = functions.flat_map(|(function, _)| function.calls()).collect();
    let (mut work, mut reached) = (marks.clone(), FxHashSet::default());
    while let Some(value) = work.pop() {
        work.extend(value.users().into_iter().filter(|&user| reached.insert(user)));
    }
    for mark in marks {
        match mark.arguments()[..] {
            [index] if index.ty() == mark.ty() => mark.replace_and_erase(index),
            _ => module.error(mark, super::mismatch("other types", "one index, which is returned")),
        }
    }
    reached
}

pub fn create(cx: &mut Lowering, call: Value) -> Result {
    let resource = cx.resources.bound_by(call).ok_or(Problem::UnknownHandle)?;
    let (context, binding, description) = (cx.b.cx, resource.binding, resource.description);
    let (id, properties) = (resource.id, description.properties(resource.has_counter()));
    let (mut index, lower) = (call.operand(3), context.i32(binding.lower));
    if binding.lower != 0 {
        index = cx.b.add(index, lower);
    }
    // The older spelling has a flag where the name is now.
    let flagged = call.operand(4).as_uint().is_some_and(|flag| flag != 0);
    let varies = context.bool(binding.size != 1 && (flagged || cx.non_uniform.contains(&call)));
    let class = context.i8(description.class as u8);

    let value = if cx.emitter.model.minor < ops::HANDLE_FROM_BINDING.since.0 {
        cx.emit(&ops::CREATE_HANDLE, None, &[class, context.i32(id), index, varies])?
            .take_name(call)
    } else {
        let [range_type, properties_type] = cx.emitter.handle_structs(context);
        let range = [lower, context.i32(binding.upper()), context.i32(binding.space), class];
        let arguments = [range_type.const_aggregate(&range), index, varies];
        let bound = cx.emit(&ops::HANDLE_FROM_BINDING, None, &arguments)?;
        let words = properties.map(|word| context.i32(word));
        let annotated = cx.emit(
            &ops::ANNOTATE_HANDLE,
            None,
            &[bound, properties_type.const_aggregate(&words)],
        )?;
        let name = bound.take_name(call).name();
        if name.is_empty() { annotated } else { annotated.named(&(name + "_annot")) }
    };
    cx.handles.insert(call, Handle { value, description, source: call });
    Ok(())
}

/// Erases a lowered binding call once its uses are lowered too. Leaves other values alone.
pub fn retire(cx: &mut Lowering, call: Value) {
    if cx.handles.swap_remove(&call).is_none() {
        return;
    }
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
    cx.globals.extend(call.operand(4).as_global());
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
