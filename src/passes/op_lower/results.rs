//! Gives the users of an intrinsic the result of its op.

use super::{Lowering, Problem, Result, mismatch};
use crate::{
    dxil::ops,
    ir::rewrite,
    llvm::{Module, Opcode, Type, Value},
};

/// Where the status is in the result of a load.
const STATUS_FIELD: u32 = 4;

/// The data that a load returns, alone or beside its status bit.
pub fn loaded_type(call: Value) -> Result<Type> {
    let ty = match call.ty().fields()[..] {
        [data, status] if status.is_int() && status.bits() == 1 => data,
        _ => call.ty(),
    };
    if ty.lanes() <= 4 { Ok(ty) } else { Err(mismatch(ty, "at most 4 elements")) }
}

/// Reads a lane that is known only at run time from a copy in an array, as DXIL has no vectors.
fn index_through_memory(module: &Module, vector: Value, lanes: &[Value], extracts: &[Value]) {
    let b = module.before(vector);
    let entry = vector.function().blocks().next().filter(|&entry| entry != vector.block());
    let ty = vector.ty().scalar().array(lanes.len() as u64);
    let array = module.before(entry.map_or(lanes[0], |entry| entry.start())).alloca(ty);
    let element = |index| b.gep(ty, array, &[b.cx.i32(0), index], true);
    for (index, &lane) in (0..).zip(lanes) {
        b.move_before(lane.next().unwrap_or(vector));
        b.store(lane, element(b.cx.i32(index)));
    }
    for &extract in extracts {
        b.move_before(extract);
        let index = b.resize(extract.operand(1), b.cx.int(32), false);
        extract.replace_and_erase(b.load(extract.ty(), element(index)));
    }
}

/// Replaces and erases a scalar or vector with the first fields of an op's result.
fn replace_data(cx: &Lowering, old: Value, fetched: Value) {
    let b = &cx.b;
    b.move_before(old);
    if !old.ty().is_vector() {
        return old.replace_and_erase(b.extract_value(fetched, 0));
    }
    let is_extract = |user: &Value| user.is(Opcode::ExtractElement);
    let needs_all =
        old.users().iter().any(|user| !is_extract(user) || !user.operand(1).is_constant());
    let mut lanes = [None; 4];
    let mut lane =
        |index: usize| *lanes[index].get_or_insert_with(|| b.extract_value(fetched, index as u32));
    let count = if needs_all { old.ty().lanes() as usize } else { 0 };
    let all: Vec<Value> = (0..count).map(&mut lane).collect();
    rewrite::forward_lanes(old, lane);
    if !needs_all {
        return old.erase();
    }
    let dynamic: Vec<Value> = old.users().into_iter().filter(is_extract).collect();
    if !dynamic.is_empty() {
        index_through_memory(cx.module, old, &all, &dynamic);
    }
    rewrite::replace_with_lanes(b, old, &all);
}

/// Replaces and erases a load or sample, given its op's four values and status.
pub fn replace_load(cx: &mut Lowering, call: Value, fetched: Value) -> Result {
    fetched.take_name(call);
    if !call.ty().is_aggregate() {
        replace_data(cx, call, fetched);
        return Ok(());
    }
    rewrite::replace_struct(cx.module, call, |extract, field| {
        if field == 0 {
            replace_data(cx, extract, fetched);
        } else {
            cx.b.move_before(extract);
            let status = cx.b.extract_value(fetched, STATUS_FIELD);
            extract.replace_and_erase(cx.emit(&ops::CHECK_ACCESS, Some(status.ty()), &[status])?);
        }
        Ok(())
    })
}

/// Replaces and erases a `ctpop`. The op's count is an `i32`, so casts to that are not needed.
pub fn replace_count(cx: &Lowering, call: Value, count: Value) {
    for user in call.users() {
        let is_cast = matches!(user.opcode(), Some(Opcode::ZExt | Opcode::SExt | Opcode::Trunc));
        if is_cast && user.ty() == count.ty() {
            user.replace_and_erase(count);
        }
    }
    if call.is_used() {
        call.replace_uses(cx.b.resize(count, call.ty(), false));
    }
    call.erase();
}

/// Replaces and erases a call whose op has the same result, or a struct of its fields or lanes.
pub fn replace(module: &Module, old: Value, new: Value) -> Result {
    if old.ty().is_vector()
        && new.ty().fields() == vec![old.ty().scalar(); old.ty().lanes() as usize]
    {
        let b = module.before(old);
        let lanes: Vec<Value> = (0..old.ty().lanes()).map(|i| b.extract_value(new, i)).collect();
        rewrite::replace_with_lanes(&b, old, &lanes);
        return Ok(());
    }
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
        rewrite::replace_struct(module, old, |extract, _| {
            extract.set_operand(0, new);
            Ok::<_, Problem>(())
        })?;
    }
    Ok(())
}
