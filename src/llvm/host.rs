//! The boundary with the host: the plugin's entry points and the calls that `host.cpp` makes.

use std::{
    cell::{Cell, RefCell},
    ffi::{c_char, c_void},
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use llvm_sys::{core::*, prelude::*};

use super::{Function, Linkage, Module, Place, Value, ValueKind, shim::*, text};
use crate::{PASSES, backend, passes::lanes};

/// A pass, under the one name that both pass managers know it by.
pub struct Pass {
    name: &'static str,
    run: fn(&Module),
    has_flag: bool,
    per_function: bool,
    at_pipeline_start: bool,
}

impl Pass {
    pub const fn new(name: &'static str, run: fn(&Module)) -> Pass {
        Pass { name, run, has_flag: true, per_function: false, at_pipeline_start: false }
    }

    /// A pass that only `-passes=` can name. Each legacy flag slows `opt`'s start.
    pub const fn without_flag(name: &'static str, run: fn(&Module)) -> Pass {
        Pass { has_flag: false, ..Pass::new(name, run) }
    }

    /// Also lets the pass stand inside `function(...)`. See [`Module::definitions`].
    pub const fn per_function(self) -> Pass {
        Pass { per_function: true, ..self }
    }

    /// Also runs the pass first in the `-O0` to `-O3` pipelines of the `dxil` target.
    pub const fn at_pipeline_start(self) -> Pass {
        Pass { at_pipeline_start: true, ..self }
    }
}

/// `host.cpp` has this many slots.
const _: () = assert!(PASSES.len() <= 40);

thread_local! {
    static BURIED: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
    static PANIC: Cell<String> = const { Cell::new(String::new()) };
}

/// Keeps an erased value allocated until the pass ends.
pub(super) fn bury(value: Value) {
    BURIED.with_borrow_mut(|buried| buried.push(value));
}

/// Erases a function or global. It stays in the module, marked and nameless, until the pass ends.
pub(super) fn bury_symbol(symbol: Value) {
    if !is_buried(symbol) {
        symbol.named("").set_linkage(Linkage::ExternalWeak);
        bury(symbol);
    }
}

pub(super) fn is_buried(symbol: Value) -> bool {
    symbol.linkage() == Linkage::ExternalWeak && symbol.name().is_empty()
}

impl Module {
    /// Frees the erased instructions now, while their memory is in the cache and can be reused.
    /// Handles to them must not be used again.
    pub fn reclaim(&self) {
        BURIED.with_borrow_mut(|buried| {
            for instruction in buried.extract_if(.., |value| value.kind() == ValueKind::Instruction)
            {
                ffi!(LLVMDeleteInstruction(instruction.0));
            }
        });
    }
}

pub(super) fn free_buried() {
    for value in BURIED.take() {
        if value.is_used() {
            value.replace_uses(value.ty().poison());
        }
        match value.kind() {
            ValueKind::Function => ffi!(LLVMDeleteFunction(value.0)),
            ValueKind::Global => ffi!(LLVMDeleteGlobal(value.0)),
            _ => ffi!(LLVMDeleteInstruction(value.0)),
        }
    }
}

/// Runs Rust code on a module that has not failed yet. No panic gets past this.
fn guard(raw: LLVMModuleRef, only: LLVMValueRef, name: &str, work: impl FnOnce(&Module)) {
    static SETUP: Once = Once::new();
    SETUP.call_once(|| {
        let _ = env_logger::try_init();
        panic::set_hook(Box::new(|info| PANIC.set(info.to_string())));
    });
    let only = Value::from_raw(only).map(Function);
    let module = Module { raw, only, report: RefCell::default(), declarations: RefCell::default() };
    if !module.has_errors() && panic::catch_unwind(AssertUnwindSafe(|| work(&module))).is_err() {
        module.error(Place::Module, format!("internal error in {name}: {}", PANIC.take()));
    }
    free_buried();
    module.flush_errors();
}

#[repr(C)]
struct PassDescription {
    name: *const u8,
    length: usize,
    has_flag: bool,
    per_function: bool,
    at_pipeline_start: bool,
}

#[unsafe(no_mangle)]
extern "C" fn dxil_describe_pass(index: u32, out: *mut PassDescription) -> bool {
    let Some(pass) = PASSES.get(index as usize) else { return false };
    let Pass { name, has_flag, per_function, at_pipeline_start, .. } = *pass;
    let (length, name) = (name.len(), name.as_ptr());
    // SAFETY: `host.cpp` passes the address of a local of this layout.
    unsafe {
        out.write(PassDescription { name, length, has_flag, per_function, at_pipeline_start })
    };
    true
}

#[unsafe(no_mangle)]
extern "C" fn dxil_run_pass(index: u32, module: LLVMModuleRef, only: LLVMValueRef) {
    let pass = &PASSES[index as usize];
    guard(module, only, pass.name, pass.run);
}

#[unsafe(no_mangle)]
extern "C" fn dxil_emit(
    module: LLVMModuleRef,
    as_text: bool,
    is_verified: bool,
    stream: *mut c_void,
) {
    guard(module, std::ptr::null_mut(), "dxil-emit", |module| {
        let output = backend::emit(module, as_text, is_verified);
        if !module.has_errors() {
            ffi!(dxil_write(stream, output.as_ptr(), output.len()));
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn dxil_splits_by_lane(name: *const c_char, length: usize) -> bool {
    lanes::splits_by_lane(&text(name, length))
}

#[unsafe(no_mangle)]
extern "C" fn dxil_keeps_scalar(name: *const c_char, length: usize, operand: u32) -> bool {
    lanes::keeps_scalar(&text(name, length), operand)
}

#[unsafe(no_mangle)]
extern "C" fn dxil_overloads_on(name: *const c_char, length: usize, operand: i32) -> bool {
    lanes::overloads_on(&text(name, length), operand.try_into().ok())
}

/// LLVM's `PassPluginLibraryInfo`.
#[repr(C)]
struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const u8,
    register_passes: unsafe extern "C" fn(*mut c_void),
    before_codegen: *const c_void,
}

#[unsafe(no_mangle)]
extern "C" fn llvmGetPassPluginInfo() -> PluginInfo {
    PluginInfo {
        api_version: 2,
        name: c"dxil".as_ptr(),
        version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr(),
        register_passes: dxil_register_passes,
        before_codegen: std::ptr::null(),
    }
}

#[used]
#[unsafe(link_section = ".init_array")]
static ON_LOAD: unsafe extern "C" fn() = dxil_register_target;
