//! The `llvm.dx.interlocked.*` intrinsics, which are a relaxed `atomicrmw` by another name.

use super::intrinsics;
use crate::llvm::{AtomicRMWBinOp as Rmw, Value};

pub const INTRINSICS: [(&str, Rmw); 9] = [
    ("dx.interlocked.add", Rmw::Add),
    ("dx.interlocked.and", Rmw::And),
    ("dx.interlocked.or", Rmw::Or),
    ("dx.interlocked.xor", Rmw::Xor),
    ("dx.interlocked.min", Rmw::Min),
    ("dx.interlocked.max", Rmw::Max),
    ("dx.interlocked.umin", Rmw::UMin),
    ("dx.interlocked.umax", Rmw::UMax),
    ("dx.interlocked.exchange", Rmw::Xchg),
];

/// The operation of an interlocked call that has a pointer and an integer for arguments.
pub fn operation(call: Value) -> Option<Rmw> {
    let name = intrinsics::called(call)?;
    let &(_, operation) = INTRINSICS.iter().find(|(known, _)| *known == name)?;
    let [pointer, value] = call.arguments()[..] else { return None };
    let fits = pointer.ty().is_pointer() && value.ty().is_int() && call.ty() == value.ty();
    fits.then_some(operation)
}
