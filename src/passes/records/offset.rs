//! Byte offsets into a record, kept as sums so that what divides them stays known.

use std::ops::Range;

use num_integer::gcd;

use crate::{
    ir::address::{Address, Term},
    llvm::{Builder, Module, Value},
};

/// The offsets `residue + n * step` for any `n`. With a step of 0 there is only one.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub residue: i64,
    pub step: u64,
}

impl Lattice {
    /// The last of the offsets that lies among some bytes.
    pub fn last_in(self, bytes: &Range<u64>) -> Option<u64> {
        let last_byte = bytes.end as i64 - 1;
        let last = match self.step {
            0 => self.residue,
            step => last_byte - last_byte.wrapping_sub(self.residue).rem_euclid(step as i64),
        };
        u64::try_from(last).ok().filter(|last| bytes.contains(last))
    }

    /// The same places, counted from a later byte.
    pub fn from(self, start: u64) -> Lattice {
        Lattice { residue: self.residue.wrapping_sub(start as i64), ..self }
    }

    /// Where the offsets fall within the elements of an array.
    pub fn within(self, stride: u64) -> Lattice {
        let step = gcd(self.step, stride);
        Lattice { residue: self.residue.rem_euclid(step as i64), step: step % stride }
    }
}

/// `constant` plus each `index * stride`. The indices are `i32`.
#[derive(Clone, Default)]
pub struct Offset {
    pub constant: i64,
    pub terms: Vec<(Value, u64)>,
}

/// A stride gains at most this many zero bits from its index.
const MOST_ZEROS: u32 = 8;

impl Offset {
    pub fn of(b: &Builder, address: &Address) -> Offset {
        let terms = address.terms.iter().filter(|term| term.stride != 0).map(|term| {
            let index = b.resize(term.index, b.cx.int(32), true);
            match extra_zeros(b.module, term) {
                0 => (index, term.stride),
                zeros => (b.ashr(index, b.cx.i32(zeros)), term.stride << zeros),
            }
        });
        Offset { constant: i64::from(address.constant as i32), terms: terms.collect() }
    }

    /// A number that divides every offset which an address can have.
    pub fn unit_of(module: &Module, address: &Address) -> u64 {
        let strides = address.terms.iter().map(|term| term.stride << extra_zeros(module, term));
        strides.fold(u64::from((address.constant as i32).unsigned_abs()), gcd)
    }

    pub fn lattice(&self) -> Lattice {
        let step = self.terms.iter().map(|&(_, stride)| stride).fold(0, gcd);
        Lattice { residue: self.constant, step }
    }

    pub fn plus(&self, bytes: i64) -> Offset {
        Offset { constant: self.constant + bytes, terms: self.terms.clone() }
    }

    /// The offset in units that divide all its strides, rounded down.
    pub fn in_units(&self, b: &Builder, unit: u64) -> Value {
        let start = b.cx.i32(self.constant.div_euclid(unit as i64) as u32);
        self.terms.iter().fold(start, |sum, &(index, stride)| {
            let scaled = match stride / unit {
                1 => index,
                factor => b.mul(index, b.cx.i32(factor as u32)),
            };
            if sum.is_zero() { scaled } else { b.add(scaled, sum) }
        })
    }

    /// For an offset into an array: the index of the element, and the offset within it.
    pub fn split(&self, b: &Builder, stride: u64) -> (Value, Offset) {
        let Lattice { residue, step } = self.lattice().within(stride);
        if step == 0 {
            return (self.in_units(b, stride), Offset { constant: residue, terms: Vec::new() });
        }
        let (steps, per_element) = (self.in_units(b, step), b.cx.i32((stride / step) as u32));
        let within = Offset { constant: residue, terms: vec![(b.urem(steps, per_element), step)] };
        (b.udiv(steps, per_element), within)
    }
}

/// An index of bytes is often a multiple of the size that is really stepped over.
fn extra_zeros(module: &Module, term: &Term) -> u32 {
    if term.stride == 1 { module.known_trailing_zeros(term.index).min(MOST_ZEROS) } else { 0 }
}
