//! Looks into the translator's SPIR-V, and adds to it.

pub mod pass_through;

use ::spirv::{Capability, ExecutionMode, Op};

const HEADER_WORDS: usize = 5;

fn instruction(op: Op, operands: &[u32]) -> Vec<u32> {
    let length = 1 + operands.len() as u32;
    [&[length << 16 | op as u32], operands].concat()
}

/// The place, the opcode and the operands of each instruction.
fn instructions(code: &[u32]) -> impl Iterator<Item = (usize, Option<Op>, &[u32])> {
    let mut next = HEADER_WORDS;
    std::iter::from_fn(move || {
        let (start, first) = (next, *code.get(next)?);
        next += (first >> 16) as usize;
        Some((start, Op::from_u32(first & 0xffff), code.get(start + 1..next)?))
    })
}

/// Whether the shader has 64-bit atomics on typed resources.
pub fn has_wide_texels(code: &[u32]) -> bool {
    instructions(code).any(|(_, op, operands)| {
        op == Some(Op::Capability) && operands == [Capability::Int64ImageEXT as u32]
    })
}

/// Adds `SignedZeroInfNanPreserve`, without which lavapipe folds `x - x` to 0 even in precise code.
pub fn keep_special_values(code: &mut Vec<u32>) {
    let entry_point = instructions(code).find(|(_, op, _)| *op == Some(Op::EntryPoint));
    let Some((start, _, operands @ &[_model, function, ..])) = entry_point else {
        return;
    };
    let end = start + 1 + operands.len();
    let mode = ExecutionMode::SignedZeroInfNanPreserve as u32;
    let modes = [16, 32, 64].map(|bits| instruction(Op::ExecutionMode, &[function, mode, bits]));
    code.splice(end..end, modes.concat());
    let capability = instruction(Op::Capability, &[Capability::SignedZeroInfNanPreserve as u32]);
    code.splice(HEADER_WORDS..HEADER_WORDS, capability);
}
