//! Replacing a vector or struct result, so that users of one part get that part directly.

use crate::llvm::{Builder, Module, Opcode, Value};

/// The lane that an `extractelement` or `insertelement` names, if it is constant and in range.
pub fn constant_lane(instruction: Value) -> Option<usize> {
    let lane = instruction.operands().next_back()?.as_uint()?;
    (lane < instruction.operand(0).ty().lanes().into()).then_some(lane as usize)
}

/// The lanes of a value. `extract` is asked for those that no `insertelement` just put there.
pub fn lanes_of(value: Value, mut extract: impl FnMut(Value, u32) -> Value) -> Vec<Value> {
    if !value.ty().is_vector() {
        return vec![value];
    }
    let (mut rest, mut lanes) = (value, vec![None; value.ty().lanes() as usize]);
    for _ in 0..lanes.len() {
        let Some(lane) = rest.is(Opcode::InsertElement).then(|| constant_lane(rest)).flatten()
        else {
            break;
        };
        lanes[lane].get_or_insert(rest.operand(1));
        rest = rest.operand(0);
    }
    (0..).zip(lanes).map(|(index, lane)| lane.unwrap_or_else(|| extract(rest, index))).collect()
}

/// Some neighbouring lanes of a vector, as a vector.
pub fn slice(b: &Builder, vector: Value, lanes: std::ops::Range<u32>) -> Value {
    if lanes == (0..vector.ty().lanes()) {
        return vector;
    }
    b.shuffle(vector, vector.ty().poison(), &lanes.collect::<Vec<_>>())
}

/// Erases the `insertelement` or `insertvalue` chain that ends in a value, as far as it is unused.
pub fn erase_unused_inserts(mut value: Value) {
    while matches!(value.opcode(), Some(Opcode::InsertElement | Opcode::InsertValue))
        && !value.is_used()
        && !value.is_erased()
    {
        let earlier = value.operand(0);
        value.erase();
        value = earlier;
    }
}

/// Gives each `extractelement` of a constant lane that lane. Other users stay.
pub fn forward_lanes(vector: Value, mut lane: impl FnMut(usize) -> Value) {
    for user in vector.users() {
        if let Some(index) = user.is(Opcode::ExtractElement).then(|| constant_lane(user)).flatten()
        {
            user.replace_and_erase(lane(index));
        }
    }
}

/// Replaces and erases a scalar or vector instruction, given its lanes.
pub fn replace_with_lanes(b: &Builder, old: Value, lanes: &[Value]) {
    forward_lanes(old, |index| lanes[index]);
    if old.is_used() {
        old.replace_uses(b.wide().gather(old.ty(), lanes).take_name(old));
    }
    old.erase();
}

/// Replaces and erases an instruction that returns a struct of scalars or vectors.
/// `member` must replace and erase the `extractvalue` that it is given, with its index.
pub fn replace_struct<E>(
    module: &Module,
    old: Value,
    mut member: impl FnMut(Value, u32) -> Result<(), E>,
) -> Result<(), E> {
    let mut users = old.users();
    if users.iter().any(|user| !user.is(Opcode::ExtractValue)) {
        let b = module.after(old);
        let count = old.ty().fields().len() as u32;
        let members: Vec<Value> = (0..count).map(|index| b.extract_value(old, index)).collect();
        old.replace_uses(b.aggregate(old.ty(), &members));
        members.iter().for_each(|member| member.set_operand(0, old));
        users = members;
    }
    for user in users {
        member(user, user.indices()[0])?;
    }
    old.erase();
    Ok(())
}
