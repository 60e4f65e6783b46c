//! The intrinsics that read and write each kind of resource, at an offset from one location.

use super::{
    Problem, Result,
    location::{Location, scale, sum},
};
use crate::{
    analysis::{handle_type::HandleType, handles},
    dxil::{
        ops::Atomic,
        resource::{Class, Contents, Kind},
    },
    llvm::{Builder, Module, Type, Value},
};

/// The bytes in a lane of a typed element.
pub fn lane_size(element: Type) -> u32 {
    if element.bits() == 1 { 4 } else { element.bits() / 8 }
}

/// The bytes between what two neighbouring indices of `getpointer` point to.
pub fn index_stride(module: &Module, ty: HandleType) -> u32 {
    match ty.description.kind {
        Kind::RawBuffer | Kind::CBuffer | Kind::Sampler => 1,
        _ => module.size_of(ty.element) as u32,
    }
}

#[derive(Clone, Copy)]
pub struct View<'b> {
    pub b: &'b Builder<'b>,
    pub access: Value,
    pub ty: HandleType,
    pub location: Location,
    moves_halves: bool,
}

impl<'b> View<'b> {
    pub fn new(
        b: &'b Builder,
        access: Value,
        ty: HandleType,
        location: Location,
        moves_halves: bool,
    ) -> View<'b> {
        let mut view = View { b, access, ty, location, moves_halves };
        if let Contents::Structured { stride: stride @ 1.., .. } = ty.description.contents {
            view.stay_in_element(stride);
        }
        view
    }

    /// Moves whole elements from the offset to the index, for a pointer that may have left its own.
    fn stay_in_element(&mut self, stride: u32) {
        let (b, location) = (self.b, self.location);
        let (elements, offset) = if location.bytes.is_none() {
            let (constant, stride) = (i64::from(location.constant), i64::from(stride));
            self.location.constant = constant.rem_euclid(stride) as i32;
            (b.cx.i32(constant.div_euclid(stride) as u32), None)
        } else if location.longest_step >= stride.into() || self.ty.element.bits() == 8 * stride {
            // With whole elements added, the unsigned division rounds down for negative offsets too.
            let (added, stride) = (b.cx.i32((1 << 30) / stride), b.cx.i32(stride));
            let offset = b.add(location.offset(b, 0), b.mul(added, stride));
            self.location.constant = 0;
            (b.sub(b.udiv(offset, stride), added), Some(b.urem(offset, stride)))
        } else {
            return;
        };
        (self.location.index, self.location.bytes) = (sum(b, location.index, elements), offset);
    }

    /// No intrinsic writes to a constant buffer. Op lowering refuses other read-only resources.
    pub fn writable(self) -> Result<Self> {
        let read_only =
            || Problem::ReadOnly(handles::describe(self.location.handle, Class::CBuffer));
        (self.kind() != Kind::CBuffer).then_some(self).ok_or_else(read_only)
    }

    pub fn kind(&self) -> Kind {
        self.ty.description.kind
    }

    /// The size of the unit that smaller pieces are cut from.
    pub fn word(&self) -> u32 {
        match self.ty.description.contents {
            Contents::Typed { .. } => lane_size(self.ty.element),
            Contents::Structured { stride, .. } if !stride.is_multiple_of(4) => 2,
            _ => 4,
        }
    }

    /// Whether one intrinsic can move a value of this type.
    pub fn moves_directly(&self, ty: Type, at: i32) -> bool {
        let size = ty.bits() / 8;
        let fits = match self.kind() {
            kind if kind.is_typed() => size == self.word(),
            _ if size == 2 && !self.moves_halves => false,
            Kind::CBuffer => true,
            _ => ty.lanes() <= 4,
        };
        matches!(ty.bits(), 16 | 32 | 64) && fits && self.alignment(at, size) >= size
    }

    pub fn read(&self, ty: Type, at: i32) -> Result<Value> {
        match self.kind() {
            Kind::CBuffer => Ok(self.read_constants(ty, at)),
            kind if kind.is_typed() => self.read_lanes(ty, at),
            _ => {
                let overloads = [ty, self.location.handle.ty()];
                let name = "llvm.dx.resource.load.rawbuffer";
                Ok(self.b.extract_value(self.b.intrinsic(name, &overloads, &self.raw_place(at)), 0))
            }
        }
    }

    pub fn write(&self, value: Value, at: i32) -> Result {
        if self.kind().is_typed() {
            return self.write_lanes(value, at);
        }
        let [handle, index, offset] = self.raw_place(at);
        let name = "llvm.dx.resource.store.rawbuffer";
        self.b.intrinsic(name, &[handle.ty(), value.ty()], &[handle, index, offset, value]);
        Ok(())
    }

    /// The handle, index and offset that the intrinsics of raw and structured buffers take.
    pub fn raw_place(&self, at: i32) -> [Value; 3] {
        let (Location { handle, index, .. }, offset) =
            (self.location, self.location.offset(self.b, at));
        match self.kind() {
            Kind::RawBuffer => [handle, sum(self.b, index, offset), offset.ty().poison()],
            _ => [handle, index, offset],
        }
    }

    /// A view of the word around an offset, that word's type, and the offset's first bit in it.
    fn enclosing_word(&self, at: i32) -> (View<'b>, Type, Value) {
        let (b, mut location, size) = (self.b, self.location, self.word());
        let mut offset = location.offset(b, at);
        if matches!(self.kind(), Kind::RawBuffer | Kind::CBuffer) {
            (offset, location.index) = (sum(b, location.index, offset), b.cx.i32(0));
        }
        let (start, word) = (b.and(offset, b.cx.i32(size.wrapping_neg())), b.cx.int(8 * size));
        (location.steps, location.constant) = (None, start.as_int().unwrap_or(0) as i32);
        location.bytes = start.as_int().is_none().then_some(start);
        let shift = b.resize(scale(b, b.and(offset, b.cx.i32(size - 1)), 8), word, false);
        (View { location, ..*self }, word, shift)
    }

    /// Reads an aligned integer of `size` bytes, at most a word.
    pub fn read_bits(&self, size: u32, at: i32) -> Result<Value> {
        let (b, ty) = (self.b, self.b.cx.int(8 * size));
        if size == self.word() {
            return self.read(ty, at);
        }
        let (view, word, shift) = self.enclosing_word(at);
        Ok(b.trunc(b.lshr(view.read(word, 0)?, shift), ty))
    }

    /// Writes an aligned integer of at most a word. Other threads may be writing its neighbours.
    pub fn write_bits(&self, value: Value, at: i32) -> Result {
        if value.ty().bits() == 8 * self.word() {
            return self.write(value, at);
        }
        let (b, (view, word, shift)) = (self.b, self.enclosing_word(at));
        let keep = b.not(b.shl(b.zext(value.ty().const_int(-1), word), shift));
        let bits = b.shl(b.zext(value, word), shift);
        if self.kind().is_typed() || word.bits() != 32 {
            return view.write(b.or(b.and(view.read(word, 0)?, keep), bits), 0);
        }
        for (operation, operand) in [(Atomic::And, keep), (Atomic::Or, bits)] {
            view.atomic_call("dx.resource.atomic.binop", &[b.cx.i32(operation as u32), operand]);
        }
        Ok(())
    }
}
