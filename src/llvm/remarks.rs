//! Remarks under `-pass-remarks`: what the running pass rewrote, as what, and where.
//!
//! A pass makes the new code before an instruction and then erases it. So each erasure of an
//! instruction that the pass was given is a remark, and no pass has to ask for one.

use std::{cell::RefCell, ffi::CString};

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Module, Opcode, Value, c_string, c_text, shim::*};

struct Remarks {
    pass: CString,
    /// The instructions that the pass was given and has not erased.
    given: FxHashSet<Value>,
    /// The new instructions that a remark has named.
    named: FxHashSet<Value>,
}

thread_local! {
    /// `None` unless the user wants remarks from the running pass.
    static REMARKS: RefCell<Option<Remarks>> = const { RefCell::new(None) };
}

/// Runs a pass's work, with remarks if the user wants them.
pub(super) fn during<T>(module: &Module, pass: &str, work: impl FnOnce() -> T) -> T {
    let pass = c_string(pass.split('<').next().unwrap_or(pass));
    let remarks = ffi!(dxil_wants_remarks(module.raw, pass.as_ptr())).then(|| {
        let given = module.definitions().into_iter().flat_map(|f| f.instructions()).collect();
        Remarks { pass, given, named: FxHashSet::default() }
    });
    let outer = REMARKS.replace(remarks);
    let result = work();
    REMARKS.set(outer);
    result
}

/// The name of what a call calls, or of another instruction's opcode.
fn label(instruction: Value) -> String {
    match instruction.callee() {
        Some(callee) => callee.name(),
        None => c_text(ffi!(dxil_opcode_name(instruction.instruction()))),
    }
}

/// Such as `fsub, 2 x fmul`.
fn summary(instructions: &[Value]) -> String {
    let mut counts = IndexMap::<String, usize>::new();
    for &instruction in instructions {
        *counts.entry(label(instruction)).or_default() += 1;
    }
    let entry = |(label, count)| if count == 1 { label } else { format!("{count} x {label}") };
    counts.into_iter().map(entry).collect::<Vec<_>>().join(", ")
}

impl Remarks {
    /// The new instructions just before this one, in order.
    fn take_replacement(&mut self, old: Value) -> Vec<Value> {
        let before = std::iter::successors(old.previous(), |at| at.previous());
        let mut new: Vec<Value> =
            before.take_while(|at| !self.given.contains(at) && self.named.insert(*at)).collect();
        new.reverse();
        new
    }

    fn report(&mut self, old: Value) {
        self.named.remove(&old);
        if !self.given.remove(&old) {
            return;
        }
        let what = match old.name() {
            name if name.is_empty() => label(old),
            name => format!("%{name} = {}", label(old)),
        };
        let change = match self.take_replacement(old) {
            new if !new.is_empty() => format!("rewrote {what} as {}", summary(&new)),
            _ if old.is(Opcode::Call) => format!("removed {what}"),
            _ => return,
        };
        let text = format!("in function {}: {change}", old.function().name());
        ffi!(dxil_remark(self.pass.as_ptr(), old.placed(), text.as_ptr(), text.len()));
    }
}

/// Called just before an instruction is erased.
pub(super) fn note_erasure(instruction: Value) {
    REMARKS.with_borrow_mut(|remarks| {
        if let Some(remarks) = remarks {
            remarks.report(instruction);
        }
    });
}
