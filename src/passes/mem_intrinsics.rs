//! Expands `memcpy`, `memmove` and `memset` into loads and stores.
//!
//! Guarantees: none remains. Every byte is covered; a variable's type only picks the pieces.

use super::{
    intrinsics, limits,
    resources::HandleType,
    variables::{self, Address},
};
use crate::llvm::{Builder, IntPredicate, Module, Type, TypeKind, Value};

pub fn run(module: &Module) {
    if limits::check(module) {
        expand(module, false);
    }
}

/// LLVM's tests pin two wrong things, which `exact` puts right: pieces claim their type's
/// alignment, and a `memset` of a variable byte fills only the low byte of each element.
pub fn expand(module: &Module, exact: bool) {
    for (function, name) in intrinsics::declared(module) {
        if matches!(name.trim_end_matches(".inline"), "memcpy" | "memmove" | "memset") {
            for call in function.calls() {
                let [to, from, length, ..] = call.arguments()[..] else { continue };
                let operation = Operation { to, from, exact, may_overlap: name == "memmove" };
                match length.as_uint() {
                    Some(bytes @ ..=limits::UNROLLED_BYTES) => {
                        operation.unroll(module, call, bytes)
                    }
                    _ => operation.repeat(module, call, length),
                }
                call.erase();
            }
            function.erase();
        }
    }
}

/// The type that a pointer points into, and the constant part of its offset.
fn pointee(module: &Module, pointer: Value) -> Option<(Type, u64)> {
    let Address { root, constant, .. } = Address::of(module, pointer);
    let element = || {
        intrinsics::called(root).filter(|name| name == "dx.resource.getpointer")?;
        Some(HandleType::of(module, root.operand(0).ty()).ok()?.element)
    };
    let ty = variables::held_type(root).or_else(element)?;
    ty.is_sized().then_some((ty, constant as u64))
}

/// The scalar or vector that starts at an offset and is at most `room` bytes long.
fn piece_at(module: &Module, mut ty: Type, mut offset: u64, room: u64) -> Option<Type> {
    loop {
        offset = offset.checked_rem(module.size_of(ty))?;
        let is_data = ty.bits() >= 8 && ty.bits().is_power_of_two();
        if is_data && offset == 0 && module.store_size(ty) <= room {
            return Some(ty);
        }
        let mut member = ty.member(0)?;
        if ty.kind() == TypeKind::Struct {
            let field = module.field_at(ty, offset);
            offset -= module.field_offset(ty, field);
            member = ty.member(field).filter(|&member| offset < module.size_of(member))?;
        }
        ty = member;
    }
}

struct Operation {
    to: Value,
    /// A pointer, or the byte of a `memset`.
    from: Value,
    exact: bool,
    may_overlap: bool,
}

impl Operation {
    fn unroll(&self, module: &Module, call: Value, length: u64) {
        let b = module.before(call);
        let known = pointee(module, self.to).or_else(|| pointee(module, self.from));
        let (whole, start) = known.unwrap_or((b.cx.int(32), 0));
        let (mut offset, mut stores) = (0, Vec::new());
        while offset < length {
            let (at, room) = (start.wrapping_add(offset), length - offset);
            let filler = || b.cx.int(8 << at.trailing_zeros().min(room.ilog2()).min(2));
            let ty = piece_at(module, whole, at, room).unwrap_or_else(filler);
            let value = self.read(&b, ty, b.cx.i32(offset as u32));
            stores.push((value, offset));
            offset += module.store_size(ty);
            if !self.may_overlap || offset == length {
                stores.drain(..).for_each(|(value, at)| self.write(&b, value, b.cx.i32(at as u32)));
            }
        }
    }

    fn repeat(&self, module: &Module, call: Value, length: Value) {
        let ((before, after), body) = (call.cut_block(), call.function().append_block(""));
        body.move_after(before);
        let jumps =
            [(before, body), (body, after)].map(|(from, to)| module.at_end(from).branch(to));
        let b = module.before(jumps[0]);
        let (i32, zero) = (b.cx.int(32), b.cx.i32(0));
        let room = 1 << module.known_trailing_zeros(length).min(3);
        let element = pointee(module, self.to).and_then(|(ty, at)| piece_at(module, ty, at, room));
        let ty = element.map_or(b.cx.int(8 * room.min(4) as u32), Type::scalar);
        let (length, step) = (b.resize(length, i32, false), b.cx.i32(ty.bits() / 8));
        b.branch_if(b.icmp(IntPredicate::EQ, length, zero), after, body);

        b.move_before(jumps[1]);
        let done = b.phi(i32);
        let (mut offset, next) = (done, b.add(done, step));
        if self.may_overlap && self.to.ty() == self.from.ty() {
            let is_backwards = b.icmp(IntPredicate::UGT, self.to, self.from);
            offset = b.select(is_backwards, b.sub(length, next), done);
        }
        self.write(&b, self.read(&b, ty, offset), offset);
        b.branch_if(b.icmp(IntPredicate::ULT, next, length), body, after);
        done.add_incoming(zero, before);
        done.add_incoming(next, body);
        jumps.into_iter().for_each(Value::erase);
    }

    fn read(&self, b: &Builder, ty: Type, offset: Value) -> Value {
        if self.from.ty().is_pointer() {
            return self.aligned(b.load(ty, b.gep(b.cx.int(8), self.from, &[offset], true)));
        }
        let bits = b.cx.int(ty.bits());
        let mut lane = b.zext(self.from, bits);
        if self.exact || lane.is_constant() {
            lane = b.mul(lane, b.udiv(bits.const_int(-1), b.zext(b.cx.i8(255), bits)));
        }
        b.gather(ty, &vec![b.bitcast(lane, ty.scalar()); ty.lanes() as usize])
    }

    fn write(&self, b: &Builder, value: Value, offset: Value) {
        let is_filled = |ty: &Type| {
            !self.from.ty().is_pointer()
                && ty.kind() != TypeKind::Struct
                && ty.member(0) == Some(value.ty())
        };
        let size = b.module.size_of(value.ty());
        let index = offset.as_uint().filter(|offset| offset % size == 0).map(|at| at / size);
        let pointer = match variables::held_type(self.to).filter(is_filled).zip(index) {
            Some((array, at)) => b.gep(array, self.to, &[b.cx.i32(0), b.cx.i32(at as u32)], false),
            None => b.gep(b.cx.int(8), self.to, &[offset], true),
        };
        self.aligned(b.store(value, pointer));
    }

    fn aligned(&self, access: Value) -> Value {
        if self.exact { access.with_alignment(1) } else { access }
    }
}
