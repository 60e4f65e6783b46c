//! Errors that say where, sent through LLVM's diagnostics.

use std::fmt::Display;

use llvm_sys::core::*;

use super::{Function, Linkage, Module, Value, ValueKind, shim::*, text};

/// Printing an instruction takes time in step with the module, so only this many are shown.
const MOST_ERRORS: usize = 20;

/// The named metadata that makes later passes leave a failed module alone.
const FAILED: &str = "dxil.failed";

/// Where a problem is, and how that is worded.
#[derive(Clone, Copy)]
pub enum Place {
    /// `problem`
    Module,
    /// `file:line: in function f: problem`, for an instruction, a function or a global.
    At(Value),
    /// `problem (file:line: in function f)`, where LLVM's tests want the problem first.
    After(Value),
}

impl From<Value> for Place {
    fn from(value: Value) -> Place {
        Place::At(value)
    }
}

impl From<Function> for Place {
    fn from(function: Function) -> Place {
        Place::At(*function)
    }
}

/// The errors of the running pass.
#[derive(Default)]
pub(super) struct Report {
    pub(super) shown: Vec<String>,
    count: usize,
}

fn source_line(value: Value) -> String {
    let line = ffi!(LLVMGetDebugLocLine(value.raw()));
    if line == 0 {
        return String::new();
    }
    let mut length = 0;
    let file = ffi!(LLVMGetDebugLocFilename(value.raw(), &mut length));
    let file = text(file, length as usize);
    match value.kind() {
        ValueKind::Instruction => {
            format!("{file}:{line}:{}: ", ffi!(LLVMGetDebugLocColumn(value.raw())))
        }
        _ => format!("{file}:{line}: "),
    }
}

fn describe(place: Place, problem: impl Display) -> String {
    let (Place::At(value) | Place::After(value)) = place else { return problem.to_string() };
    let (owner, quote) = match value.kind() {
        ValueKind::Instruction if !value.is_erased() => {
            (format!("in function {}", value.function().name()), format!("\n  {value}"))
        }
        ValueKind::Function => (format!("in function {}", value.name()), String::new()),
        ValueKind::Global => (format!("in global {}", value.name()), String::new()),
        _ => return problem.to_string(),
    };
    match place {
        Place::At(_) => format!("{}{owner}: {problem}{quote}", source_line(value)),
        _ => format!("{problem} ({}{owner}){quote}", source_line(value)),
    }
}

impl Module {
    /// Records an error. The pass may go on to find more, and may leave the IR invalid.
    pub fn error(&self, place: impl Into<Place>, problem: impl Display) {
        let mut report = self.report.borrow_mut();
        report.count += 1;
        if report.count <= MOST_ERRORS {
            report.shown.push(describe(place.into(), problem));
        }
    }

    pub fn warning(&self, place: impl Into<Place>, problem: impl Display) {
        let text = describe(place.into(), problem);
        ffi!(dxil_diagnose(self.raw, text.as_ptr(), text.len(), false));
    }

    /// Whether this pass or an earlier one found an error.
    pub fn has_errors(&self) -> bool {
        self.report.borrow().count > 0 || !self.named_metadata(FAILED).is_empty()
    }

    /// Sends the recorded errors to the host, as one diagnostic as LLVM 22's `opt` exits at one.
    pub(super) fn flush_errors(&self) {
        let Report { mut shown, count } = self.report.take();
        if count == 0 {
            return;
        }
        if count > shown.len() {
            shown.push(format!("and {} more", count - shown.len()));
        }
        let text = shown.join("\nerror: ");
        ffi!(dxil_diagnose(self.raw, text.as_ptr(), text.len(), true));

        // `llc`, `clang` and LLVM 23's `opt` go on after an error, so leave them valid IR with nothing in it.
        self.add_named_metadata(FAILED, self.context().node(&[]));
        for function in self.definitions() {
            ffi!(dxil_delete_body(function.raw()));
            self.at_end(function.append_block("")).unreachable();
        }
        for unfinished in self.globals().into_iter().filter(|global| global.is_declaration()) {
            unfinished.set_linkage(Linkage::External);
        }
    }
}
