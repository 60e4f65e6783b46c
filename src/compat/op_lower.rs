//! `-dxil-op-lower`, the legacy flag: the pass with the forms that LLVM's tests pin.
//!
//! Those tests use operands that the validator refuses, and expect `undef` for offsets of zero and
//! 64-bit components in annotations.
//! LLVM 22's also expect no `!dx.precise`, and a ballot op that does not exist.
//!
//! Needs: what the pass needs.
//! Guarantees: what it does, but for those forms.

use crate::{
    analysis::op_calls,
    dxil::{ops, slot::Slot},
    ir::intrinsics,
    llvm::{HOST_VERSION, Module},
    passes::op_lower::{self, Options},
};

pub fn run(module: &Module) {
    lower_vector_ballots(module);
    op_lower::run_with(
        module,
        Options {
            checks_operands: false,
            marks_precise: HOST_VERSION > 22,
            keeps_wide_lanes: true,
            lists_resources: false,
        },
    );
    undefine_zero_offsets(module);
}

fn lower_vector_ballots(module: &Module) {
    let cx = module.context();
    // It has the opcode of another op.
    let opcode = cx.i32(ops::WAVE_READ_LANE_FIRST.code);
    for call in intrinsics::calls_to(module, "dx.wave.ballot") {
        if call.ty().is_vector() {
            let ty = call.ty().function(&[opcode.ty(), cx.int(1)]);
            let op = module.declare("dx.op.waveBallot.void", ty);
            let new = module.before(call).call(op, &[opcode, call.operand(0)]);
            call.replace_and_erase(new.take_name(call));
        }
    }
}

fn undefine_zero_offsets(module: &Module) {
    for (op, call) in op_calls::ops_in(module) {
        let slots = (1..).zip(op.class.operands());
        let offsets = slots.filter(|(_, slot)| matches!(slot, Slot::Offsets(_)));
        let offsets: Vec<u32> = offsets.map(|(position, _)| position).collect();
        if offsets.iter().all(|&at| call.operand(at).is_zero() || call.operand(at).is_undef()) {
            offsets.iter().for_each(|&at| call.set_operand(at, call.operand(at).ty().undef()));
        }
    }
}
