//! `dxil-op-raise`: turns DXIL back into the IR that a front end writes.
//!
//! Needs: valid IR, as LLVM reads it from DXIL's bitcode or as `dxil-op-lower` leaves it.
//! Guarantees: no `dx.op.*` call and none of DXIL's metadata is left, and LLVM's optimiser may run.
//!
//! It reads the table of ops backwards. [`description`] raises the metadata, [`handles`] finds the
//! resource behind each handle, [`calls`] picks an intrinsic for each op, and [`code`] takes from
//! plain instructions what means more to LLVM than to a device.

mod calls;
mod code;
pub mod declarations;
mod description;
mod handles;
mod library;
mod packed;
pub mod reflection;
#[cfg(test)]
mod round_trip;
mod table;

use self::{declarations::Declarations, handles::Handles, table::Table};
use crate::{
    analysis::{op_calls, target},
    dxil::{flags::Flags, op::Op},
    ir::{intrinsics, records},
    llvm::{Function, Module, Place, Type, Value},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("{0} is no op of DXIL 1.0 to 1.9, or the call has the wrong number of operands")]
    UnknownOp(String),
    #[error("a call to {op} has the type {found}, expected {expected}")]
    Signature { op: &'static str, found: Type, expected: Type },
    #[error("{0} has no overload for {1}")]
    Overload(&'static str, Type),
    #[error("an op's function can only be called")]
    AddressTaken,
    #[error("no intrinsic stands for {0} with these operands")]
    NoSpelling(&'static str),
    #[error("the struct that {0} returns can only be taken apart")]
    StructUsed(&'static str),
    #[error("the handle's resource is not in !dx.resources")]
    UnlistedResource,
    #[error("the handle's resource is neither annotated nor in !dx.resources")]
    UnknownResource,
}

type Result<T = ()> = std::result::Result<T, Problem>;

struct Raising<'m> {
    module: &'m Module,
    /// The shader model is 6.`minor`.
    minor: u32,
    has_native_16_bits: bool,
    declarations: Declarations,
    table: Table,
    handles: Handles,
}

fn op_functions(module: &Module) -> Vec<Function> {
    module.functions().into_iter().filter(|&it| op_calls::is_op_function(it)).collect()
}

/// Whether a module is DXIL already, in whole or in part.
pub fn is_needed(module: &Module) -> bool {
    !module.named_metadata("dx.entryPoints").is_empty()
        || op_functions(module).iter().any(|function| function.is_used())
}

/// Every call to an op. Reports those that do not fit the table.
fn checked_calls(module: &Module) -> Vec<(&'static Op, Value)> {
    let mut all = Vec::new();
    for function in op_functions(module) {
        let calls = function.calls();
        if calls.len() != function.users().len() {
            module.error(function, Problem::AddressTaken);
        }
        for call in calls {
            match calls::checked_op(call) {
                Ok(op) => all.push((op, call)),
                Err(problem) => module.error(call, problem),
            }
        }
    }
    all
}

pub fn run(module: &Module) {
    let (is_dxil, flags) = (is_needed(module), description::flags(module));
    checked_calls(module);
    if module.has_errors() {
        return;
    }
    let reflected = description::raise(module);
    if is_dxil && !module.has_errors() {
        code::raise(module);
        raise_ops(module, flags, &reflected);
    }
}

/// `flags` are those that the metadata gave, if there was any.
fn raise_ops(module: &Module, flags: Option<Flags>, reflected: &reflection::Resources) {
    let Some(model) = target::shader_model(module) else { return };
    let mut table = match Table::read(module) {
        Ok(table) => table,
        Err(malformed) => return module.error(Place::Module, malformed),
    };
    library::opaque::drop_annotations(module);
    let calls = op_calls::ops_in(module);
    table.infer_lanes(&calls, flags);
    table.complete(reflected);
    let mut cx = Raising {
        module,
        minor: model.minor,
        has_native_16_bits: target::has_native_16_bits(module),
        declarations: Declarations::default(),
        table,
        handles: Handles::default(),
    };
    let (makers, others): (Vec<_>, Vec<_>) =
        calls.into_iter().partition(|(op, _)| op.class.result.is_handle());
    for (op, call) in others {
        calls::raise(&mut cx, op, call).unwrap_or_else(|problem| module.error(call, problem));
    }
    if module.has_errors() {
        return;
    }
    handles::retire(&mut cx, &makers);
    handles::bind_unused(&mut cx);
    cx.table.erase(module);
    intrinsics::erase_unused(op_functions(module));
    intrinsics::erase_unused(
        intrinsics::declared(module).into_iter().map(|(function, _)| function),
    );
    library::opaque::retype(module);
    records::keep_result_types(module);
}
