//! A pointer as the pointer that it comes from, and a number of bytes from there.

use super::variables::held_type;
use crate::llvm::{Builder, GepStep, Module, Opcode, Value};

/// The longest chain of GEPs or constant expressions that a module may have.
pub const GEP_DEPTH: u32 = 1024;

/// No scalar needs more alignment than 8 bytes.
const MOST_TRAILING_ZEROS: u32 = 3;

/// `index * stride` bytes.
pub struct Term {
    pub index: Value,
    pub stride: u64,
    pub may_be_negative: bool,
}

/// A pointer as `root + constant + terms`.
pub struct Address {
    pub root: Value,
    pub constant: i64,
    /// Those of the last GEP come first.
    pub terms: Vec<Term>,
    /// How many of the terms come from GEPs after the last one that is wholly constant.
    pub terms_after_constant: Option<usize>,
}

impl Address {
    /// Follows every GEP, so the root is none.
    pub fn of(module: &Module, pointer: Value) -> Address {
        // The bound ends a cycle of GEPs, which unreachable code may hold.
        Address::of_last(module, pointer, 2 * GEP_DEPTH as usize)
    }

    /// Follows at most `count` GEPs.
    pub fn of_last(module: &Module, pointer: Value, count: usize) -> Address {
        let mut address =
            Address { root: pointer, constant: 0, terms: Vec::new(), terms_after_constant: None };
        for _ in 0..count {
            let gep = address.root;
            let is_gep = gep.operator() == Some(Opcode::GetElementPtr);
            let Some(steps) = is_gep.then(|| gep.gep_steps(module)).flatten() else { break };
            address.root = gep.operand(0);
            let may_be_negative = !gep.is_inbounds() || held_type(address.root).is_none();
            let later_terms = address.terms.len();
            for step in steps {
                match step {
                    GepStep::Bytes(n) => address.constant = address.constant.wrapping_add(n),
                    GepStep::Scaled { index, stride } => {
                        address.terms.push(Term { index, stride, may_be_negative });
                    }
                }
            }
            if address.terms.len() == later_terms {
                address.terms_after_constant.get_or_insert(later_terms);
            }
        }
        address
    }

    /// A power of two, up to 8, that divides the constant and each term.
    pub fn alignment(&self, module: &Module) -> u64 {
        let zeros = self.terms.iter().map(|term| match term.stride.trailing_zeros() {
            enough @ MOST_TRAILING_ZEROS.. => enough,
            zeros => zeros + module.known_trailing_zeros(term.index),
        });
        1 << zeros.fold(self.constant.trailing_zeros().min(MOST_TRAILING_ZEROS), u32::min)
    }

    /// The distance from the root in bytes, as an `i32`.
    pub fn offset(&self, b: &Builder) -> Value {
        self.terms.iter().fold(b.cx.i32(self.constant as u32), |sum, term| {
            let bytes = b.mul(b.resize(term.index, sum.ty(), true), b.cx.i32(term.stride as u32));
            if sum.is_zero() { bytes } else { b.add(sum, bytes) }
        })
    }
}
