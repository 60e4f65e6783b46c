//! Reads calls to ops.

use crate::{
    dxil::{
        barrier::{Barrier, Memory, Mode, Semantics},
        op::{Effects, Op},
        ops, properties,
        resource::{Binding, Description},
        shader::Shader,
        slot::Slot,
    },
    llvm::{AddressSet, Function, Module, Opcode, Value},
};

/// How the name of every op's function starts.
pub const PREFIX: &str = "dx.op.";

/// An op, and a call to it.
pub type OpCall = (&'static Op, Value);

fn number(value: Option<Value>) -> Option<u32> {
    value?.as_uint()?.try_into().ok()
}

pub fn is_op_function(function: Function) -> bool {
    function.name().starts_with(PREFIX)
}

/// The op that a call to a `dx.op.*` function is for.
pub fn op_of(call: Value) -> Option<&'static Op> {
    let op = ops::by_code(number(call.is(Opcode::Call).then(|| call.operand(0)))?)?;
    // The opcode and the callee are operands too.
    (call.operand_count() as usize == op.class.operands().count() + 2).then_some(op)
}

/// The functions that ops are called through.
pub fn op_functions(module: &Module) -> AddressSet<Function> {
    module.declarations().into_iter().filter(|&function| is_op_function(function)).collect()
}

/// The op that an instruction calls, given the module's [`op_functions`].
pub fn op_call(instruction: Value, op_functions: &AddressSet<Function>) -> Option<OpCall> {
    instruction.callee().filter(|callee| op_functions.contains(callee))?;
    Some((op_of(instruction)?, instruction))
}

/// Every call to an op, in the order of the code.
pub fn ops_in(module: &Module) -> Vec<OpCall> {
    let op_functions = op_functions(module);
    let instructions = module.definitions().into_iter().flat_map(Function::instructions);
    instructions.filter_map(|instruction| op_call(instruction, &op_functions)).collect()
}

/// The operands of a call after its opcode.
pub fn operands(call: Value) -> Vec<Value> {
    call.arguments().split_off(1)
}

/// The operands in one slot. There are none if the op has no such slot.
pub fn in_slot<'a>(op: &Op, operands: &'a [Value], slot: Slot) -> &'a [Value] {
    op.class.position(slot).map_or(&[], |start| &operands[start..start + slot.width()])
}

/// The constants of a barrier, given its operands. `None` for any other op.
pub fn barrier(op: &Op, operands: &[Value]) -> Option<Barrier> {
    let constant = |slot| in_slot(op, operands, slot).first()?.as_uint();
    (op.class.effects == Effects::Synchronizes).then(|| Barrier {
        mode: constant(ops::BARRIER_MODE).map(Mode::from_bits_retain),
        memory: constant(ops::BARRIER_MEMORY).map(Memory::from_bits_retain),
        semantics: constant(ops::BARRIER_SEMANTICS).map(Semantics::from_bits_retain),
    })
}

/// The same, given a call to the op.
pub fn called_barrier(op: &Op, call: Value) -> Option<Barrier> {
    (op.class.effects == Effects::Synchronizes).then(|| barrier(op, &operands(call)))?
}

/// Whether a call is to a barrier that only threads in groups have.
pub fn needs_group(op: &Op, call: Value) -> bool {
    called_barrier(op, call).is_some_and(Barrier::needs_group)
}

/// What an `AnnotateHandle` says: the resource, and whether it has a counter.
pub fn annotation(handle: Value) -> Option<(Description, bool)> {
    op_of(handle).filter(|&op| op == &ops::ANNOTATE_HANDLE)?;
    let word = |index| number(handle.operand(2).element(index));
    properties::decode([word(0)?, word(1)?])
}

/// The number of the class, and the registers, that a `CreateHandleFromBinding` names.
pub fn range(handle: Value) -> Option<(u32, Binding)> {
    op_of(handle).filter(|&op| op == &ops::HANDLE_FROM_BINDING)?;
    let [lower, upper, space, class] = [0, 1, 2, 3].map(|i| number(handle.operand(1).element(i)));
    let size = match upper? {
        u32::MAX => Binding::UNBOUNDED,
        upper => upper.checked_sub(lower?)? + 1,
    };
    Some((class?, Binding { space: space?, lower: lower?, size }))
}

/// The place among the shader's resources of the one that a handle is bound to.
pub fn resource_of(mut handle: Value, shader: &Shader) -> Option<usize> {
    if op_of(handle)? == &ops::ANNOTATE_HANDLE {
        handle = handle.operand(1);
    }
    let (op, resources) = (op_of(handle)?, &shader.resources);
    if op == &ops::CREATE_HANDLE {
        let [class, id] = [1, 2].map(|position| number(Some(handle.operand(position))));
        let key = (class?, id?);
        let key_of =
            |&index: &usize| (resources[index].description.class as u32, resources[index].id);
        return Some(shader.by_id[shader.by_id.binary_search_by_key(&key, key_of).ok()?]);
    }
    let (class, binding) = range(handle)?;
    resources
        .binary_search_by_key(&(class, binding.space, binding.lower), |r| {
            (r.description.class as u32, r.binding.space, r.binding.lower)
        })
        .ok()
}
