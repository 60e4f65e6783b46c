//! A safe layer over LLVM's C API, and the only place with `unsafe`.
//!
//! [`Value`], [`Block`], [`Type`] and [`Metadata`] are copyable handles into the module of the
//! running pass, and cannot leave its thread.
//!
//! No function here touches a freed value: each use of a handle is [checked](handle), and one whose
//! value is gone panics. So does an accessor that is given the wrong kind of value. The pass
//! boundary turns a panic into an error. A value is freed
//!
//! - by a function whose comment says so, such as [`Module::reclaim`] and [`Value::inline`];
//! - if it is a constant that is made of one that is replaced;
//! - by [`Module::run_passes`], which leaves only handles to the functions and globals that remain;
//! - at the end of the pass. Until then, what is only erased stays allocated.
//!
//! Types, attributes and metadata nodes are not checked, as LLVM frees them only with the context,
//! which outlives the pass. Nor is it checked that the IR is valid before LLVM works on it.
#![allow(unsafe_code)]

/// Calls into LLVM.
macro_rules! ffi {
    ($call:expr) => {
        // SAFETY: handles are checked to be live and of the right kind, as the module comment explains.
        unsafe { $call }
    };
}

mod annotations;
mod bitstream;
mod builder;
mod constant;
mod debug;
mod diagnostic;
mod effects;
mod encoding;
mod function;
mod handle;
mod host;
mod instruction;
mod maps;
mod metadata;
mod module;
mod options;
mod rebuild;
mod remarks;
mod retype;
mod scratch;
mod shim;
mod target;
mod target_layout;
#[cfg(test)]
pub mod testing;
mod types;
mod value;
mod version;

use std::ffi::{CStr, CString, c_char};

use llvm_sys::prelude::LLVMValueRef;

pub use builder::Builder;
pub use {
    bitstream::BitcodeBlock,
    debug::{DebugKind, DebugNode, Link, VariableRecord, compress},
    diagnostic::Place,
    effects::MemoryEffects,
    function::{Attribute, AttributeSite, Block, Function},
    handle::Value,
    host::{guard, read_only},
    inkwell::{
        AtomicOrdering, AtomicRMWBinOp, FloatPredicate, IntPredicate, module::Linkage,
        values::InstructionOpcode as Opcode,
    },
    instruction::{FastMath, GepStep},
    maps::{AddressMap, AddressSet},
    metadata::Metadata,
    module::{Global, Module},
    options::{Flag, Limit, TextFlag},
    rebuild::GepFlags,
    scratch::with_scratch_module,
    types::{Context, Type, TypeKind},
    value::ValueKind,
    version::{GVN_WITHOUT_COPIES, HAS_BYTE_TYPES, HOST_VERSION, running_version},
};

/// Walks a list of values. The successor is read first, so an item may be erased.
fn values(
    first: LLVMValueRef,
    next: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef,
) -> impl Iterator<Item = Value> {
    std::iter::successors(Value::from_raw(first), move |at| Value::from_raw(ffi!(next(at.raw()))))
}

/// Walks another of LLVM's linked lists, which must not change until the walk ends.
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

/// A slice of types or numbers, as the array that LLVM reads.
fn array<T: Copy, R>(items: &[T]) -> *mut R {
    const { assert!(size_of::<T>() == size_of::<R>()) };
    items.as_ptr().cast_mut().cast()
}
