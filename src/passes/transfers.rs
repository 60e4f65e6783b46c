//! Expands `memcpy`, `memmove` and `memset` into loads and stores. Every byte is covered, and a
//! variable's type only picks the pieces.

use crate::{
    analysis::records,
    ir::{address::Address, intrinsics, variables},
    llvm::{AttributeSite, Builder, IntPredicate, Module, Type, TypeKind, Value},
    validate::limits::UNROLLED_BYTES,
};

/// More bytes than any element of a structured buffer has.
const PAGE: u32 = 4096;

/// What the pointers of a transfer are to.
#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    Variables,
    /// One of the pointers is at this offset into a resource's element of this type.
    Resource(Type, u64),
}

/// Makes an integer of the given type from the byte of a `memset`.
pub type Fill = fn(&Builder, Value, Type) -> Value;

pub fn repeat_byte(b: &Builder, byte: Value, ty: Type) -> Value {
    let ones_in_each_byte = b.udiv(ty.const_int(-1), b.zext(b.cx.i8(u8::MAX), ty));
    b.mul(b.zext(byte, ty), ones_in_each_byte)
}

/// What took the place of a call.
#[derive(Default)]
pub struct Expansion {
    /// Each new instruction that uses one of the call's pointers, and that pointer.
    pub uses: Vec<(Value, Value)>,
    /// The loads and stores.
    pub accesses: Vec<Value>,
}

/// Whether an intrinsic is one of the three.
pub fn is_transfer(name: &str) -> bool {
    matches!(name.trim_end_matches(".inline"), "memcpy" | "memmove" | "memset")
}

/// Replaces every transfer between variables. Returns the loads and stores.
pub fn expand_all(module: &Module, fill: Fill) -> Vec<Value> {
    let mut accesses = Vec::new();
    for (function, name) in intrinsics::declared(module) {
        if is_transfer(&name) {
            for call in function.calls() {
                accesses.extend(expand(module, call, &name, Memory::Variables, fill).accesses);
            }
            function.erase();
        }
    }
    accesses
}

pub fn expand(module: &Module, call: Value, name: &str, memory: Memory, fill: Fill) -> Expansion {
    let [to, from, length, ..] = call.arguments()[..] else { return Expansion::default() };
    let side = |position, pointer| {
        let attributes = call.attributes(AttributeSite::Parameter(position));
        let claimed = attributes.into_iter().find(|attribute| attribute.is("align"));
        Side { pointer, alignment: claimed.map_or(1, |align| align.number().min(16) as u32) }
    };
    let layout = match memory {
        Memory::Resource(element, offset) => Some((element, offset)),
        _ => pointee(module, to).or_else(|| pointee(module, from)),
    };
    let mut transfer = Transfer {
        to: side(0, to),
        from: side(1, from),
        layout: layout.filter(|(ty, _)| ty.is_sized()),
        memory,
        fill,
        may_overlap: name == "memmove",
        made: Expansion::default(),
    };
    match length.as_uint() {
        Some(bytes @ ..=UNROLLED_BYTES) => transfer.unroll(&module.before(call), bytes),
        _ => transfer.repeat(module, call, length),
    }
    call.erase();
    transfer.made
}

/// The type of the variable or element that a pointer points into, and its constant offset there.
fn pointee(module: &Module, pointer: Value) -> Option<(Type, u64)> {
    let Address { root, constant, .. } = Address::of(module, pointer);
    let element = || {
        intrinsics::called(root).filter(|name| name == "dx.resource.getpointer")?;
        root.operands().next().filter(|handle| handle.ty().kind() == TypeKind::Target)?;
        root.operand(0).ty().target_parameters().0.first().copied()
    };
    Some((records::evident_type(root).or_else(element)?, constant as u64))
}

/// The scalar or vector that starts at an offset and is at most `room` bytes long.
fn piece_at(module: &Module, mut ty: Type, mut offset: u64, room: u64) -> Option<Type> {
    loop {
        offset = offset.checked_rem(module.size_of(ty))?;
        if matches!(ty.bits(), 16 | 32 | 64) && offset == 0 && module.store_size(ty) <= room {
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

#[derive(Clone, Copy)]
struct Side {
    /// For the source of a `memset`, the byte.
    pointer: Value,
    alignment: u32,
}

/// A type to move, its offset, and a power of two that divides the offset.
type Piece = (Type, Value, u32);

struct Transfer {
    to: Side,
    from: Side,
    layout: Option<(Type, u64)>,
    memory: Memory,
    fill: Fill,
    may_overlap: bool,
    made: Expansion,
}

impl Transfer {
    fn unroll(&mut self, b: &Builder, length: u64) {
        let (whole, start) = self.layout.unwrap_or((b.cx.int(32), 0));
        let (mut offset, mut stores) = (0, Vec::new());
        while offset < length {
            let (at, room) = (start.wrapping_add(offset), length - offset);
            let filler = || b.cx.int(8 << at.trailing_zeros().min(room.ilog2()).min(2));
            let ty = piece_at(b.module, whole, at, room).unwrap_or_else(filler);
            let piece = (ty, b.cx.i32(offset as u32), 1 << (offset | 16).trailing_zeros());
            stores.push((piece, self.read(b, piece)));
            offset += b.module.store_size(ty);
            if !self.may_overlap || offset == length {
                stores.drain(..).for_each(|(piece, value)| self.write(b, piece, value));
            }
        }
    }

    fn repeat(&mut self, module: &Module, call: Value, length: Value) {
        let ((before, after), body) = (call.cut_block(), call.function().append_block(""));
        body.move_after(before);
        let jumps =
            [(before, body), (body, after)].map(|(from, to)| module.at_end(from).branch(to));
        let b = module.before(jumps[0]);
        let (i32, zero) = (b.cx.int(32), b.cx.i32(0));
        let room = 1 << module.known_trailing_zeros(length).min(3);
        let uniform = self.layout.filter(|&(ty, _)| !variables::innermost(ty).0.is_aggregate());
        let element = uniform.and_then(|(ty, at)| piece_at(module, ty, at, room));
        let ty = element.map_or(b.cx.int(8 * room.min(4) as u32), Type::scalar);
        let (length, size) = (b.resize(length, i32, false), ty.bits() / 8);
        b.branch_if(b.icmp(IntPredicate::EQ, length, zero), after, body);

        b.move_before(jumps[1]);
        let (done, to, from) = (b.phi(i32), self.to.pointer, self.from.pointer);
        let (mut offset, next) = (done, b.add(done, b.cx.i32(size)));
        if self.may_overlap && to.ty() == from.ty() {
            let is_backwards = b.icmp(IntPredicate::UGT, to, from);
            self.made.uses.extend([(is_backwards, to), (is_backwards, from)]);
            offset = b.select(is_backwards, b.sub(length, next), done);
        }
        let value = self.read(&b, (ty, offset, size));
        self.write(&b, (ty, offset, size), value);
        b.branch_if(b.icmp(IntPredicate::ULT, next, length), body, after);
        done.add_incoming(zero, before);
        done.add_incoming(next, body);
        jumps.into_iter().for_each(Value::erase);
    }

    fn read(&mut self, b: &Builder, piece @ (ty, offset, _): Piece) -> Value {
        let source = self.from.pointer;
        if source.ty().is_pointer() {
            let load = b.load(ty, self.advance(b, source, offset));
            return self.record(load, self.from, piece);
        }
        let lane = (self.fill)(b, source, b.cx.int(ty.bits()));
        b.gather(ty, &vec![b.bitcast(lane, ty.scalar()); ty.lanes() as usize])
    }

    fn write(&mut self, b: &Builder, piece @ (ty, offset, _): Piece, value: Value) {
        let (to, size) = (self.to.pointer, b.module.size_of(ty));
        let is_filled = |held: &Type| {
            !self.from.pointer.ty().is_pointer()
                && held.kind() != TypeKind::Struct
                && held.member(0) == Some(ty)
        };
        let index = offset.as_uint().filter(|offset| offset % size == 0).map(|at| at / size);
        let pointer = match variables::held_type(to).filter(is_filled).zip(index) {
            Some((array, at)) => b.gep(array, to, &[b.cx.i32(0), b.cx.i32(at as u32)], false),
            None => self.advance(b, to, offset),
        };
        self.record(b.store(value, pointer), self.to, piece);
    }

    fn advance(&mut self, b: &Builder, pointer: Value, offset: Value) -> Value {
        let gep = if matches!(self.memory, Memory::Resource(..)) && !offset.is_constant() {
            // Only a long step leaves an element of a structured buffer.
            let pages = b.lshr(offset, b.cx.i32(PAGE.ilog2()));
            let bytes = b.and(offset, b.cx.i32(PAGE - 1));
            b.gep(b.cx.int(8).array(PAGE.into()), pointer, &[pages, bytes], true)
        } else {
            b.gep(b.cx.int(8), pointer, &[offset], true)
        };
        self.made.uses.push((gep, pointer));
        gep
    }

    fn record(&mut self, access: Value, side: Side, (.., alignment): Piece) -> Value {
        self.made.accesses.push(access);
        access.with_alignment(side.alignment.min(alignment))
    }
}
