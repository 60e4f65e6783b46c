//! What a buffer must hold after the run.

use super::buffer::Buffer;
use super::format::{Format, Rule};

pub struct Check {
    pub buffer: usize,
    pub format: Format,
    pub rule: Rule,
    pub expected: Vec<u8>,
}

impl Check {
    /// The first difference, if there is one.
    pub fn mismatch(&self, Buffer { name, slots, .. }: &Buffer) -> Option<String> {
        let Self { format, rule, expected, .. } = self;
        let got = slots.concat();
        if got.len() != expected.len() {
            return Some(format!("{name} has {} bytes, expected {}", got.len(), expected.len()));
        }
        let mut pairs = format.decode(&got).zip(format.decode(expected)).enumerate();
        let (index, (x, y)) = pairs.find(|&(_, (x, y))| !format.agrees(*rule, x, y))?;
        let (got, expected) = (format.show(x), format.show(y));
        Some(format!("{name}[{index}] is {got} ({x:#x}), expected {expected} ({y:#x})"))
    }
}
