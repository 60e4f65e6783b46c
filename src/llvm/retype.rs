//! Changing types in place. The IR is invalid until every user has been changed to agree.

use super::{AttributeSite, Function, Opcode, Type, TypeKind, Value, ValueKind, shim::*};

impl Value {
    /// Gives an instruction or a parameter another type.
    pub fn set_type(self, ty: Type) {
        assert!(matches!(self.kind(), ValueKind::Instruction | ValueKind::Argument));
        ffi!(dxil_set_type(self.raw(), ty.0));
    }

    /// The type that an instruction spells out: what an `alloca` holds, what a GEP steps through,
    /// or the type of the function that a call calls.
    pub fn spelled_type(self) -> Option<Type> {
        match self.opcode()? {
            Opcode::Alloca => Some(self.allocated_type()),
            Opcode::GetElementPtr => Some(self.gep_source_type()),
            Opcode::Call => Some(Type(ffi!(llvm_sys::core::LLVMGetCalledFunctionType(self.raw())))),
            _ => None,
        }
    }

    pub fn set_spelled_type(self, ty: Type) {
        let old = self.spelled_type().expect("the instruction spells out a type");
        assert_eq!(old.kind() == TypeKind::Function, ty.kind() == TypeKind::Function);
        ffi!(dxil_set_spelled_type(self.raw(), ty.0));
    }

    /// A constant's bits as another type of the same size.
    pub fn const_bitcast(self, to: Type) -> Value {
        assert!(self.is_constant());
        Value::new(ffi!(llvm_sys::core::LLVMConstBitCast(self.raw(), to.0)))
    }

    /// A constant pointer as one into another address space.
    pub fn const_cast_to_space(self, to: Type) -> Value {
        assert!(self.is_constant() && self.ty().is_pointer() && to.is_pointer());
        Value::new(ffi!(llvm_sys::core::LLVMConstPointerCast(self.raw(), to.0)))
    }
}

impl Function {
    /// A function of another type that takes over this one's name, attributes and body. Uses of the
    /// old function and its parameters are left as they are.
    pub fn move_to_type(self, ty: Type) -> Function {
        let lost = ty.signature().1.len() as u32..self.parameters().count() as u32;
        assert!(lost.map(AttributeSite::Parameter).all(|site| self.attributes(site).is_empty()));
        Function(Value::new(ffi!(dxil_move_function(self.raw(), ty.0))))
    }
}
