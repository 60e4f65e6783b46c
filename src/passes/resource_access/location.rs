//! Where a pointer points: a handle, an element, and a number of bytes from there.

use crate::{
    ir::address::Address,
    llvm::{Builder, Value},
};

/// The offset is `steps * unit + bytes + constant`. Dynamic parts are `i32` values.
#[derive(Clone, Copy)]
pub struct Location {
    /// A handle, or the select or phi that stands for several.
    pub handle: Value,
    /// What `getpointer` was given: an element, or in raw and constant buffers a byte.
    pub index: Value,
    /// The size of a constant-buffer row or a typed lane, which need no division later. Else 1.
    pub unit: u32,
    pub steps: Option<Value>,
    pub bytes: Option<Value>,
    pub constant: i32,
    /// The longest stride or constant step taken, to tell whether the element may have been left.
    pub longest_step: u64,
    /// LLVM's tests pin the order of additions, which follows that of the GEPs.
    pub ends_constant: bool,
}

pub fn sum(b: &Builder, x: Value, y: Value) -> Value {
    match (x.is_zero(), y.is_zero()) {
        (true, _) => y,
        (_, true) => x,
        _ => b.add(x, y),
    }
}

pub fn scale(b: &Builder, x: Value, by: u64) -> Value {
    if by == 1 { x } else { b.mul(x, b.cx.i32(by as u32)) }
}

fn add_if_any(b: &Builder, x: Option<Value>, y: Option<Value>) -> Option<Value> {
    x.into_iter().chain(y).reduce(|x, y| b.add(x, y))
}

impl Location {
    pub fn new(handle: Value, index: Value, unit: u32) -> Location {
        Location {
            handle,
            index,
            unit,
            steps: None,
            bytes: None,
            constant: 0,
            longest_step: 0,
            ends_constant: false,
        }
    }

    /// The location after some GEPs. `b` stands before the last of them.
    pub fn advance(mut self, b: &Builder, geps: &Address) -> Location {
        let mut constant = b.cx.i32(geps.constant as u32);
        self.ends_constant = geps.terms_after_constant == Some(0);
        self.longest_step = self.longest_step.max(geps.constant.unsigned_abs());
        let (mut steps, mut bytes) = (None, None);
        for (position, term) in geps.terms.iter().enumerate() {
            // A constant between two dynamic steps is added between them.
            if let Some(later) = bytes.filter(|_| self.unit == 1)
                && geps.terms_after_constant == Some(position)
            {
                bytes = Some(sum(b, later, constant));
                constant = b.cx.i32(0);
            }
            let (part, by) = match u64::from(self.unit) {
                unit if unit > 1 && term.stride % unit == 0 => (&mut steps, term.stride / unit),
                _ => (&mut bytes, term.stride),
            };
            *part =
                add_if_any(b, *part, Some(scale(b, b.resize(term.index, constant.ty(), true), by)));
            self.longest_step = self.longest_step.max(term.stride);
        }
        self.steps = add_if_any(b, steps, self.steps);
        self.bytes = add_if_any(b, bytes, self.bytes);
        if !constant.is_zero() {
            self.constant = self.constant.wrapping_add(geps.constant as i32);
        }
        self
    }

    /// The whole offset as one value, `extra` bytes further on.
    pub fn offset(&self, b: &Builder, extra: i32) -> Value {
        let constant = b.cx.i32(self.constant.wrapping_add(extra) as u32);
        let steps = self.steps.map(|steps| scale(b, steps, self.unit.into()));
        match add_if_any(b, steps, self.bytes) {
            Some(dynamic) if self.ends_constant => sum(b, constant, dynamic),
            Some(dynamic) => sum(b, dynamic, constant),
            None => constant,
        }
    }
}
