//! What instructions and calls do to memory and to other threads.

use llvm_sys::core::*;

use super::{
    AtomicOrdering, Attribute, AttributeSite, Builder, Context, Function, HOST_VERSION, Opcode,
    Value,
};

/// The value of a `memory(...)` attribute, which has a read and a write bit for each kind of memory.
#[derive(Clone, Copy)]
pub struct MemoryEffects(u64);

impl MemoryEffects {
    pub const NONE: Self = Self(0);
    /// `memory(inaccessiblemem: read)`
    pub const READS_HIDDEN: Self = Self(0b01 << 2);
    /// `memory(inaccessiblemem: readwrite)`
    pub const CHANGES_HIDDEN: Self = Self(0b11 << 2);
    /// `memory(readwrite, argmem: none, inaccessiblemem: none)`
    pub const CHANGES_VISIBLE: Self = Self(0b11 << 6);

    const WRITE_BITS: u64 = 0xaaaa_aaaa;
}

impl Context {
    pub fn memory_attribute(self, effects: MemoryEffects) -> Attribute {
        self.attribute("memory", effects.0)
    }
}

impl Function {
    /// Makes the optimiser assume nothing about `float` denormals in this function.
    pub fn set_float_denormals_unknown(self) {
        let (cx, site) = (self.ty().context(), AttributeSite::Function);
        let attribute = if HOST_VERSION < 23 {
            cx.string_attribute("denormal-fp-math-f32", "dynamic,dynamic")
        } else {
            const FLOAT_IS_DYNAMIC: u64 = 0xf0;
            let old = self.attributes(site).into_iter().find(|old| old.is("denormal_fpenv"));
            cx.attribute("denormal_fpenv", old.map_or(0, Attribute::number) | FLOAT_IS_DYNAMIC)
        };
        self.add_attribute(site, attribute);
    }
}

impl Value {
    /// The `memory` attribute of a function or a call.
    pub fn memory_attribute(self) -> Option<Attribute> {
        self.attributes(AttributeSite::Function).into_iter().find(|found| found.is("memory"))
    }

    /// Whether the attributes of a function or a call say that it writes no memory.
    pub fn only_reads_memory(self) -> bool {
        self.memory_attribute().is_some_and(|found| found.number() & MemoryEffects::WRITE_BITS == 0)
    }

    /// Whether an atomic access or a fence has the `syncscope` of this name.
    pub fn has_scope(self, name: &str) -> bool {
        let context = self.ty().context().0;
        let wanted = ffi!(LLVMGetSyncScopeID(context, name.as_ptr().cast(), name.len()));
        self.ordering() != AtomicOrdering::NotAtomic
            && ffi!(LLVMGetAtomicSyncScopeID(self.raw())) == wanted
    }

    /// The ordering of a `cmpxchg` that finds another value.
    pub fn failure_ordering(self) -> AtomicOrdering {
        ffi!(LLVMGetCmpXchgFailureOrdering(self.checked(&[Opcode::AtomicCmpXchg]))).into()
    }
}

impl Builder<'_> {
    /// A copy of a direct call that has none of its operand bundles.
    pub fn copy_without_bundles(&self, call: Value) -> Value {
        let arguments = call.arguments();
        let copy = self.call(call.callee().expect("a direct call"), &arguments);
        let parameters = (0..arguments.len() as u32).map(AttributeSite::Parameter);
        for site in parameters.chain([AttributeSite::Return, AttributeSite::Function]) {
            call.attributes(site).into_iter().for_each(|found| copy.add_attribute(site, found));
        }
        for (kind, node) in call.attachments() {
            copy.set_attachment(kind, Some(node));
        }
        ffi!(LLVMSetInstructionCallConv(copy.raw(), LLVMGetInstructionCallConv(call.raw())));
        copy.with_fast_math(call.fast_math())
    }
}
