//! Reads a module after `dxil-op-lower`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{
    dxil::{op::Op, ops, shader::Shader},
    llvm::{Function, Module, Value},
};

fn number(value: Option<Value>) -> Option<u32> {
    value?.as_uint()?.try_into().ok()
}

/// An op, and a call to it.
pub type OpCall = (&'static Op, Value);

/// The op that a call to a `dx.op.*` function is for.
pub fn op_of(call: Value) -> Option<&'static Op> {
    static BY_CODE: LazyLock<FxHashMap<u32, &Op>> =
        LazyLock::new(|| ops::all().map(|op| (op.code, op)).collect());
    let op = *BY_CODE.get(&number(call.operands().next())?)?;
    // The opcode and the callee are operands too.
    (call.operand_count() as usize == op.class.parameters.len() + 2).then_some(op)
}

/// Every call to an op.
pub fn ops_in(module: &Module) -> Vec<OpCall> {
    let functions = module.functions().into_iter().filter(|f| f.name().starts_with("dx.op."));
    functions.flat_map(Function::calls).filter_map(|call| Some((op_of(call)?, call))).collect()
}

/// Whether a call is to a barrier that only threads in groups have.
pub fn needs_group(op: &Op, call: Value) -> bool {
    let is_for_group = |mode: u64| mode as u8 & ops::BARRIER_GROUP_BITS != 0;
    op.code == ops::BARRIER.code && call.operand(1).as_uint().is_some_and(is_for_group)
}

/// The place among the shader's resources of the one that a handle is for.
pub fn resource_of(mut handle: Value, shader: &Shader) -> Option<usize> {
    let word = |call: Value, index| number(call.operands().nth(index));
    if word(handle, 0)? == ops::ANNOTATE_HANDLE.code {
        handle = handle.operands().nth(1)?;
    }
    let resources = &shader.resources;
    if word(handle, 0)? == ops::CREATE_HANDLE.code {
        let key = (word(handle, 1)?, word(handle, 2)?);
        return resources.binary_search_by_key(&key, |r| (r.description.class as u32, r.id)).ok();
    }
    let field = |index| number(handle.operands().nth(1)?.element(index));
    let key = (field(3)?, field(2)?, field(0)?);
    resources
        .binary_search_by_key(&key, |r| {
            (r.description.class as u32, r.binding.space, r.binding.lower)
        })
        .ok()
}
