//! Makes constant data of a local array that is only ever filled with the same constants.
//!
//! An element that is read before it is filled has no defined value, so the order does not matter.

use crate::{
    ir::address::Address,
    llvm::{Linkage, Module, Opcode, TypeKind, Value},
};

/// The constant of each element, and the stores that put them there.
fn contents(module: &Module, local: Value) -> Option<(Vec<Value>, Vec<Value>)> {
    let TypeKind::Array(element, length) = local.allocated_type().kind() else { return None };
    let (mut found, mut stores, mut pointers) = (Vec::new(), Vec::new(), vec![local]);
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users() {
            match user.opcode()? {
                Opcode::GetElementPtr => pointers.push(user),
                Opcode::Load => {}
                Opcode::Store => {
                    let (value, address) = (user.operand(0), Address::of(module, pointer));
                    let is_number = value.as_int().is_some() || value.as_float().is_some();
                    let (offset, size) =
                        (u64::try_from(address.constant).ok()?, module.size_of(element));
                    if !is_number
                        || value.ty() != element
                        || !address.terms.is_empty()
                        || offset % size != 0
                    {
                        return None;
                    }
                    found.push(((offset / size) as usize, value));
                    stores.push(user);
                }
                _ => return None,
            }
        }
    }
    // A few stores into a long array are smaller as they are.
    let mut values = (2 * found.len() as u64 > length).then(|| vec![None; length as usize])?;
    for (index, value) in found {
        if *values.get_mut(index)?.get_or_insert(value) != value {
            return None;
        }
    }
    Some((values.into_iter().map(|value| value.unwrap_or(element.zero())).collect(), stores))
}

pub fn hoist(module: &Module) {
    for function in module.definitions() {
        let is_one_local = |it: &Value| it.is(Opcode::Alloca) && it.operand(0).as_uint() == Some(1);
        for local in function.instructions().filter(is_one_local).collect::<Vec<_>>() {
            let Some((values, stores)) = contents(module, local) else { continue };
            let table = module.add_global("table", local.allocated_type(), 0);
            table.set_initializer(local.allocated_type().const_aggregate(&values));
            table.set_linkage(Linkage::Internal);
            table.set_read_only(true);
            stores.into_iter().for_each(Value::erase);
            local.replace_and_erase(table.with_alignment(local.alignment()));
        }
    }
}
