//! What to run a shader on, and what must come out.

use crate::format::{Format, Rule};
use anyhow::{Context, Result, bail};
use std::fmt;

/// The data of a resource, or of each slot of a resource array.
pub struct Buffer {
    pub name: String,
    pub format: Format,
    pub channels: usize,
    pub slots: Vec<Vec<u8>>,
}

/// A register: its class (`t`, `u` or `b`), space and number.
#[derive(Clone, Copy, PartialEq)]
pub struct Register {
    pub class: char,
    pub space: u32,
    pub number: u32,
}

pub struct Check {
    pub buffer: usize,
    pub format: Format,
    pub rule: Rule,
    pub expected: Vec<u8>,
}

#[derive(Default)]
pub struct Pipeline {
    pub buffers: Vec<Buffer>,
    /// The register of a buffer's first slot, and the buffer.
    pub bindings: Vec<(Register, usize)>,
    pub checks: Vec<Check>,
    pub groups: [u32; 3],
}

impl Pipeline {
    pub fn find(&self, name: &str) -> Result<usize> {
        let found = self.buffers.iter().position(|buffer| buffer.name == name);
        found.with_context(|| format!("no buffer is named {name}"))
    }

    /// Binds a buffer as a resource of the given HLSL kind.
    pub fn bind(&mut self, buffer: usize, kind: &str, space: u32, number: u32) -> Result<()> {
        let class = match kind {
            "Buffer" | "StructuredBuffer" | "ByteAddressBuffer" => 't',
            "RWBuffer" | "RWStructuredBuffer" | "RWByteAddressBuffer" => 'u',
            "ConstantBuffer" => 'b',
            _ => bail!("resources of kind {kind} are not supported"),
        };
        self.bindings.push((Register { class, space, number }, buffer));
        Ok(())
    }

    /// The buffer and slot bound at each register from `first` on, by distance from it.
    pub fn slots_from(&self, first: Register) -> impl Iterator<Item = (u32, usize, usize)> {
        let alike = move |r: Register| (r.class, r.space) == (first.class, first.space);
        self.bindings.iter().filter(move |(r, _)| alike(*r)).flat_map(move |&(r, buffer)| {
            (0..self.buffers[buffer].slots.len()).filter_map(move |slot| {
                Some(((r.number + slot as u32).checked_sub(first.number)?, buffer, slot))
            })
        })
    }

    /// The first difference of each check that fails.
    pub fn mismatches(&self) -> Vec<String> {
        self.checks.iter().filter_map(|check| self.mismatch(check)).collect()
    }

    fn mismatch(&self, Check { buffer, format, rule, expected }: &Check) -> Option<String> {
        let Buffer { name, slots, .. } = &self.buffers[*buffer];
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

impl fmt::Display for Buffer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, format, slots, .. } = self;
        let (kind, bits) =
            (["Int", "UInt", "Hex", "Float"][format.number as usize], format.size * 8);
        writeln!(
            out,
            "- Name: {name}\n  Format: {kind}{bits}\n  ArraySize: {}\n  Data:",
            slots.len()
        )?;
        slots.iter().try_for_each(|slot| {
            let values: Vec<_> = format.decode(slot).map(|bits| format.show(bits)).collect();
            writeln!(out, "    - [ {} ]", values.join(", "))
        })
    }
}
