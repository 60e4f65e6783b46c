//! Keeps the optimiser from assuming more about values than HLSL promises.

use crate::llvm::{AttributeSite, FastMath, Function, IntPredicate, Module, Opcode, Value};

/// Marks a function whose fast-math flags lack these only until it has been optimised.
const WITHHELD: &str = "dxil-withheld-fast-math";
const FINITE: u32 = FastMath::NO_NANS.0 | FastMath::NO_INFS.0;

/// Gives the flags back, so that drivers may still refactor what DXC lets them.
pub fn restore_fast_math(function: Function) {
    if function.string_attribute(WITHHELD).is_some() {
        for instruction in function.instructions().filter(|x| x.fast_math().has(FastMath::REASSOC))
        {
            instruction.with_fast_math(FastMath(FINITE));
        }
    }
}

pub fn run(module: &Module, function: Function, ieee: bool) {
    let range = module.context().metadata_kind("range");
    function
        .add_attribute(AttributeSite::Function, module.context().string_attribute(WITHHELD, ""));
    allow_infinities(*function, function.parameters().count());
    for instruction in function.instructions() {
        let flags = if ieee { 0 } else { instruction.fast_math().0 & !FINITE };
        instruction.without_fast_math().with_fast_math(FastMath(flags));
        match instruction.opcode() {
            Some(Opcode::Call) => allow_infinities(instruction, instruction.arguments().len()),
            Some(Opcode::Load) => instruction.set_attachment(range, None),
            // Clang reads a `bool` from its lowest bit, where any bit of the word counts.
            Some(Opcode::Trunc) if instruction.ty().bits() == 1 => {
                let word = instruction.operand(0);
                let set = module.before(instruction).icmp(IntPredicate::NE, word, word.ty().zero());
                instruction.replace_and_erase(set);
            }
            _ => {}
        }
    }
}

/// Clang makes every NaN and infinity poison, such as `asfloat(0x7f800000)` to start a minimum.
/// And `noundef` would make passing a partly written vector undefined.
fn allow_infinities(callable: Value, parameters: usize) {
    let sites = (0..parameters as u32).map(AttributeSite::Parameter);
    for site in sites.chain([AttributeSite::Return, AttributeSite::Function]) {
        for attribute in callable.attributes(site) {
            let assumes =
                |(key, _): (String, _)| key.starts_with("no-") && key.ends_with("-fp-math");
            if attribute.is("nofpclass")
                || attribute.is("noundef")
                || attribute.as_string().is_some_and(assumes)
            {
                callable.remove_attribute(site, attribute);
            }
        }
    }
}
