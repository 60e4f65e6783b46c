//! Which `llvm.dx.*` intrinsics work lane by lane, as LLVM's scalarizer asks.

use crate::dxil::{
    op::{Class, Slot},
    ops,
};

fn class_of(name: &str) -> Option<Class> {
    Some(ops::lowering(name.strip_prefix("llvm.")?)?.0.class)
}

pub fn splits_by_lane(name: &str) -> bool {
    class_of(name).is_some_and(|class| !matches!(class.result, Slot::Void | Slot::Vector(..)))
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
