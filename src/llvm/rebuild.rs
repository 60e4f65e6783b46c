//! What passes need to rebuild memory and control flow in another form.

use llvm_sys::{LLVMAtomicOrdering::*, core::*, target::LLVMElementAtOffset};

use super::{
    Block, Builder, Global, Module, Opcode, Type, TypeKind, Value, builder::NO_NAME,
    handle::raw_values, shim::*,
};

/// The `inbounds`, `nusw` and `nuw` of a GEP.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GepFlags(u32);

impl GepFlags {
    pub const INBOUNDS_NUW: Self = Self(7);
}

impl Value {
    pub fn gep_flags(self) -> GepFlags {
        GepFlags(ffi!(LLVMGEPGetNoWrapFlags(self.checked(&[Opcode::GetElementPtr]))))
    }

    /// Copies the fast-math, wrapping and exactness flags, if both instructions are of one kind.
    pub fn with_flags_of(self, source: Value) -> Value {
        if self.opcode() == source.opcode() {
            ffi!(dxil_copy_flags(self.instruction(), source.instruction()));
        }
        self
    }

    /// Replaces a direct call with its callee's body. If that works, the call is freed.
    pub fn inline(self) -> bool {
        assert!(self.callee().is_some_and(|callee| !callee.is_declaration()));
        ffi!(dxil_inline(self.placed()))
    }

    pub fn drop_tail_mark(self) {
        ffi!(LLVMSetTailCall(self.checked(&[Opcode::Call]), 0));
    }

    /// The instruction before this one in its function's text.
    pub fn earlier(self) -> Option<Value> {
        self.previous().or_else(|| {
            let block = ffi!(LLVMGetPreviousBasicBlock(self.block().raw()));
            (!block.is_null()).then(|| Block::new(block).terminator())
        })
    }

    /// Makes a load or store an ordinary one.
    pub fn drop_ordering(self) {
        let raw = self.checked(&[Opcode::Load, Opcode::Store]);
        ffi!(LLVMSetOrdering(raw, LLVMAtomicOrderingNotAtomic));
        ffi!(LLVMSetVolatile(raw, 0));
        ffi!(LLVMSetAtomicSingleThread(raw, 0));
    }

    /// Gives a `cmpxchg` the ordering and the scope of an `atomicrmw`, for when it succeeds.
    pub fn copy_ordering(self, from: Value) {
        let (to, from) =
            (self.checked(&[Opcode::AtomicCmpXchg]), from.checked(&[Opcode::AtomicRMW]));
        ffi!(LLVMSetCmpXchgSuccessOrdering(to, LLVMGetOrdering(from)));
        ffi!(LLVMSetAtomicSyncScopeID(to, LLVMGetAtomicSyncScopeID(from)));
    }

    /// The values of a switch, which go with the successors after the default.
    pub fn switch_cases(self) -> Vec<Value> {
        let count = ffi!(LLVMGetNumSuccessors(self.checked(&[Opcode::Switch])));
        (1..count).map(|i| Value::new(ffi!(LLVMGetSwitchCaseValue(self.raw(), i)))).collect()
    }
}

impl Block {
    pub fn set_successor(self, index: u32, to: Block) {
        let end = self.terminator().raw();
        assert!(index < ffi!(LLVMGetNumSuccessors(end)));
        ffi!(LLVMSetSuccessor(end, index, to.raw()));
    }
}

impl Global {
    /// A new variable just before this one, with its attributes but another type and no contents.
    pub fn sibling(self, ty: Type) -> Global {
        Global(Value::new(ffi!(dxil_sibling_global(self.raw(), ty.0))))
    }
}

impl Module {
    /// Leaves the instructions that `work` makes unnamed, which saves much of its time.
    pub fn without_names<T>(&self, work: impl FnOnce() -> T) -> T {
        let context = self.context().0;
        let before = ffi!(LLVMContextShouldDiscardValueNames(context));
        ffi!(LLVMContextSetDiscardValueNames(context, 1));
        let result = work();
        ffi!(LLVMContextSetDiscardValueNames(context, before));
        result
    }

    pub fn keeps_names(&self) -> bool {
        ffi!(LLVMContextShouldDiscardValueNames(self.context().0)) == 0
    }

    /// The last field of a struct that starts at or before a byte.
    pub fn field_at(&self, ty: Type, offset: u64) -> u32 {
        assert!(ty.kind() == TypeKind::Struct && ty.member(0).is_some());
        ffi!(LLVMElementAtOffset(self.layout_of(ty), ty.0, offset))
    }
}

impl Builder<'_> {
    pub fn gep_with(&self, flags: GepFlags, ty: Type, pointer: Value, indices: &[Value]) -> Value {
        let (count, mut indices) = (indices.len() as u32, raw_values(indices));
        Value::new(ffi!(LLVMBuildGEPWithNoWrapFlags(
            self.raw(),
            ty.0,
            pointer.raw(),
            indices.as_mut_ptr(),
            count,
            NO_NAME,
            flags.0
        )))
    }

    /// What some arithmetic, a comparison, a cast or a `select` of vectors does, on these scalars.
    pub fn for_one_lane(&self, original: Value, operands: &[Value]) -> Value {
        let opcode = original.opcode().expect("the original is an instruction");
        let new = match (opcode, operands) {
            (Opcode::Select, &[condition, yes, no]) => self.select(condition, yes, no),
            (Opcode::ICmp, &[x, y]) => self.icmp(original.int_predicate(), x, y),
            (Opcode::FCmp, &[x, y]) => self.fcmp(original.float_predicate(), x, y),
            (Opcode::FNeg, &[x]) => Value::new(ffi!(LLVMBuildFNeg(self.raw(), x.raw(), NO_NAME))),
            (_, &[x]) => self.cast(opcode, x, original.ty().scalar()),
            _ => self.binary(opcode, operands[0], operands[1]),
        };
        if operands.contains(&new) { new } else { new.with_flags_of(original) }
    }

    /// A GEP that is an instruction even if its operands are constants.
    pub fn gep_unfolded(&self, flags: GepFlags, ty: Type, base: Value, indices: &[Value]) -> Value {
        let stand_in = self.stand_in(base.ty());
        let gep = self.gep_with(flags, ty, stand_in, indices);
        stand_in.replace_and_erase(base);
        gep
    }

    /// An instruction that holds the place of a value still to be made.
    pub fn stand_in(&self, ty: Type) -> Value {
        Value::new(ffi!(LLVMBuildFreeze(self.raw(), ty.poison().raw(), NO_NAME)))
    }

    pub fn switch(&self, on: Value, default: Block, cases: &[(Value, Block)]) -> Value {
        let switch = ffi!(LLVMBuildSwitch(self.raw(), on.raw(), default.raw(), cases.len() as u32));
        for (case, to) in cases {
            assert!(case.ty() == on.ty() && case.is_constant());
            ffi!(LLVMAddCase(switch, case.raw(), to.raw()));
        }
        Value::new(switch)
    }

    pub fn ret(&self, value: Option<Value>) -> Value {
        Value::new(ffi!(LLVMBuildRet(
            self.raw(),
            value.map_or(std::ptr::null_mut(), |value| value.raw())
        )))
    }
}
