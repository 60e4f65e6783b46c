//! The start and end of a pass's run.

use std::{
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use llvm_sys::prelude::*;

use super::{Function, Linkage, Module, Place, Value, ValueKind, handle, remarks, shim::*};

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
    pub fn reclaim(&self) {
        BURIED.with_borrow_mut(|buried| {
            for instruction in buried.extract_if(.., |value| value.kind() == ValueKind::Instruction)
            {
                ffi!(dxil_delete(instruction.raw()));
            }
        });
    }
}

pub(super) fn free_buried() {
    for value in BURIED.take() {
        if value.is_used() {
            value.replace_uses(value.ty().poison());
        }
        ffi!(dxil_delete(value.raw()));
    }
}

/// Runs Rust code on a module that has not failed yet. No panic gets past this.
pub fn guard(raw: LLVMModuleRef, only: LLVMValueRef, name: &str, work: impl FnOnce(&Module)) {
    static SETUP: Once = Once::new();
    SETUP.call_once(|| {
        let _ = env_logger::try_init();
        panic::set_hook(Box::new(|info| PANIC.set(info.to_string())));
    });
    let only = Value::from_raw(only).map(Function);
    let module = Module::new(raw, only);
    let attempt = || panic::catch_unwind(AssertUnwindSafe(|| work(&module)));
    if !module.has_errors() && remarks::during(&module, name, attempt).is_err() {
        module.error(Place::Module, format!("internal error in {name}: {}", PANIC.take()));
    }
    free_buried();
    module.flush_errors();
    handle::end_all();
}

/// Answers a question that one of LLVM's passes asks about its module. `None` after a panic.
pub fn read_only<T>(raw: LLVMModuleRef, question: fn(&Module) -> T) -> Option<T> {
    let module = Module::new(raw, None);
    panic::catch_unwind(AssertUnwindSafe(|| question(&module))).ok()
}
