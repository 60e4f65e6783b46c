//! `dxil-finish`: clears what op lowering leaves behind.
//!
//! Needs: lowered IR.
//! Guarantees: no vector or struct is built only to be taken apart, and every global is used
//! or has debug information.

mod members;
mod operands;

use indexmap::IndexSet;

use super::values::erase_unused;
use crate::{
    analysis::{
        op_calls::{self, OpCall},
        target,
    },
    dxil::{
        ops,
        shader_model::{ShaderModel, Stage},
    },
    ir::{functions, variables::GROUP_SHARED},
    llvm::{Linkage, Module, Opcode, Value},
};

pub fn run(module: &Module) {
    if let Some(model) = target::shader_model(module) {
        let mut calls = clean_code(module);
        drop_unread_statuses(&mut calls);
        operands::repair(module, &calls, refuses_precise_halves(module, model));
        settle_globals(module);
    }
}

/// Returns the calls to ops, which the same walk finds.
fn clean_code(module: &Module) -> Vec<OpCall> {
    let (op_functions, mut calls) = (op_calls::op_functions(module), Vec::new());
    for function in module.definitions() {
        let mut parts = Vec::new();
        for instruction in function.instructions() {
            match op_calls::op_call(instruction, &op_functions) {
                Some(call) => calls.push(call),
                None if members::is_part(instruction) => parts.push(instruction),
                None => {}
            }
        }
        members::forward(&parts);
    }
    calls
}

/// Where an access chooses among resources, their statuses are merged though nothing may ask for
/// them. A shader that reads a status needs a device with tiled resources.
fn drop_unread_statuses(calls: &mut Vec<OpCall>) {
    let is_merged = |call: &Value| call.users().iter().any(|user| user.is(Opcode::Phi));
    let mut chain = IndexSet::<Value>::default();
    let checks = calls.iter().filter(|(op, _)| *op == &ops::CHECK_ACCESS);
    for call in checks.map(|&(_, call)| call).filter(is_merged) {
        chain.extend(
            [call.operand(1), call]
                .into_iter()
                .filter(|&it| it == call || it.is(Opcode::ExtractValue)),
        );
    }
    let mut next = 0;
    while let Some(&value) = chain.get_index(next) {
        chain.extend(value.users().into_iter().filter(|user| user.is(Opcode::Phi)));
        next += 1;
    }
    erase_unused(&Vec::from_iter(chain));
    calls.retain(|&(op, call)| op != &ops::CHECK_ACCESS || !call.is_erased());
}

/// The validator does so where 16-bit types have minimum precision. It sees only whole shaders.
fn refuses_precise_halves(module: &Module, model: ShaderModel) -> bool {
    let has_entry = || module.definitions().into_iter().any(|it| functions::stage(it).is_some());
    !target::has_native_16_bits(module) && (model.stage == Stage::Library || has_entry())
}

fn settle_globals(module: &Module) {
    for global in module.globals().into_iter().filter(|g| !g.name().starts_with("llvm.")) {
        global.remove_dead_constant_users();
        let is_shared = global.address_space() == GROUP_SHARED;
        if !global.is_used() {
            // Metadata refers to the declarations that stand for resources.
            // A listing still shows the initial value of a variable that a debugger knows.
            let is_described = !is_shared && !global.descriptions().is_empty();
            if (!global.is_declaration() || is_shared) && !is_described {
                global.erase();
            }
        } else if is_shared {
            global.set_read_only(false);
        } else if !global.is_declaration() {
            global.set_linkage(Linkage::Internal);
        }
    }
}
