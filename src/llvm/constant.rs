//! Making and reading constants.

use llvm_sys::core::*;

use super::{Context, Type, TypeKind, Value, ValueKind, bytes, handle::raw_values, shim::*};

impl Context {
    pub fn bool(self, value: bool) -> Value {
        self.int(1).const_int(value.into())
    }

    pub fn i8(self, value: u8) -> Value {
        self.int(8).const_int(value.into())
    }

    pub fn i32(self, value: u32) -> Value {
        Value::new(ffi!(LLVMConstInt(LLVMInt32TypeInContext(self.0), value.into(), 0)))
    }

    /// An `i8` array with exactly these bytes.
    pub fn const_bytes(self, data: &[u8]) -> Value {
        Value::new(ffi!(LLVMConstStringInContext2(self.0, data.as_ptr().cast(), data.len(), 1)))
    }
}

impl Type {
    pub fn zero(self) -> Value {
        Value::new(ffi!(LLVMConstNull(self.0)))
    }

    pub fn undef(self) -> Value {
        Value::new(ffi!(LLVMGetUndef(self.0)))
    }

    pub fn poison(self) -> Value {
        Value::new(ffi!(LLVMGetPoison(self.0)))
    }

    /// An integer, in every lane of a vector. The value is cut or sign-extended to fit.
    pub fn const_int(self, value: i64) -> Value {
        let lane = self.scalar();
        let TypeKind::Int(bits) = lane.kind() else { panic!("{self} is no integer") };
        let value = value as u64 & (u64::MAX >> 64u32.saturating_sub(bits));
        self.splat(Value::new(ffi!(LLVMConstInt(lane.0, value, (bits > 64).into()))))
    }

    /// A float, in every lane of a vector.
    pub fn const_float(self, value: f64) -> Value {
        assert!(self.scalar().is_float(), "{self} is no float");
        self.splat(Value::new(ffi!(LLVMConstReal(self.scalar().0, value))))
    }

    fn splat(self, lane: Value) -> Value {
        if self.is_vector() {
            self.const_aggregate(&vec![lane; self.lanes() as usize])
        } else {
            lane
        }
    }

    /// A constant struct, array or vector of this type.
    pub fn const_aggregate(self, members: &[Value]) -> Value {
        let fits = |(i, member): (u32, &Value)| {
            member.is_constant() && self.member(i) == Some(member.ty())
        };
        assert!((0..).zip(members).all(fits), "members do not fit {self}");
        let mut members = raw_values(members);
        let (values, count) = (members.as_mut_ptr(), members.len() as u32);
        Value::new(match self.kind() {
            TypeKind::Vector(..) => ffi!(LLVMConstVector(values, count)),
            TypeKind::Array(element, _) => ffi!(LLVMConstArray2(element.0, values, count.into())),
            TypeKind::Struct => ffi!(LLVMConstNamedStruct(self.0, values, count)),
            _ => panic!("{self} is no aggregate"),
        })
    }
}

impl Value {
    pub fn is_constant(self) -> bool {
        ffi!(LLVMIsConstant(self.raw())) != 0
    }

    /// Whether this is `undef` or `poison`.
    pub fn is_undef(self) -> bool {
        matches!(self.kind(), ValueKind::Undef | ValueKind::Poison)
    }

    pub fn is_zero(self) -> bool {
        ffi!(LLVMIsNull(self.raw())) != 0
    }

    /// A constant integer of up to 64 bits, or a wider one whose value is a `u32`.
    fn as_word(self) -> Option<Value> {
        match (self.kind(), self.ty().kind()) {
            (ValueKind::Int, TypeKind::Int(..=64)) => Some(self),
            (ValueKind::Int, TypeKind::Int(_)) => {
                let cx = self.ty().context();
                let low =
                    Value::new(ffi!(LLVMConstTrunc(self.raw(), cx.int(32).0))).as_uint()? as i64;
                (self.ty().const_int(low) == self).then(|| cx.int(64).const_int(low))
            }
            _ => None,
        }
    }

    /// A constant integer, zero-extended. A wide one may give `None`.
    pub fn as_uint(self) -> Option<u64> {
        self.as_word().map(|word| ffi!(LLVMConstIntGetZExtValue(word.raw())))
    }

    /// A constant integer, sign-extended. A wide one may give `None`.
    pub fn as_int(self) -> Option<i64> {
        self.as_word().map(|word| ffi!(LLVMConstIntGetSExtValue(word.raw())))
    }

    pub fn as_float(self) -> Option<f64> {
        let is_float = self.kind() == ValueKind::Float && self.ty().is_float();
        is_float.then(|| ffi!(LLVMConstRealGetDouble(self.raw(), &mut 0)))
    }

    /// The contents of a constant `i8` array.
    pub fn as_bytes(self) -> Option<Vec<u8>> {
        let is_data = !ffi!(LLVMIsAConstantDataArray(self.raw())).is_null();
        (is_data && ffi!(LLVMIsConstantString(self.raw())) != 0).then(|| {
            let mut length = 0;
            bytes(ffi!(LLVMGetAsString(self.raw(), &mut length)), length).to_vec()
        })
    }

    /// A member of a constant struct, array or vector, be it zero, undefined or spelled out.
    pub fn element(self, index: u32) -> Option<Value> {
        self.is_constant()
            .then(|| Value::from_raw(ffi!(LLVMGetAggregateElement(self.raw(), index))))?
    }

    /// Frees the constant expressions built on this constant that nothing uses.
    pub fn remove_dead_constant_users(self) {
        assert!(self.is_constant());
        ffi!(dxil_remove_dead_constant_users(self.raw()));
    }
}
