//! Reading and editing instructions.

use llvm_sys::{LLVMOpcode, core::*, prelude::*};

use super::{
    AtomicOrdering, AtomicRMWBinOp, Block, FloatPredicate, Function, IntPredicate, Module, Opcode,
    Type, TypeKind, Value, ValueKind, chain, host, remarks, shim::*,
};

/// Fast-math flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FastMath(pub u32);

impl FastMath {
    pub const NONE: Self = Self(0);
    pub const REASSOC: Self = Self(1);
    pub const NO_NANS: Self = Self(2);
    pub const NO_INFS: Self = Self(4);
    pub const NO_SIGNED_ZEROS: Self = Self(8);
    pub const RECIPROCAL: Self = Self(16);
    pub const APPROXIMATE: Self = Self(64);
    pub const ALL: Self = Self(127);

    pub fn has(self, flags: FastMath) -> bool {
        self.0 & flags.0 == flags.0
    }
}

/// What one index of a GEP adds to the address.
#[derive(Clone, Copy)]
pub enum GepStep {
    Bytes(i64),
    Scaled { index: Value, stride: u64 },
}

impl Value {
    /// The opcode of an instruction.
    pub fn opcode(self) -> Option<Opcode> {
        let code = ffi!(dxil_opcode(self.raw()));
        // SAFETY: any code but 0 is one of the enum's.
        (code != 0).then(|| unsafe { std::mem::transmute::<u32, LLVMOpcode>(code) }.into())
    }

    /// The opcode of an instruction or a constant expression.
    pub fn operator(self) -> Option<Opcode> {
        match self.kind() {
            ValueKind::Expression => Some(ffi!(LLVMGetConstOpcode(self.raw())).into()),
            _ => self.opcode(),
        }
    }

    #[inline(always)]
    pub fn is(self, opcode: Opcode) -> bool {
        ffi!(dxil_opcode(self.raw())) == Into::<LLVMOpcode>::into(opcode) as u32
    }

    pub(super) fn checked(self, opcodes: &[Opcode]) -> LLVMValueRef {
        assert!(self.operator().is_some_and(|op| opcodes.contains(&op)), "expected {opcodes:?}");
        self.raw()
    }

    pub(super) fn instruction(self) -> LLVMValueRef {
        assert_eq!(self.kind(), ValueKind::Instruction);
        self.raw()
    }

    /// An instruction that is in a block.
    pub(super) fn placed(self) -> LLVMValueRef {
        let block = ffi!(LLVMGetInstructionParent(self.instruction()));
        assert!(!block.is_null(), "the instruction is erased");
        self.raw()
    }

    pub fn is_erased(self) -> bool {
        self.is_freed()
            || self.opcode().is_some() && ffi!(LLVMGetInstructionParent(self.raw())).is_null()
    }

    pub fn block(self) -> Block {
        Block::new(ffi!(LLVMGetInstructionParent(self.placed())))
    }

    pub fn function(self) -> Function {
        self.block().function()
    }

    pub fn next(self) -> Option<Value> {
        Value::from_raw(ffi!(LLVMGetNextInstruction(self.placed())))
    }

    pub fn previous(self) -> Option<Value> {
        Value::from_raw(ffi!(LLVMGetPreviousInstruction(self.placed())))
    }

    /// Takes the instruction out of its block. Any uses left become poison.
    pub fn erase(self) {
        remarks::note_erasure(self);
        ffi!(dxil_unlink(self.placed()));
        host::bury(self);
    }

    pub fn replace_and_erase(self, new: Value) {
        self.replace_uses(new);
        self.erase();
    }

    /// Erases an unused instruction without side effects, then likewise its operands.
    pub fn erase_if_dead(self) {
        let mut work = vec![self];
        while let Some(value) = work.pop() {
            if value.opcode().is_some()
                && !value.is_erased()
                && ffi!(dxil_is_trivially_dead(value.raw()))
            {
                work.extend(value.operands());
                value.erase();
            }
        }
    }

    pub fn move_before(self, next: Value) {
        ffi!(dxil_move_before(self.placed(), next.placed()));
    }

    /// Moves this instruction and those after it to a new block, which the old one branches to.
    pub fn split_block(self) -> Block {
        Block::new(ffi!(dxil_split_block(self.placed())))
    }

    /// Cuts the block before this instruction into a head with no terminator, and a tail. The
    /// shorter part is the one that moves, so many cuts in one block stay cheap in any order.
    pub fn cut_block(self) -> (Block, Block) {
        let (old, mut after) = (self.block(), chain(self.raw(), LLVMGetNextInstruction));
        let mut before = chain(self.raw(), LLVMGetPreviousInstruction);
        let (head, tail) = match before.all(|_| after.next().is_some()) {
            true => (Block::new(ffi!(dxil_split_off_head(self.raw()))), old),
            false => (old, self.split_block()),
        };
        head.terminator().erase();
        (head, tail)
    }

    /// The function that a direct call calls, if the call agrees with its type.
    pub fn callee(self) -> Option<Function> {
        Value::from_raw(ffi!(dxil_callee(self.raw()))).map(Function)
    }

    pub fn arguments(self) -> Vec<Value> {
        let count = ffi!(LLVMGetNumArgOperands(self.checked(&[Opcode::Call])));
        (0..count).map(|i| self.operand(i)).collect()
    }

    pub fn incoming(self) -> Vec<(Value, Block)> {
        let count = ffi!(LLVMCountIncoming(self.checked(&[Opcode::Phi])));
        (0..count)
            .map(|i| (self.operand(i), Block::new(ffi!(LLVMGetIncomingBlock(self.raw(), i)))))
            .collect()
    }

    pub fn add_incoming(self, value: Value, from: Block) {
        ffi!(LLVMAddIncoming(self.checked(&[Opcode::Phi]), &mut value.raw(), &mut from.raw(), 1));
    }

    /// The constant indices of `extractvalue` or `insertvalue`.
    pub fn indices(self) -> Vec<u32> {
        let raw = self.checked(&[Opcode::ExtractValue, Opcode::InsertValue]);
        ffi!(std::slice::from_raw_parts(LLVMGetIndices(raw), LLVMGetNumIndices(raw) as usize))
            .to_vec()
    }

    /// The lanes that a `shufflevector` picks. `None` is poison.
    pub fn shuffle_mask(self) -> Vec<Option<u32>> {
        let count = ffi!(LLVMGetNumMaskElements(self.checked(&[Opcode::ShuffleVector])));
        (0..count).map(|i| ffi!(LLVMGetMaskValue(self.instruction(), i)).try_into().ok()).collect()
    }

    pub fn int_predicate(self) -> IntPredicate {
        ffi!(LLVMGetICmpPredicate(self.checked(&[Opcode::ICmp]))).into()
    }

    pub fn float_predicate(self) -> FloatPredicate {
        ffi!(LLVMGetFCmpPredicate(self.checked(&[Opcode::FCmp]))).into()
    }

    /// The predicate of an `icmp`, as it is for signed numbers.
    pub fn signed_predicate(self) -> IntPredicate {
        use IntPredicate::*;
        match self.int_predicate() {
            ULT => SLT,
            ULE => SLE,
            UGT => SGT,
            UGE => SGE,
            other => other,
        }
    }

    pub fn atomic_operation(self) -> AtomicRMWBinOp {
        ffi!(dxil_atomic_operation(self.checked(&[Opcode::AtomicRMW]))).into()
    }

    pub fn ordering(self) -> AtomicOrdering {
        if self.is(Opcode::AtomicCmpXchg) {
            return ffi!(LLVMGetCmpXchgSuccessOrdering(self.raw())).into();
        }
        let raw = self.checked(&[Opcode::Load, Opcode::Store, Opcode::AtomicRMW, Opcode::Fence]);
        ffi!(LLVMGetOrdering(raw)).into()
    }

    pub fn allocated_type(self) -> Type {
        Type(ffi!(LLVMGetAllocatedType(self.checked(&[Opcode::Alloca]))))
    }

    /// The alignment of a global, an `alloca` or a memory access.
    pub fn alignment(self) -> u32 {
        ffi!(LLVMGetAlignment(self.aligned()))
    }

    pub fn with_alignment(self, bytes: u32) -> Value {
        assert!(bytes.is_power_of_two() || bytes == 0 && self.as_global().is_some());
        ffi!(LLVMSetAlignment(self.aligned(), bytes));
        self
    }

    fn aligned(self) -> LLVMValueRef {
        use Opcode::*;
        let kinds = [Alloca, Load, Store, AtomicRMW, AtomicCmpXchg];
        if self.as_global().is_some() { self.raw() } else { self.checked(&kinds) }
    }

    pub fn fast_math(self) -> FastMath {
        FastMath(if self.takes_fast_math() { ffi!(LLVMGetFastMathFlags(self.raw())) } else { 0 })
    }

    fn takes_fast_math(self) -> bool {
        self.kind() == ValueKind::Instruction && ffi!(LLVMCanValueUseFastMathFlags(self.raw())) != 0
    }

    /// Adds fast-math flags, if this is an instruction that can have them.
    pub fn with_fast_math(self, flags: FastMath) -> Value {
        if self.takes_fast_math() {
            ffi!(LLVMSetFastMathFlags(self.raw(), flags.0));
        }
        self
    }

    pub fn without_fast_math(self) -> Value {
        if self.fast_math() != FastMath::NONE {
            ffi!(dxil_clear_fast_math(self.raw()));
        }
        self
    }

    pub fn gep_source_type(self) -> Type {
        Type(ffi!(LLVMGetGEPSourceElementType(self.checked(&[Opcode::GetElementPtr]))))
    }

    pub fn is_inbounds(self) -> bool {
        ffi!(LLVMIsInBounds(self.checked(&[Opcode::GetElementPtr]))) != 0
    }

    /// What each index of a GEP adds to its base. `None` for a GEP of vectors or unsized types.
    pub fn gep_steps(self, module: &Module) -> Option<Vec<GepStep>> {
        let mut ty = self.gep_source_type();
        if !self.ty().is_pointer() || !ty.is_sized() {
            return None;
        }
        let steps = self.operands().skip(1).enumerate().map(|(position, index)| {
            if position > 0 && ty.kind() == TypeKind::Struct {
                let field = index.as_uint()? as u32;
                let offset = module.field_offset(ty, field);
                ty = ty.member(field)?;
                return Some(GepStep::Bytes(offset as i64));
            }
            let mut stride = None;
            if position > 0 {
                // Lanes are packed, whatever the alignment of their type.
                stride = ty.is_vector().then(|| module.store_size(ty.scalar()));
                ty = ty.member(0)?;
            }
            let stride = stride.unwrap_or_else(|| module.size_of(ty));
            Some(match index.as_int() {
                Some(constant) => GepStep::Bytes(constant.wrapping_mul(stride as i64)),
                None => GepStep::Scaled { index, stride },
            })
        });
        steps.collect()
    }
}
