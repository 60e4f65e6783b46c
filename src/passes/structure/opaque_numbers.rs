//! `dxil-opaque-numbers`: makes memory hold numbers in place of hit objects and node handles.
//!
//! LLVM's SROA follows a number through phis, which these types may not pass. Op lowering follows
//! the numbers back.
//!
//! Needs: calls are inlined.
//! Guarantees: no such value is loaded or stored.

use crate::{
    ir::{opaque, variables},
    llvm::{Function, Module, Opcode},
};

pub fn run(module: &Module) {
    let is_opaque =
        |function: &Function| opaque::lowered(function.function_type().signature().0).is_some();
    if !module.functions().iter().any(is_opaque) {
        return;
    }
    let number = module.context().int(32);
    for access in module.definitions().into_iter().flat_map(Function::instructions) {
        let Some((_, ty)) = variables::access(access).filter(|it| opaque::lowered(it.1).is_some())
        else {
            continue;
        };
        let b = module.before(access);
        if access.is(Opcode::Load) {
            access.replace_and_erase(opaque::convert(&b, b.load(number, access.operand(0)), ty));
        } else {
            access.set_operand(0, opaque::convert(&b, access.operand(0), number));
        }
    }
}
