//! Gives `bool` its HLSL values, and keeps the optimiser from assuming more than HLSL promises.

use crate::{
    ir::fast_math,
    llvm::{AttributeSite, Function, IntPredicate, Module, Opcode, Value},
};

pub fn run(module: &Module, function: Function, ieee: bool) {
    let range = module.context().metadata_kind("range");
    fast_math::withhold(function);
    drop_promises(*function, function.parameters().count());
    for instruction in function.instructions() {
        if ieee {
            instruction.without_fast_math();
        }
        match instruction.opcode() {
            Some(Opcode::Call) => drop_promises(instruction, instruction.arguments().len()),
            Some(Opcode::Load) => instruction.set_attachment(range, None),
            // Clang reads a `bool` from its lowest bit, where any bit of the word counts.
            Some(Opcode::Trunc) if instruction.ty().bits() == 1 => {
                let word = instruction.operand(0);
                let set = module.before(instruction).icmp(IntPredicate::NE, word, word.ty().zero());
                instruction.replace_and_erase(set);
            }
            // Clang makes a true lane of a comparison -1, and tests the sign of one in `?:`.
            Some(Opcode::SExt) if instruction.operand(0).ty().bits() == 1 => {
                let one = module.before(instruction).zext(instruction.operand(0), instruction.ty());
                instruction.replace_and_erase(one);
            }
            Some(Opcode::ICmp) if instruction.name().starts_with("vector_cond") => {
                let (lanes, zero) = (instruction.operand(0), instruction.operand(1));
                instruction.replace_and_erase(module.before(instruction).icmp(
                    IntPredicate::NE,
                    lanes,
                    zero,
                ));
            }
            Some(Opcode::Add | Opcode::Sub) if instruction.ty().bits() == 1 => {
                module.error(instruction, super::Problem::BoolArithmetic);
            }
            _ => {}
        }
    }
}

/// Clang makes every NaN and infinity poison, such as `asfloat(0x7f800000)` to start a minimum.
/// `noundef` would make passing a partly written vector undefined, and the sizes and alignments
/// of pointers are those of clang's layout.
fn drop_promises(callable: Value, parameters: usize) {
    let sites = (0..parameters as u32).map(AttributeSite::Parameter);
    for site in sites.chain([AttributeSite::Return, AttributeSite::Function]) {
        for attribute in callable.attributes(site) {
            let assumes =
                |(key, _): (String, _)| key.starts_with("no-") && key.ends_with("-fp-math");
            if ["nofpclass", "noundef", "align", "dereferenceable"].iter().any(|x| attribute.is(x))
                || attribute.as_string().is_some_and(assumes)
            {
                callable.remove_attribute(site, attribute);
            }
        }
    }
}

/// Clang says that each `float3` of an array is at a multiple of 16 bytes, where they are 12 apart.
pub fn lower_alignments(function: Function) {
    for access in function.instructions().filter(|x| x.is(Opcode::Load) || x.is(Opcode::Store)) {
        let ty = if access.is(Opcode::Load) { access.ty() } else { access.operand(0).ty() };
        if ty.is_vector() {
            access
                .with_alignment(access.alignment().min(ty.bits().div_ceil(8).next_power_of_two()));
        }
    }
}
