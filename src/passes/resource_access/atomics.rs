//! Atomic operations on resources.

use super::{Problem, Result, location::Location, view::View};
use crate::{
    dxil::ops::Atomic,
    ir::{interlocked, intrinsics},
    llvm::{AtomicRMWBinOp as Rmw, IntPredicate, Opcode, TypeKind, Value},
};

impl View<'_> {
    pub fn atomic_call(&self, name: &str, operands: &[Value]) -> Value {
        let (b, Location { handle, index, .. }, ty) = (self.b, self.location, operands[1].ty());
        let place = if self.kind().is_typed() {
            [handle, index, b.cx.int(32).poison()]
        } else {
            self.raw_place(0)
        };
        intrinsics::call(b, name, ty, ty, &[&place, operands].concat())
    }

    /// Does what an `atomicrmw`, a `cmpxchg` or an interlocked intrinsic does.
    pub fn atomic(&self) -> Result<Value> {
        let (b, access) = (self.b, self.access);
        let ty = access.operand(1).ty();
        let is_whole =
            !self.kind().is_typed() || self.ty.element.lanes() == 1 && self.location.constant == 0;
        let is_word =
            matches!(ty.kind(), TypeKind::Int(32 | 64) | TypeKind::Float | TypeKind::Double);
        if !is_whole || !is_word || !self.moves_directly(ty, 0) {
            return Err(Problem::Atomic);
        }
        let mut value = b.bitcast(access.operand(1), b.cx.int(ty.bits()));
        if access.is(Opcode::AtomicCmpXchg) {
            let old = self.atomic_call("dx.resource.atomic.cmpxchg", &[value, access.operand(2)]);
            return Ok(b.aggregate(access.ty(), &[old, b.icmp(IntPredicate::EQ, old, value)]));
        }
        let operation =
            match interlocked::operation(access).unwrap_or_else(|| access.atomic_operation()) {
                Rmw::Add => Atomic::Add,
                Rmw::Sub => {
                    value = b.sub(ty.zero(), value);
                    Atomic::Add
                }
                Rmw::And => Atomic::And,
                Rmw::Or => Atomic::Or,
                Rmw::Xor => Atomic::Xor,
                Rmw::Min => Atomic::Min,
                Rmw::Max => Atomic::Max,
                Rmw::UMin => Atomic::UMin,
                Rmw::UMax => Atomic::UMax,
                Rmw::Xchg => Atomic::Exchange,
                _ => return Err(Problem::Atomic),
            };
        Ok(b.bitcast(
            self.atomic_call("dx.resource.atomic.binop", &[b.cx.i32(operation as u32), value]),
            ty,
        ))
    }
}
