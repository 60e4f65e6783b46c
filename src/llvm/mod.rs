//! A safe layer over LLVM's C API, and the only place with `unsafe`.
//!
//! [`Value`], [`Type`], [`Block`] and [`Metadata`] are copyable handles into the module of the
//! running pass. They cannot leave its thread, and no pass keeps one after it returns. Erased
//! instructions, functions and globals are freed only then, so a stale handle is never dangling.
//! An accessor that LLVM defines for one kind of value checks the kind first; a wrong one panics,
//! and the pass boundary turns that into an error.
#![allow(unsafe_code)]

/// Calls into LLVM.
macro_rules! ffi {
    ($call:expr) => {
        // SAFETY: handles are live and their kinds are checked, as the module comment explains.
        unsafe { $call }
    };
}

mod builder;
mod constant;
mod diagnostic;
mod encoding;
mod function;
mod host;
mod instruction;
mod metadata;
mod module;
mod rebuild;
mod shim;
mod types;
mod value;

use std::ffi::{CStr, CString, c_char};

pub use builder::Builder;
pub use {
    diagnostic::Place,
    function::{Attribute, AttributeSite, Block, Dominators, Function},
    host::guard,
    inkwell::{
        AtomicOrdering, AtomicRMWBinOp, FloatPredicate, IntPredicate, module::Linkage,
        values::InstructionOpcode as Opcode,
    },
    instruction::{FastMath, GepStep},
    metadata::Metadata,
    module::{Global, Module},
    rebuild::GepFlags,
    types::{Context, Type, TypeKind},
    value::{Value, ValueKind},
};

/// Walks one of LLVM's linked lists. The successor is read first, so an item may be erased.
fn chain<T>(
    first: *mut T,
    next: unsafe extern "C" fn(*mut T) -> *mut T,
) -> impl Iterator<Item = *mut T> {
    let mut at = first;
    std::iter::from_fn(move || {
        let item = (!at.is_null()).then_some(at)?;
        at = ffi!(next(item));
        Some(item)
    })
}

/// Borrows bytes that LLVM owns.
fn bytes<'a>(data: *const c_char, length: usize) -> &'a [u8] {
    if length == 0 { &[] } else { ffi!(std::slice::from_raw_parts(data.cast(), length)) }
}

/// Copies text that LLVM owns.
pub fn text(data: *const c_char, length: usize) -> String {
    String::from_utf8_lossy(bytes(data, length)).into_owned()
}

/// Copies a C string that LLVM owns. Null is the empty string.
fn c_text(data: *const c_char) -> String {
    if data.is_null() { String::new() } else { ffi!(CStr::from_ptr(data)).to_string_lossy().into() }
}

/// Takes over a string that LLVM allocated for us.
fn take_message(message: *mut c_char) -> String {
    let copy = c_text(message);
    ffi!(llvm_sys::core::LLVMDisposeMessage(message));
    copy
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

/// A slice of `repr(transparent)` handles, as the array that LLVM reads.
fn array<T, R>(handles: &[T]) -> *mut R {
    handles.as_ptr().cast_mut().cast()
}
