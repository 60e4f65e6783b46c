//! Atomic arithmetic on floats, which DXIL lacks, as a loop that compares and exchanges bits.

use crate::llvm::{AtomicRMWBinOp as Rmw, Builder, Module, Value};

pub fn expand_if_float(module: &Module, update: Value) {
    let compute: fn(&Builder, Value, Value) -> Value = match update.atomic_operation() {
        Rmw::FAdd => |b, old, operand| b.fadd(old, operand),
        Rmw::FSub => |b, old, operand| b.fsub(old, operand),
        Rmw::FMin => |b, old, operand| b.math("llvm.minnum", &[old, operand]),
        Rmw::FMax => |b, old, operand| b.math("llvm.maxnum", &[old, operand]),
        _ => return,
    };
    let (pointer, operand, ty) = (update.operand(0), update.operand(1), update.ty());
    let bits = module.context().int(ty.bits() * ty.lanes());
    let before = update.block();
    let attempt = update.split_block();
    let after = update.next().expect("a block ends in a terminator").split_block();

    let b = module.before(update);
    let expected = b.phi(bits);
    let old = b.bitcast(expected, ty);
    let exchange = b.cmpxchg(pointer, expected, b.bitcast(compute(&b, old, operand), bits));
    exchange.copy_ordering(update);
    // The first try only finds out what is there, unless that is zero.
    expected.add_incoming(bits.zero(), before);
    expected.add_incoming(b.extract_value(exchange, 0), attempt);
    let onward = attempt.terminator();
    module.before(onward).branch_if(b.extract_value(exchange, 1), after, attempt);
    onward.erase();
    update.replace_and_erase(old);
}
