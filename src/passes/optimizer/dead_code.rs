//! Drops the code that has no effect, with two kinds that LLVM would keep: loops that may never end,
//! and stores to variables that nothing reads. Their resources are then unused, as in DXC.

use super::{Marker, add_flag, group_shared};
use crate::{
    analysis::handles,
    ir::{blocks, stock, variables::GROUP_SHARED},
    llvm::{
        AttributeSite, Function, Global, Linkage, MemoryEffects, Module, Opcode, TypeKind, Value,
    },
};

/// The attribute that lets LLVM assume that a loop with no effect ends.
const LOOPS_END: &str = "mustprogress";

/// Precedes each read of group-shared memory, so that a loop which waits for another thread stays.
const MARKER: Marker = Marker {
    symbol: "dxil.optimizer.may.wait",
    effects: MemoryEffects::CHANGES_HIDDEN,
    is_convergent: false,
};

pub fn remove(module: &Module) {
    stock::run(module, "function(adce)");
    if drop_unread_stores(module) {
        stock::run(module, "function(adce)");
    }
    let mut with_loops = module.definitions();
    with_loops.retain(|&function| blocks::has_loops(function));
    if with_loops.is_empty() {
        return;
    }
    for function in with_loops.into_iter().filter(|&it| may_assume_that_loops_end(it)) {
        add_flag(function, LOOPS_END);
        let reads: Vec<Value> = function.instructions().filter(reads_shared_memory).collect();
        reads.into_iter().for_each(|read| MARKER.insert_before(module, read));
    }
    stock::run(module, "function(loop(loop-deletion),adce)");
    MARKER.erase_all(module);
    let attribute = module.context().attribute(LOOPS_END, 0);
    for function in module.definitions() {
        function.remove_attribute(AttributeSite::Function, attribute);
    }
}

fn reads_shared_memory(instruction: &Value) -> bool {
    instruction.is(Opcode::Load)
        && instruction.operand(0).ty().kind() == TypeKind::Pointer(GROUP_SHARED)
}

/// A loop with no way out is for the backend to report, and one on a coherent resource may wait.
fn may_assume_that_loops_end(function: Function) -> bool {
    blocks::endless(function).is_empty()
        && function.instructions().all(|instruction| handles::coherence_mark(instruction).is_none())
}

/// The stores to a variable, unless it has another use.
fn stores_if_unread(variable: Value) -> Option<Vec<Value>> {
    let (mut pointers, mut stores) = (vec![variable], Vec::new());
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users() {
            match user.operator()? {
                Opcode::GetElementPtr => pointers.push(user),
                Opcode::Store if user.operand(0) != pointer => stores.push(user),
                _ => return None,
            }
        }
    }
    Some(stores)
}

/// Returns whether there was any.
fn drop_unread_stores(module: &Module) -> bool {
    // DXC keeps a group-shared array, and the registers that resources get must be the same.
    let is_single = |it: &Global| !matches!(it.value_type().kind(), TypeKind::Array(..));
    let shared = group_shared::exposed(module).into_iter().filter(is_single);
    let statics = module.globals().into_iter().filter(|it| it.linkage() == Linkage::Internal);
    let variables = shared.chain(statics);
    let stores: Vec<Value> = variables.filter_map(|it| stores_if_unread(*it)).flatten().collect();
    stores.iter().copied().for_each(Value::erase);
    !stores.is_empty()
}
