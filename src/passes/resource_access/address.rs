//! Where a pointer points: a handle, an element, and a number of bytes from there.

use crate::llvm::{Builder, GepStep, Value};

/// The offset is `steps * unit + bytes + constant`. Dynamic parts are `i32` values.
#[derive(Clone, Copy)]
pub struct Address {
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

impl Address {
    pub fn new(handle: Value, index: Value, unit: u32) -> Address {
        Address {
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

    /// The address after a GEP. `b` stands before it.
    pub fn advance(mut self, b: &Builder, steps: &[GepStep]) -> Address {
        self.ends_constant = true;
        for &step in steps {
            match step {
                GepStep::Bytes(bytes) => {
                    self.constant = self.constant.wrapping_add(bytes as i32);
                    self.longest_step = self.longest_step.max(bytes.unsigned_abs());
                }
                GepStep::Scaled { index, stride } => {
                    let (part, by) = match u64::from(self.unit) {
                        unit if unit > 1 && stride % unit == 0 => (&mut self.steps, stride / unit),
                        _ => (&mut self.bytes, stride),
                    };
                    let term = scale(b, b.resize(index, b.cx.int(32), true), by);
                    *part = Some(part.map_or(term, |earlier| b.add(term, earlier)));
                    self.longest_step = self.longest_step.max(stride);
                    self.ends_constant = false;
                }
            }
        }
        self
    }

    /// The whole offset as one value, `extra` bytes further on.
    pub fn offset(&self, b: &Builder, extra: i32) -> Value {
        let constant = b.cx.i32(self.constant.wrapping_add(extra) as u32);
        let steps = self.steps.map(|steps| scale(b, steps, self.unit.into()));
        match steps.into_iter().chain(self.bytes).reduce(|x, y| b.add(x, y)) {
            Some(dynamic) if self.ends_constant => sum(b, constant, dynamic),
            Some(dynamic) => sum(b, dynamic, constant),
            None => constant,
        }
    }
}
