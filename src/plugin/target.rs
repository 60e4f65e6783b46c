//! What LLVM's passes ask of the target, such as which `llvm.dx.*` intrinsics work lane by lane.

use crate::{
    analysis::target,
    dxil::{op::Class, ops, slot::Slot},
    llvm::Module,
};

const MOST_UNROLLED_COST: u32 = 64;

fn class_of(name: &str) -> Option<Class> {
    Some(ops::lowering(name.strip_prefix("llvm.")?)?.0.class)
}

/// Each lane of a signature element has its own column, so only op lowering can split those.
pub fn splits_by_lane(name: &str) -> bool {
    class_of(name).is_some_and(|class| {
        !matches!(class.result, Slot::Void | Slot::Fetched | Slot::Row)
            && !class.parameters.contains(&Slot::Column)
    })
}

/// Whether an operand is the same scalar for every lane.
pub fn keeps_scalar(name: &str, operand: u32) -> bool {
    class_of(name).is_some_and(|Class { parameters, .. }| {
        parameters.first() == Some(&Slot::Overload)
            && parameters.get(operand as usize) != Some(&Slot::Overload)
    })
}

/// Whether the intrinsic's name is mangled with this operand's type. `None` is the result.
pub fn overloads_on(name: &str, operand: Option<u32>) -> bool {
    let on_result = class_of(name).is_none_or(|class| {
        matches!(class.result, Slot::Struct(..)) || class.parameters.first() == Some(&class.result)
    });
    operand == if on_result { None } else { Some(0) }
}

/// The fewest bits for an entry of a table that stands for a `switch`.
pub fn narrowest_table_entry(module: &Module) -> u32 {
    if target::has_native_16_bits(module) { 16 } else { 32 }
}

/// How large `dxil-optimize` lets a loop without a hint become by unrolling. LLVM's own pipelines
/// allow 150 and more, but they count a vector or an intrinsic as one instruction.
pub fn most_unrolled_cost(module: &Module) -> Option<u32> {
    target::is_set(module, target::OPTIMIZED).then_some(MOST_UNROLLED_COST)
}
