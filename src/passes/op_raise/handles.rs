//! Makes a typed handle for each `%dx.types.Handle` that an op takes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Problem, Raising, Result, table};
use crate::{
    analysis::{
        handle_type, handles,
        op_calls::{self, OpCall},
    },
    dxil::{
        ops,
        resource::{Binding, Description},
    },
    ir::{functions, variables},
    llvm::{Builder, Opcode, Type, Value},
    validate::ops::Resource,
};

#[derive(Default)]
pub struct Handles {
    /// By the value that first has the handle, and the type that an annotation gives it.
    typed: FxHashMap<(Value, Type), Value>,
    /// The string for each entry of the table that has been named.
    names: FxHashMap<usize, Value>,
    /// The entries of the table that have a handle.
    used: FxHashSet<usize>,
}

/// A handle without its annotations. The bound ends a cycle, which unreachable code may hold.
fn unannotated(handle: Value) -> Value {
    const MOST_ANNOTATIONS: usize = 64;
    let inner = |&outer: &Value| is_call_to(outer, &ops::ANNOTATE_HANDLE).then(|| outer.operand(1));
    std::iter::successors(Some(handle), inner).take(MOST_ANNOTATIONS).last().unwrap_or(handle)
}

fn is_call_to(value: Value, op: &crate::dxil::op::Op) -> bool {
    value.callee().is_some_and(op_calls::is_op_function) && op_calls::op_of(value) == Some(op)
}

/// The place in an array, given the register.
fn slot_of_register(b: &Builder, register: Value, lower: u32) -> Value {
    let is_sum = register.is(Opcode::Add) && register.operand(1).as_uint() == Some(lower.into());
    match lower {
        0 => register,
        _ if is_sum => register.operand(0),
        _ => b.sub(register, b.cx.i32(lower)),
    }
}

/// The place in an array of any rank that some GEPs lead to, and whether it varies between lanes.
fn slot_of_steps(b: &Builder, steps: &[Value]) -> (Value, bool) {
    let (mut terms, word) = (Vec::new(), b.cx.int(32));
    for &step in steps {
        let types = std::iter::successors(Some(step.gep_source_type()), |ty| ty.member(0));
        for (index, ty) in step.operands().skip(1).zip(types).filter(|(index, _)| !index.is_zero())
        {
            let index = b.resize(index, word, false);
            terms.push(match variables::innermost(ty).1 {
                1 => index,
                count => b.mul(index, word.const_int(count as i64)),
            });
        }
    }
    let mark = b.cx.metadata_kind("dx.nonuniform");
    let varies = steps.iter().any(|step| !step.is_constant() && step.attachment(mark).is_some());
    (terms.into_iter().reduce(|sum, term| b.add(sum, term)).unwrap_or(word.zero()), varies)
}

impl Raising<'_> {
    fn marked(&mut self, b: &Builder, slot: Value, varies: bool) -> Value {
        match varies && !slot.is_constant() {
            true => self.declarations.call_pure(b, handles::NON_UNIFORM_MARK, slot.ty(), &[slot]),
            false => slot,
        }
    }

    /// The string that names an entry of the table. It is null if there is no name.
    fn name(&mut self, entry: Option<usize>) -> Value {
        let (module, entries) = (self.module, &self.table.entries);
        let Some(index) = entry.filter(|&index| !entries[index].name.is_empty()) else {
            return module.context().pointer(0).zero();
        };
        *self
            .handles
            .names
            .entry(index)
            .or_insert_with(|| variables::string(module, &entries[index].name))
    }

    /// The binding that an op makes a handle of, the place in it, and whether that varies.
    fn place(
        &self,
        b: &Builder,
        maker: Value,
        entry: Option<usize>,
    ) -> Result<(Binding, Value, bool)> {
        let listed = entry.map(|index| self.table.entries[index].binding);
        if is_call_to(maker, &ops::HANDLE_FOR_LIBRARY) {
            let (binding, (steps, _)) =
                listed.zip(table::path_to_symbol(maker)).ok_or(Problem::UnlistedResource)?;
            let (slot, varies) = slot_of_steps(b, &steps);
            return Ok((binding, slot, varies));
        }
        let binding =
            listed.or_else(|| Some(op_calls::range(maker)?.1)).ok_or(Problem::UnlistedResource)?;
        let [.., register, varies] = maker.arguments()[..] else {
            return Err(Problem::UnlistedResource);
        };
        Ok((binding, slot_of_register(b, register, binding.lower), !varies.is_zero()))
    }

    /// Calls the intrinsic that makes a handle from the same source.
    fn remake(&mut self, b: &Builder, source: Value, ty: Type) -> Result<Value> {
        let entry = self.table.find(source);
        if is_call_to(source, &ops::HANDLE_FROM_HEAP) {
            let slot = self.marked(b, source.operand(1), !source.operand(3).is_zero());
            return Ok(self.declarations.call_pure(b, handles::FROM_HEAP, ty, &[slot]));
        }
        let binds = [&ops::CREATE_HANDLE, &ops::HANDLE_FROM_BINDING]
            .iter()
            .any(|op| is_call_to(source, op));
        if entry.is_none() && !binds {
            let is_passed_in_struct = is_call_to(source, &ops::HANDLE_FOR_LIBRARY);
            let passed = if is_passed_in_struct { source.operand(1) } else { source };
            return Ok(self.declarations.call_pure(b, handles::CAST, ty, &[passed]));
        }
        let (binding, slot, varies) = self.place(b, source, entry)?;
        let slot = self.marked(b, slot, varies);
        Ok(self.bind(b, ty, binding, slot, entry))
    }

    fn bind(
        &mut self,
        b: &Builder,
        ty: Type,
        binding: Binding,
        slot: Value,
        entry: Option<usize>,
    ) -> Value {
        self.handles.used.extend(entry);
        let [space, lower, size] =
            [binding.space, binding.lower, binding.size].map(|it| b.cx.i32(it));
        let arguments = [space, lower, size, slot, self.name(entry)];
        self.declarations.call_pure(b, handles::FROM_BINDING, ty, &arguments)
    }

    fn with_coherence(&mut self, b: &Builder, handle: Value, description: Description) -> Value {
        match handles::COHERENCE_KINDS.iter().position(|&kind| kind == description.coherence) {
            Some(kind) => self.declarations.call_pure(
                b,
                handles::COHERENCE_MARK,
                handle.ty(),
                &[handle, b.cx.i32(kind as u32)],
            ),
            None => handle,
        }
    }

    fn description(&self, handle: Value) -> Result<Description> {
        let listed = || self.table.find(handle).map(|index| self.table.entries[index].description);
        let annotated = op_calls::annotation(handle).map(|(description, _)| description);
        annotated.or_else(listed).ok_or(Problem::UnknownResource)
    }

    /// The typed handle for a `%dx.types.Handle` that an instruction uses.
    pub fn typed(&mut self, handle: Value, user: Value) -> Result<Resource> {
        let (description, source) = (self.description(handle)?, unannotated(handle));
        let ty = handle_type::encode(self.module.context(), description)
            .ok_or(Problem::UnknownResource)?;
        if let Some(&handle) = self.handles.typed.get(&(source, ty)) {
            return Ok(Resource { handle, description });
        }
        let b = self.module.after_definition(source, user.function());
        let made = self.remake(&b, source, ty)?;
        let typed = self.with_coherence(&b, made, description);
        // A constant may be used in several functions.
        if !source.is_constant() {
            made.take_name(source);
            self.handles.typed.insert((source, ty), typed);
        }
        Ok(Resource { handle: typed, description })
    }
}

/// Binds the listed resources that no op uses, so that they keep their places.
pub fn bind_unused(cx: &mut Raising) {
    let Some(&function) = functions::roots(cx.module).iter().chain(&cx.module.definitions()).next()
    else {
        return;
    };
    let b = cx.module.at_start(function);
    for index in (0..cx.table.entries.len())
        .filter(|index| !cx.handles.used.contains(index))
        .collect::<Vec<_>>()
    {
        let table::Entry { binding, description, .. } = cx.table.entries[index];
        if let Some(ty) = handle_type::encode(b.cx, description) {
            let handle = cx.bind(&b, ty, binding, b.cx.i32(0), Some(index));
            cx.with_coherence(&b, handle, description);
        }
    }
}

/// Erases the ops that made handles. What is no op, such as a call to an import, gets a cast.
pub fn retire(cx: &mut Raising, makers: &[OpCall]) {
    let mut casts = Vec::new();
    for &(_, maker) in makers {
        let is_op = |user: &Value| user.callee().is_some_and(op_calls::is_op_function);
        let Some(user) = maker.users().into_iter().find(|user| !is_op(user)) else { continue };
        match cx.typed(maker, user) {
            Ok(Resource { handle, .. }) => {
                let b = if unannotated(maker) == maker {
                    cx.module.after(handle)
                } else {
                    cx.module.before(maker)
                };
                casts.push((
                    maker,
                    cx.declarations.call_pure(&b, handles::CAST, maker.ty(), &[handle]),
                ));
            }
            Err(problem) => cx.module.error(maker, problem),
        }
    }
    casts.into_iter().for_each(|(maker, cast)| maker.replace_uses(cast));
    let mut operands = Vec::new();
    for &(_, maker) in makers {
        operands.extend(maker.arguments().into_iter().filter(|it| it.opcode().is_some()));
        maker.erase();
    }
    operands.into_iter().filter(|operand| !operand.is_erased()).for_each(Value::erase_if_dead);
}
