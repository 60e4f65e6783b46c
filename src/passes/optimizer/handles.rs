//! LLVM's passes make phis and selects of handles, and its verifier refuses them. Here they become
//! local variables, which `dxil-promote` resolves.

use rustc_hash::FxHashSet;

use crate::llvm::{Module, Opcode, TypeKind, Value};

pub fn demote_merges(module: &Module) {
    for function in module.definitions() {
        let is_merge = |instruction: &Value| {
            instruction.ty().kind() == TypeKind::Target
                && matches!(instruction.opcode(), Some(Opcode::Phi | Opcode::Select))
        };
        let merges: Vec<Value> = function.instructions().filter(is_merge).collect();
        for merge in merges {
            let new_local = || module.at_start(function).alloca(merge.ty());
            let pointer = if merge.is(Opcode::Phi) {
                store_incoming(module, merge, new_local())
            } else {
                let b = module.before(merge);
                let [yes, no] = [new_local(), new_local()];
                b.store(merge.operand(1), yes);
                b.store(merge.operand(2), no);
                b.select(merge.operand(0), yes, no)
            };
            merge.replace_and_erase(module.after(merge).load(merge.ty(), pointer).take_name(merge));
        }
    }
}

fn store_incoming(module: &Module, phi: Value, local: Value) -> Value {
    let mut seen = FxHashSet::default();
    for (handle, from) in phi.incoming().into_iter().filter(|&(_, from)| seen.insert(from)) {
        module.before(from.terminator()).store(handle, local);
    }
    local
}
