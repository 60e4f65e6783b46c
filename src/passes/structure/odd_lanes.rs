//! LLVM 22 folds a constant wrongly from one vector type to another when neither lane width divides
//! the other. Its inliner folds, so it must meet no such cast, and no such load from a constant.

use crate::{
    ir::variables,
    llvm::{Function, Module, Opcode, Type},
    passes::legalize::values,
};

fn is_odd(ty: Type) -> bool {
    ty.bits().count_ones() > 1
}

fn is_uneven(from: Type, to: Type) -> bool {
    !from.bits().is_multiple_of(to.bits()) && !to.bits().is_multiple_of(from.bits())
}

pub fn without_folding(module: &Module, inline: impl FnOnce()) {
    values::expand_numbers(module);
    let mut constants = module.globals();
    constants.retain(|global| global.is_read_only());
    let mut has_odd = constants.iter().any(|global| variables::holds(global.value_type(), is_odd));
    for old in module.definitions().into_iter().flat_map(Function::instructions) {
        has_odd |= old.is(Opcode::Load) && is_odd(old.ty());
        if old.is(Opcode::BitCast) && is_uneven(old.operand(0).ty(), old.ty()) {
            old.replace_and_erase(values::repack(&module.before(old), old.operand(0), old.ty()));
        }
    }
    constants.iter().for_each(|global| global.set_read_only(!has_odd));
    inline();
    constants.iter().for_each(|global| global.set_read_only(true));
}
