//! Integer division as a device does it. LLVM's optimiser takes a division by zero never to happen,
//! and drops later tests for one, so these intrinsics stand for the instructions until it has run.

use crate::llvm::Opcode;

pub const INTRINSICS: [(&str, Opcode); 4] = [
    ("dx.udiv", Opcode::UDiv),
    ("dx.sdiv", Opcode::SDiv),
    ("dx.urem", Opcode::URem),
    ("dx.srem", Opcode::SRem),
];

pub fn intrinsic(instruction: Opcode) -> Option<&'static str> {
    INTRINSICS.iter().find(|&&(_, opcode)| opcode == instruction).map(|&(name, _)| name)
}
