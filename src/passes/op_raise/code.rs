//! Takes from plain instructions the promises that LLVM's optimiser would hold them to, and that a
//! device does not.

use super::declarations::Declarations;
use crate::{
    analysis::op_calls,
    dxil::flags::Flags,
    ir::{division, fast_math},
    llvm::{IntPredicate, Module, Opcode, Value},
};

/// DXC keeps a wave op inside its loop with a branch on this constant, which drivers do not fold.
const BREAK_CONDITION: &str = "dx.break.cond";

pub fn raise(module: &Module) {
    let mut declarations = Declarations::default();
    hide_break_condition(module, &mut declarations);
    let aliasing = module.context().metadata_kind("tbaa");
    for function in module.definitions() {
        fast_math::withhold(function);
        for instruction in function.instructions() {
            instruction.set_attachment(aliasing, None);
            if let Some(plainer) = without_promises(module, instruction, &mut declarations) {
                instruction.replace_and_erase(plainer);
            }
        }
    }
}

fn without_promises(module: &Module, old: Value, declarations: &mut Declarations) -> Option<Value> {
    let (opcode, b) = (old.opcode()?, || module.before(old));
    let operands: Vec<Value> = old.operands().collect();
    if let Some(name) = division::intrinsic(opcode) {
        let is_safe = operands[1].as_int().is_some_and(|divisor| divisor != 0 && divisor != -1);
        return (!is_safe).then(|| declarations.call_pure(&b(), name, old.ty(), &operands));
    }
    match opcode {
        // Overflow wraps.
        Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl
            if old.no_wrap() != (false, false) =>
        {
            Some(b().binary(opcode, operands[0], operands[1]).take_name(old))
        }
        // These stood between typed pointers.
        Opcode::BitCast if old.ty() == operands[0].ty() && old != operands[0] => Some(operands[0]),
        // Whatever DXIL's atomics say, they order nothing.
        Opcode::AtomicRMW => Some(b().atomicrmw(old.atomic_operation(), operands[0], operands[1])),
        Opcode::AtomicCmpXchg => Some(b().cmpxchg(operands[0], operands[1], operands[2])),
        _ => None,
    }
}

/// Puts a zero that LLVM cannot see in the constant's place. Only wave ops need it.
fn hide_break_condition(module: &Module, declarations: &mut Declarations) {
    let Some(condition) = module.find_global(BREAK_CONDITION) else { return };
    if !op_calls::ops_in(module).iter().any(|(op, _)| op.sets.contains(Flags::WAVE_OPS)) {
        return;
    }
    let word = module.context().int(32);
    for load in
        condition.users().into_iter().filter(|user| user.is(Opcode::Load) && user.ty() == word)
    {
        let b = module.before(load);
        let lanes = declarations.call_pure(&b, "dx.wave.get.lane.count", word, &[]);
        load.replace_and_erase(b.zext(b.icmp(IntPredicate::EQ, lanes, word.zero()), word));
    }
    if !condition.is_used() {
        condition.erase();
    }
}
