//! What all values have: a type, a name, operands and users.

use std::fmt;

use llvm_sys::{LLVMValueKind as Kind, core::*, prelude::*};

use super::{Function, Global, Type, chain, shim::*, take_message, text};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value(pub(super) LLVMValueRef);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ValueKind {
    Instruction,
    Argument,
    Block,
    Function,
    Global,
    Int,
    Float,
    /// `zeroinitializer`, or a null pointer.
    Zero,
    /// A constant struct, array or vector. See [`Value::element`].
    Aggregate,
    Expression,
    Undef,
    Poison,
    Metadata,
    Other,
}

impl Value {
    pub(super) fn from_raw(raw: LLVMValueRef) -> Option<Value> {
        (!raw.is_null()).then_some(Value(raw))
    }

    pub fn kind(self) -> ValueKind {
        match ffi!(LLVMGetValueKind(self.0)) {
            Kind::LLVMInstructionValueKind => ValueKind::Instruction,
            Kind::LLVMArgumentValueKind => ValueKind::Argument,
            Kind::LLVMBasicBlockValueKind => ValueKind::Block,
            Kind::LLVMFunctionValueKind => ValueKind::Function,
            Kind::LLVMGlobalVariableValueKind => ValueKind::Global,
            Kind::LLVMConstantIntValueKind => ValueKind::Int,
            Kind::LLVMConstantFPValueKind => ValueKind::Float,
            Kind::LLVMConstantAggregateZeroValueKind | Kind::LLVMConstantPointerNullValueKind => {
                ValueKind::Zero
            }
            Kind::LLVMConstantArrayValueKind
            | Kind::LLVMConstantStructValueKind
            | Kind::LLVMConstantVectorValueKind
            | Kind::LLVMConstantDataArrayValueKind
            | Kind::LLVMConstantDataVectorValueKind => ValueKind::Aggregate,
            Kind::LLVMConstantExprValueKind => ValueKind::Expression,
            Kind::LLVMUndefValueValueKind => ValueKind::Undef,
            Kind::LLVMPoisonValueKind => ValueKind::Poison,
            Kind::LLVMMetadataAsValueValueKind => ValueKind::Metadata,
            _ => ValueKind::Other,
        }
    }

    pub fn ty(self) -> Type {
        Type(ffi!(LLVMTypeOf(self.0)))
    }

    pub fn as_function(self) -> Option<Function> {
        (self.kind() == ValueKind::Function).then_some(Function(self))
    }

    pub fn as_global(self) -> Option<Global> {
        (self.kind() == ValueKind::Global).then_some(Global(self))
    }

    pub fn name(self) -> String {
        let mut length = 0;
        text(ffi!(LLVMGetValueName2(self.0, &mut length)), length)
    }

    /// Names the value, unless it is a constant or has no result.
    pub fn named(self, name: &str) -> Value {
        if self.ty().kind() != super::TypeKind::Void {
            ffi!(LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()));
        }
        self
    }

    /// Moves the name of `other` to this value.
    pub fn take_name(self, other: Value) -> Value {
        ffi!(dxil_take_name(self.0, other.0));
        self
    }

    pub fn operand_count(self) -> u32 {
        ffi!(dxil_operand_count(self.0))
    }

    pub fn operand(self, index: u32) -> Value {
        Value::from_raw(ffi!(dxil_operand(self.0, index))).expect("the operand exists")
    }

    pub fn operands(self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn set_operand(self, index: u32, value: Value) {
        assert!(self.kind() == ValueKind::Instruction && index < self.operand_count());
        ffi!(LLVMSetOperand(self.0, index, value.0));
    }

    /// The users, once for each use. LLVM tracks no uses of plain constants.
    pub fn users(self) -> Vec<Value> {
        let uses = chain(self.first_use(), LLVMGetNextUse);
        uses.map(|at| Value(ffi!(LLVMGetUser(at)))).collect()
    }

    pub fn is_used(self) -> bool {
        !self.first_use().is_null()
    }

    fn first_use(self) -> LLVMUseRef {
        use ValueKind::*;
        match self.kind() {
            Int | Float | Zero | Undef | Poison => std::ptr::null_mut(),
            Aggregate if self.operand_count() == 0 => std::ptr::null_mut(),
            _ => ffi!(LLVMGetFirstUse(self.0)),
        }
    }

    pub fn replace_uses(self, new: Value) {
        assert_eq!(self.ty(), new.ty(), "a replacement has the same type");
        if self != new {
            ffi!(LLVMReplaceAllUsesWith(self.0, new.0));
        }
    }
}

/// Prints the value as IR. For an instruction this takes time in step with the module.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(take_message(ffi!(LLVMPrintValueToString(self.0))).trim())
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
