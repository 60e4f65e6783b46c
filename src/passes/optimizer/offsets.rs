//! Gives `(last - i) << k` back its shape where it is an offset into a buffer.
//!
//! LLVM's combiner makes `(last << k) - (i << k)` of it. That is as right, but dxil-spirv, which runs
//! DXIL on Vulkan, takes a constant minus an offset for the offset minus the constant.

use crate::{
    ir::intrinsics,
    llvm::{Module, Opcode, Value},
};

fn is_for_resource(user: &Value) -> bool {
    intrinsics::called(*user).is_some_and(|name| name.starts_with("dx.resource."))
}

fn factored(module: &Module, difference: Value) -> Option<Value> {
    let (start, scaled) = (difference.operand(0).as_uint()?, difference.operand(1));
    if !scaled.is(Opcode::Shl) || !difference.users().iter().any(is_for_resource) {
        return None;
    }
    let (index, count) = (scaled.operand(0), scaled.operand(1));
    let step = 1_u64.checked_shl(count.as_uint()?.try_into().ok()?)?;
    let (b, ty) = (module.before(difference), difference.ty());
    let steps = b.sub(ty.const_int((start / step) as i64), index);
    let offset = b.binary(Opcode::Shl, steps, count);
    Some(match start % step {
        0 => offset,
        rest => b.add(offset, ty.const_int(rest as i64)),
    })
}

pub fn factor(module: &Module) {
    for function in module.definitions() {
        let differences: Vec<_> = function.instructions().filter(|it| it.is(Opcode::Sub)).collect();
        for difference in differences {
            if let Some(offset) = factored(module, difference) {
                let scaled = difference.operand(1);
                difference.replace_and_erase(offset);
                if !scaled.is_used() {
                    scaled.erase();
                }
            }
        }
    }
}
