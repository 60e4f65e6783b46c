//! Details of the IR that only a bitcode writer reads.

use llvm_sys::core::*;

use super::{Attribute, Function, Opcode, Type, Value, ValueKind, shim::*};

impl Value {
    /// The bits of a floating-point constant.
    pub fn float_bits(self) -> Option<u64> {
        self.as_float()?;
        let word = self.ty().context().int(self.ty().bits());
        Value::new(ffi!(LLVMConstBitCast(self.raw(), word.0))).as_uint()
    }

    /// Whether an instruction is `nuw`, and whether it is `nsw`.
    pub fn no_wrap(self) -> (bool, bool) {
        use Opcode::*;
        let can = matches!(self.opcode(), Some(Add | Sub | Mul | Shl));
        (can && ffi!(LLVMGetNUW(self.raw())) != 0, can && ffi!(LLVMGetNSW(self.raw())) != 0)
    }

    /// LLVM's number for the predicate of a comparison or the operation of an `atomicrmw`.
    pub fn operation_code(self) -> u64 {
        match self.opcode() {
            Some(Opcode::ICmp) => ffi!(LLVMGetICmpPredicate(self.raw())) as u64,
            Some(Opcode::FCmp) => ffi!(LLVMGetFCmpPredicate(self.raw())) as u64,
            Some(Opcode::AtomicRMW) => ffi!(dxil_atomic_operation(self.raw())) as u64,
            other => panic!("{other:?} has no operation code"),
        }
    }

    pub fn is_volatile(self) -> bool {
        use Opcode::*;
        matches!(self.opcode(), Some(Load | Store | AtomicRMW | AtomicCmpXchg))
            && ffi!(LLVMGetVolatile(self.raw())) != 0
    }

    /// The value that leads a `switch` to this successor. The default, 0, has none.
    pub fn case_value(self, successor: u32) -> Value {
        assert!(self.is(Opcode::Switch));
        assert!((1..ffi!(LLVMGetNumSuccessors(self.raw()))).contains(&successor));
        Value::new(ffi!(LLVMGetSwitchCaseValue(self.raw(), successor)))
    }

    /// The function that a parameter belongs to, and its position there.
    pub fn as_parameter(self) -> Option<(Function, u32)> {
        (self.kind() == ValueKind::Argument).then_some(())?;
        let function = Function(Value::new(ffi!(LLVMGetParamParent(self.raw()))));
        Some((function, function.parameters().position(|other| other == self)? as u32))
    }
}

impl Attribute {
    /// The type in an attribute such as `byval`.
    pub fn ty(self) -> Option<Type> {
        (ffi!(LLVMIsTypeAttribute(self.0)) != 0)
            .then(|| Type(ffi!(LLVMGetTypeAttributeValue(self.0))))
    }
}
