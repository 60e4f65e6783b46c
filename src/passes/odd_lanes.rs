//! LLVM 22 folds a constant wrongly from one vector type to another when neither lane width divides
//! the other. Its inliner and its optimiser fold, so they must meet no such cast, and no such load.

use crate::{
    ir::variables,
    llvm::{Function, Global, Module, Opcode, Type, Value},
    passes::legalize::values,
    validate::limits,
};

fn is_odd(ty: Type) -> bool {
    ty.bits().count_ones() > 1
}

fn is_uneven(from: Type, to: Type) -> bool {
    !from.bits().is_multiple_of(to.bits()) && !to.bits().is_multiple_of(from.bits())
}

/// The integer that has the bits of a vector of odd lanes.
fn packed(ty: Type) -> Option<Type> {
    let bits = ty.bits().checked_mul(ty.lanes()).filter(|&bits| bits <= limits::INTEGER_BITS)?;
    (ty.is_vector() && is_odd(ty)).then(|| ty.context().int(bits))
}

/// Moves a vector of odd lanes to or from memory as one integer.
fn access_as_integer(module: &Module, old: Value) {
    let Some(bits) = variables::access(old).and_then(|(_, ty)| packed(ty)) else { return };
    if old.is(Opcode::Store) {
        old.set_operand(0, values::repack(&module.before(old), old.operand(0), bits));
    } else {
        let (b, ty) = (module.after(old), old.ty());
        let stand_in = b.stand_in(bits);
        old.replace_uses(values::repack(&b, stand_in, ty));
        old.set_type(bits);
        stand_in.replace_and_erase(old);
    }
}

pub fn keep_from_folding(module: &Module) {
    values::expand_numbers(module);
    for old in module.definitions().into_iter().flat_map(Function::instructions) {
        match old.opcode() {
            Some(Opcode::BitCast) if is_uneven(old.operand(0).ty(), old.ty()) => {
                old.replace_and_erase(values::repack(
                    &module.before(old),
                    old.operand(0),
                    old.ty(),
                ));
            }
            Some(Opcode::Load | Opcode::Store) => access_as_integer(module, old),
            _ => {}
        }
    }
    let has_odd_lanes = |it: &Global| variables::holds(it.value_type(), |ty| packed(ty).is_some());
    module.globals().into_iter().filter(has_odd_lanes).for_each(Global::hide_initializer);
}
