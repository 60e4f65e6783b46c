//! The group-shared memory that each function uses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::records;
use crate::{
    ir::variables::GROUP_SHARED,
    llvm::{Function, Module, Value},
};

/// The bytes, by DXIL's layout. Needs: calls are inlined.
pub fn bytes_by_function(module: &Module) -> FxHashMap<Function, u32> {
    let mut bytes = FxHashMap::<Function, u32>::default();
    for global in module.globals().into_iter().filter(|it| it.address_space() == GROUP_SHARED) {
        let size = records::size_of(module, global.value_type());
        for function in functions_using(*global) {
            let total = bytes.entry(function).or_default();
            *total = total.saturating_add(size);
        }
    }
    bytes
}

fn functions_using(global: Value) -> FxHashSet<Function> {
    let (mut work, mut functions) = (global.users(), FxHashSet::default());
    while let Some(user) = work.pop() {
        match user.opcode() {
            Some(_) => _ = functions.insert(user.function()),
            None if user.as_global().is_none() => work.extend(user.users()),
            None => {}
        }
    }
    functions
}
