//! Drops the stores that clang adds to `m[row].xy = value`, one for each other lane of the row.

use super::Problem;
use crate::llvm::{Module, Opcode, Value};

/// Whether `m[row].xy = value` reads a lane that `value` lacks.
pub fn is_missing_lane(extract: Value) -> bool {
    let source = extract.operand(0).ty();
    !source.is_vector()
        || extract.operand(1).as_uint().is_some_and(|lane| lane >= source.lanes().into())
}

/// Keeps the store of a scalar's only lane, and drops the stores of other missing lanes.
/// The type of an extract from a scalar is garbage, so nothing here may look at it.
pub fn drop_missing_lane(module: &Module, extract: Value) {
    for store in extract.users().into_iter().filter(|user| user.is(Opcode::Store)) {
        let pointer = store.operand(1);
        if extract.operand(1).is_zero() {
            module
                .before(extract.block().terminator())
                .store(extract.operand(0), pointer)
                .move_before(store);
        }
        store.erase();
        pointer.erase_if_dead();
    }
    extract.erase();
}

/// The same stores, where the value was a constant or another row's swizzle.
pub fn check_lane_store(module: &Module, store: Value) {
    let (value, pointer) = (store.operand(0), store.operand(1));
    let is_outside =
        pointer.operator() == Some(Opcode::GetElementPtr) && pointer.operand_count() == 3 && {
            let (vector, lane) = (pointer.gep_source_type(), pointer.operand(2).as_uint());
            vector.is_vector() && lane.is_some_and(|lane| lane >= vector.lanes().into())
        };
    if value.is_undef() && value.ty().bits() > 0 || is_outside && value.is(Opcode::ExtractElement) {
        store.erase();
        pointer.erase_if_dead();
    } else if is_outside {
        module.error(store, Problem::RowSwizzleStore);
    }
}
