//! What is known of the alignment of a location.

use super::view::View;
use crate::{
    analysis::target,
    dxil::resource::Contents,
    llvm::{Opcode, Value},
};

/// No access needs more.
const MOST: u32 = 16;

/// The greatest power of two that divides a number.
fn of_number(number: u32) -> u32 {
    1 << (number | MOST).trailing_zeros()
}

impl View<'_> {
    /// The alignment of a scalar of `size` bytes, `at` bytes from the location.
    pub fn alignment(&self, at: i32, size: u32) -> u32 {
        let location = self.location;
        let claimed = match self.access.is(Opcode::Call) {
            true => of_number(size),
            false => self.access.alignment().min(of_number(at as u32)),
        };
        let of_value = |value: Value| match claimed >= size {
            true => claimed,
            false => 1 << self.b.module.known_trailing_zeros(value).min(MOST.ilog2()),
        };
        let mut constant = location.constant.wrapping_add(at) as u32;
        let mut dynamic = location.bytes.map(of_value);
        let mut of_steps = if location.steps.is_some() { of_number(location.unit) } else { MOST };
        // In the remaining kinds of resource, the index counts bytes.
        match (self.ty.description.contents, location.index.as_uint()) {
            (Contents::Structured { stride, .. }, _) => of_steps = of_number(stride),
            (Contents::Typed { .. }, _) => {}
            (_, Some(start)) => constant = constant.wrapping_add(start as u32),
            (_, None) => {
                let promised = of_number(size).min(self.byte_address_alignment());
                dynamic = Some(dynamic.unwrap_or(MOST).min(of_value(location.index).max(promised)));
            }
        }
        let of_offset = match dynamic {
            Some(dynamic) => dynamic.min(of_number(constant)).max(claimed),
            None => of_number(constant),
        };
        of_offset.min(of_steps)
    }

    /// Direct3D asks that a byte address be a multiple of 4, or of 2 for native 16-bit types.
    fn byte_address_alignment(&self) -> u32 {
        let claims_less = !self.access.is(Opcode::Call) && self.access.alignment() < 4;
        // The data is laid out as the flag says, even for a shader model that lacks such types.
        if claims_less && target::is_set(self.b.module, "dx.nativelowprec") { 2 } else { 4 }
    }
}
