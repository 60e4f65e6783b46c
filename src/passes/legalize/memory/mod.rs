//! `dxil-memory`: gives each local, static and group-shared variable one scalar type, as typed
//! pointers need.
//!
//! Needs: accesses move scalars.
//! Guarantees: a variable is a scalar, or arrays and vectors of one without padding. Each access
//! has that type and reaches it through GEPs alone, by whole elements.
//!
//! Any other variable becomes a [`flat_array`], and its pointers become byte [`offsets`].
//! Variables that meet in a phi, select or comparison are one [`web`], and share one array.

mod flat_array;
mod initial_value;
mod offsets;
mod web;

use rustc_hash::FxHashSet;

use self::web::Web;
use super::values::erase_unused;
use crate::{
    ir::variables,
    llvm::{Module, Opcode, Value},
    validate::limits,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the address of a variable is kept in memory, which DXIL does not allow")]
    Stored,
    #[error("a local variable needs a constant size")]
    Dynamic,
    #[error("a pointer may be to group-shared or to private memory, and DXIL must know which")]
    Mixed,
    #[error("the atomic operations on a variable must be aligned and of one integer type")]
    Atomic,
    #[error("an initial value must be made of numbers")]
    Initializer,
}

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let mut all = variables::all(module);
    variables::expand_addresses(module, &all);
    all.extract_if(.., |v| v.is(Opcode::Alloca) && !v.is_used()).for_each(Value::erase);
    let mut seen = FxHashSet::default();
    for variable in all {
        let Some(mut web) = Web::around(module, variable, &mut seen) else { continue };
        web.erase_unused_loads();
        match web.element_size_if_legal(module) {
            Some(size) => keep(&web, size),
            None => offsets::rebuild(module, &web),
        }
    }
    if !module.has_errors() {
        rebuild_offsets_from_null(module);
    }
}

/// Tidies a variable that is legal as it is.
fn keep(web: &Web, element_size: u32) {
    for &access in &web.accesses {
        access.with_alignment(access.alignment().max(element_size));
        if access.is(Opcode::Load) || access.is(Opcode::Store) {
            access.drop_ordering();
        }
    }
    erase_unused(&web.geps);
    web.variables.iter().copied().filter(|variable| variable.is(Opcode::Alloca)).for_each(hoist);
}

/// Drivers expect every `alloca` at the start of its function.
fn hoist(local: Value) {
    let first = local.function().instructions().next().unwrap_or(local);
    if first.block() != local.block() {
        local.move_before(first);
    }
}

/// Pointers that come from null alone have no variable to be found from.
fn rebuild_offsets_from_null(module: &Module) {
    let code = module.definitions().into_iter().flat_map(|function| function.instructions());
    let readers: Vec<Value> = code
        .filter(|&i| {
            matches!(i.opcode(), Some(Opcode::ICmp | Opcode::PtrToInt))
                && i.operand(0).ty().is_pointer()
        })
        .collect();
    let mut seen = FxHashSet::default();
    let webs = readers.into_iter().filter_map(|reader| Web::around(module, reader, &mut seen));
    let webs: Vec<Web> = webs.filter(|web| web.variables.is_empty()).collect();
    for mut web in webs {
        web.erase_unused_loads();
        offsets::rebuild(module, &web);
    }
}
