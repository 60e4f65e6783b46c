//! LLVM lowers each `uadd.with.overflow` to the op `UAddc`, and tests that `llc` refuses a 16-bit
//! one. Only the listing of a library that has no entry point and no 16-bit types is refused here.

use crate::{
    analysis::target,
    dxil::shader_model::Stage,
    ir::{functions, intrinsics},
    llvm::{Module, Opcode, Value},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(
        "Cannot create UAddc operation: Invalid overload type: got i16, expected i32; \
         only a listing has this limit"
    )]
    Narrow,
    #[error("DXIL ops that return structs may only be used by insert- and extractvalue")]
    Returned,
}

pub fn refuse_narrow_sums(module: &Module) {
    let mut sums = intrinsics::calls_to(module, "uadd.with.overflow");
    let is_narrow = |sum: &Value| sum.operand(0).ty().bits() == 16;
    if !sums.iter().any(is_narrow)
        || target::shader_model_if_any(module).is_none_or(|model| model.stage != Stage::Library)
        || target::has_native_16_bits(module)
        || module.definitions().into_iter().any(functions::is_entry)
    {
        return;
    }
    sums.sort_by_key(|sum| !is_narrow(sum));
    for sum in sums {
        if is_narrow(&sum) {
            module.error(sum, Problem::Narrow);
        } else if sum.users().iter().any(|user| user.is(Opcode::Return)) {
            module.error(sum, Problem::Returned);
        }
    }
}
