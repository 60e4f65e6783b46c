//! What all values have: a type, a name, operands and users.

use std::fmt;

use llvm_sys::{core::*, prelude::*};

use super::{Function, Global, Type, Value, chain, shim::*, take_message, text};

/// `shim.cpp` has the same list.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C)]
#[allow(dead_code, reason = "C++ makes the values")]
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
    pub fn kind(self) -> ValueKind {
        ffi!(dxil_value_kind(self.raw()))
    }

    pub fn ty(self) -> Type {
        Type(ffi!(LLVMTypeOf(self.raw())))
    }

    pub fn as_function(self) -> Option<Function> {
        (self.kind() == ValueKind::Function).then_some(Function(self))
    }

    pub fn as_global(self) -> Option<Global> {
        (self.kind() == ValueKind::Global).then_some(Global(self))
    }

    pub fn name(self) -> String {
        let mut length = 0;
        text(ffi!(LLVMGetValueName2(self.raw(), &mut length)), length)
    }

    /// Names the value, unless it is a constant or has no result.
    pub fn named(self, name: &str) -> Value {
        if self.ty().kind() != super::TypeKind::Void {
            ffi!(LLVMSetValueName2(self.raw(), name.as_ptr().cast(), name.len()));
        }
        self
    }

    /// Moves the name of `other` to this value.
    pub fn take_name(self, other: Value) -> Value {
        ffi!(dxil_take_name(self.raw(), other.raw()));
        self
    }

    pub fn operand_count(self) -> u32 {
        ffi!(dxil_operand_count(self.raw()))
    }

    pub fn operand(self, index: u32) -> Value {
        Value::from_raw(ffi!(dxil_operand(self.raw(), index))).expect("the operand exists")
    }

    pub fn operands(self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn set_operand(self, index: u32, value: Value) {
        assert!(self.kind() == ValueKind::Instruction && index < self.operand_count());
        ffi!(LLVMSetOperand(self.raw(), index, value.raw()));
    }

    /// The users, once for each use. LLVM tracks no uses of plain constants.
    pub fn users(self) -> Vec<Value> {
        self.each_user().collect()
    }

    /// The uses must not change until the walk ends.
    pub(super) fn each_user(self) -> impl Iterator<Item = Value> {
        chain(self.first_use(), LLVMGetNextUse).map(|at| Value::new(ffi!(LLVMGetUser(at))))
    }

    pub fn is_used(self) -> bool {
        !self.first_use().is_null()
    }

    fn first_use(self) -> LLVMUseRef {
        use ValueKind::*;
        match self.kind() {
            Int | Float | Zero | Undef | Poison => std::ptr::null_mut(),
            Aggregate if self.operand_count() == 0 => std::ptr::null_mut(),
            _ => ffi!(LLVMGetFirstUse(self.raw())),
        }
    }

    pub fn replace_uses(self, new: Value) {
        assert_eq!(self.ty(), new.ty(), "a replacement has the same type");
        if self != new {
            ffi!(dxil_replace_uses(self.raw(), new.raw()));
        }
    }
}

/// Prints the value as IR. For an instruction this takes time in step with the module.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(take_message(ffi!(LLVMPrintValueToString(self.raw()))).trim())
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
