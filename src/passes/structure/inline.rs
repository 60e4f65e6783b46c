//! `dxil-inline`: inlines every call, since drivers run none and handles cannot cross one.
//!
//! Needs: what `dxil-finalize-linkage` guarantees, and no convergence tokens.
//! Guarantees: only declarations are called, and lifetime markers are gone.

use crate::{
    ir::{functions::is_only_called, intrinsics},
    llvm::{Block, Function, Module, Opcode, Value},
    passes::odd_lanes,
    validate::{limits, structure},
};

#[derive(Debug, thiserror::Error)]
#[error("the call cannot be inlined, as DXIL needs")]
struct NotInlined;

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    structure::check_calls(module);
    let functions = module.definitions();
    if !module.has_errors() && functions.iter().copied().any(has_work) {
        // Inlining a `musttail` call would erase the instruction after it.
        let instructions = functions.iter().flat_map(|function| function.instructions());
        instructions.filter(|i| i.is(Opcode::Call)).for_each(Value::drop_tail_mark);
        let (gone, kept): (Vec<_>, Vec<_>) = functions.iter().partition(|&&f| is_only_called(f));
        odd_lanes::keep_from_folding(module);
        kept.into_iter().for_each(|function| inline_into(module, function));
        gone.into_iter().for_each(Function::erase);
        limits::recheck(module);
    }
    for (function, name) in intrinsics::declared(module) {
        if name.starts_with("lifetime.") {
            function.calls().into_iter().for_each(Value::erase);
            function.erase();
        }
    }
}

/// Whether a function is to be inlined or dropped.
fn has_work(function: Function) -> bool {
    if function.calls().is_empty() {
        // Its last call may have gone with an unreachable block.
        return is_only_called(function);
    }
    // A call of an empty function is harmless.
    let takes_nothing = function.function_type() == function.ty().context().void().function(&[]);
    !takes_nothing || function.instructions().nth(1).is_some()
}

/// Goes backwards and into what it has inlined, so that no instruction is copied or moved twice.
fn inline_into(module: &Module, function: Function) {
    let Some(mut at) = function.blocks().last().map(Block::terminator) else { return };
    while let Some(earlier) = at.earlier() {
        if earlier.callee().is_none_or(|callee| callee.is_declaration()) {
            at = earlier;
        } else if !earlier.inline() {
            return module.error(earlier, NotInlined);
        }
    }
}
