//! Checked handles: a [`Value`] gives its pointer only while what it names is allocated.
//!
//! A handle holds the time at which it was made, on a clock that ticks whenever a value is freed.
//! If the clock has not moved since, nothing more is checked. Otherwise the thread's [`Ledger`] says
//! whether that address has been freed since, so a new value in the old one's memory fools nobody.

use std::{
    cell::RefCell,
    hash::{Hash, Hasher},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use llvm_sys::prelude::*;

use super::{AddressMap, shim::*};

type Time = u64;

/// All threads share the clock, as a static is quicker to read than a library's thread-local.
static CLOCK: AtomicU64 = AtomicU64::new(0);

/// When a value was last freed at any of the addresses that share each slot, and when all handles
/// of some thread last ended. A handle that is newer than both needs no look at the ledger.
static LAST_FREED: [AtomicU64; 1024] = [const { AtomicU64::new(0) }; 1024];
static LAST_END: AtomicU64 = AtomicU64::new(0);

fn last_freed(raw: LLVMValueRef) -> &'static AtomicU64 {
    &LAST_FREED[raw.addr() / align_of::<u128>() % LAST_FREED.len()]
}

fn tick() -> Time {
    CLOCK.fetch_add(1, Relaxed) + 1
}

/// For each address, the time from which handles to it are good.
#[derive(Default)]
struct Ledger {
    by_address: AddressMap<LLVMValueRef, Time>,
    otherwise: Time,
}

impl Ledger {
    fn good_from(&self, raw: LLVMValueRef) -> Time {
        self.by_address.get(&raw).copied().unwrap_or(self.otherwise)
    }
}

thread_local! {
    static LEDGER: RefCell<Ledger> = RefCell::default();
}

/// Any of LLVM's values: an instruction, a constant, a parameter, a block, a function or a global.
#[derive(Clone, Copy)]
pub struct Value {
    raw: LLVMValueRef,
    made: Time,
}

impl Value {
    /// A handle to a value that LLVM has just given.
    #[inline(always)]
    pub(super) fn new(raw: LLVMValueRef) -> Value {
        Value { raw, made: CLOCK.load(Relaxed) }
    }

    #[inline(always)]
    pub(super) fn from_raw(raw: LLVMValueRef) -> Option<Value> {
        if raw.is_null() { None } else { Some(Value::new(raw)) }
    }

    /// The pointer, for a call into LLVM.
    #[inline(always)]
    pub(super) fn raw(self) -> LLVMValueRef {
        assert!(!self.is_freed(), "a value was used after it was freed");
        self.raw
    }

    #[inline(always)]
    pub(super) fn is_freed(self) -> bool {
        self.made != CLOCK.load(Relaxed) && self.is_freed_by_ledger()
    }

    /// The same value, checked now, which spares its next uses a look at the ledger.
    pub fn renewed(self) -> Value {
        Value::new(self.raw())
    }

    #[inline(never)]
    fn is_freed_by_ledger(self) -> bool {
        self.made < last_freed(self.raw).load(Relaxed).max(LAST_END.load(Relaxed))
            && LEDGER.with_borrow(|ledger| self.made < ledger.good_from(self.raw))
    }
}

/// The pointers of several values, as the array that LLVM reads.
pub(super) fn raw_values(values: &[Value]) -> Vec<LLVMValueRef> {
    values.iter().map(|value| value.raw()).collect()
}

impl PartialEq for Value {
    #[inline(always)]
    fn eq(&self, other: &Value) -> bool {
        self.raw == other.raw
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.raw.hash(hasher);
    }
}

/// `freeing.cpp` calls this for every value that it lets LLVM free.
#[unsafe(no_mangle)]
extern "C" fn dxil_note_freed(raw: LLVMValueRef) {
    let now = tick();
    last_freed(raw).fetch_max(now, Relaxed);
    LEDGER.with_borrow_mut(|ledger| ledger.by_address.insert(raw, now));
}

/// Ends every handle that this thread has made.
pub(super) fn end_all() {
    let now = tick();
    LAST_END.fetch_max(now, Relaxed);
    LEDGER.set(Ledger { by_address: AddressMap::default(), otherwise: now });
}

/// Runs code that may free any value. That ends every handle, but those to what is left of `kept`.
pub(super) fn end_all_after<T>(kept: &[Value], work: impl FnOnce() -> T) -> T {
    let mut kept = raw_values(kept);
    let times: Vec<Time> =
        LEDGER.with_borrow(|ledger| kept.iter().map(|&raw| ledger.good_from(raw)).collect());
    let watch = ffi!(dxil_start_watching(kept.as_ptr(), kept.len()));
    let result = work();
    ffi!(dxil_stop_watching(watch, kept.as_mut_ptr()));

    end_all();
    let survivors = kept.into_iter().zip(times).filter(|(raw, _)| !raw.is_null());
    LEDGER.with_borrow_mut(|ledger| ledger.by_address.extend(survivors));
    result
}
