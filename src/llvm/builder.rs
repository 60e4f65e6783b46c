//! Making instructions.

use std::cell::Cell;

use llvm_sys::{LLVMAtomicOrdering, core::*, prelude::*};

use super::{
    Block, Context, FloatPredicate, Function, IntPredicate, Module, Opcode, Type, Value, ValueKind,
    handle::raw_values, shim::*,
};

const RELAXED: LLVMAtomicOrdering = LLVMAtomicOrdering::LLVMAtomicOrderingMonotonic;
pub(super) const NO_NAME: *const std::ffi::c_char = c"".as_ptr();

/// Inserts instructions at one place. It folds constants, so a result may be no instruction.
pub struct Builder<'m> {
    raw: LLVMBuilderRef,
    /// The instruction that it inserts before, or the block whose end it inserts at.
    place: Cell<Option<Value>>,
    pub module: &'m Module,
    pub cx: Context,
}

impl Module {
    /// A builder that has yet to be placed with [`Builder::move_before`].
    pub fn builder(&self) -> Builder<'_> {
        let cx = self.context();
        Builder {
            raw: ffi!(LLVMCreateBuilderInContext(cx.0)),
            place: Cell::new(None),
            module: self,
            cx,
        }
    }

    /// Inserts before an instruction, with its debug location.
    pub fn before(&self, instruction: Value) -> Builder<'_> {
        let builder = self.builder();
        builder.move_before(instruction);
        builder
    }

    /// Inserts where the result of an instruction is first available.
    pub fn after(&self, instruction: Value) -> Builder<'_> {
        match instruction.is(Opcode::Phi) {
            true => self.before(instruction.block().start()),
            false => self.before(instruction.next().expect("a terminator has no result")),
        }
    }

    /// Inserts after the allocas that a function starts with.
    pub fn at_start(&self, function: Function) -> Builder<'_> {
        let first = function.instructions().find(|i| !i.is(Opcode::Alloca));
        self.before(first.expect("a block has a terminator"))
    }

    /// Like [`Module::after`], but at the function's start for a parameter or a constant.
    pub fn after_definition(&self, value: Value, function: Function) -> Builder<'_> {
        if value.opcode().is_some() { self.after(value) } else { self.at_start(function) }
    }

    pub fn at_end(&self, block: Block) -> Builder<'_> {
        let builder = self.builder();
        ffi!(LLVMPositionBuilderAtEnd(builder.raw, block.raw()));
        builder.place.set(Some(block.as_value()));
        builder
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        ffi!(LLVMDisposeBuilder(self.raw));
    }
}

macro_rules! binary {
    ($($name:ident $opcode:ident),*) => {$(
        pub fn $name(&self, x: Value, y: Value) -> Value {
            self.binary(Opcode::$opcode, x, y)
        }
    )*};
}

macro_rules! casts {
    ($($name:ident $opcode:ident),*) => {$(
        pub fn $name(&self, x: Value, to: Type) -> Value {
            self.cast(Opcode::$opcode, x, to)
        }
    )*};
}

impl Builder<'_> {
    /// The builder, for a call that inserts an instruction.
    pub(super) fn raw(&self) -> LLVMBuilderRef {
        let place = self.place.get().expect("the builder has a place");
        assert!(ffi!(dxil_builder_is_at(self.raw, place.raw())), "the builder's place is gone");
        self.raw
    }

    pub fn move_before(&self, instruction: Value) {
        ffi!(LLVMPositionBuilderBefore(self.raw, instruction.placed()));
        self.place.set(Some(instruction));
    }

    /// Gives later floating-point instructions the fast-math flags of `source`.
    pub fn with_fast_math_of(self, source: Value) -> Self {
        ffi!(dxil_builder_copy_fast_math(self.raw, source.raw()));
        self
    }

    binary!(add Add, sub Sub, mul Mul, udiv UDiv, urem URem, and And, or Or, xor Xor);
    binary!(shl Shl, lshr LShr, ashr AShr, fadd FAdd, fsub FSub, fmul FMul, fdiv FDiv);
    casts!(trunc Trunc, zext ZExt, sext SExt, bitcast BitCast);

    pub fn binary(&self, opcode: Opcode, x: Value, y: Value) -> Value {
        assert_eq!(x.ty(), y.ty(), "operands of {opcode:?}");
        Value::new(ffi!(LLVMBuildBinOp(self.raw(), opcode.into(), x.raw(), y.raw(), NO_NAME)))
    }

    pub fn not(&self, x: Value) -> Value {
        self.xor(x, x.ty().const_int(-1))
    }

    /// A cast to the value's own type is the value.
    pub fn cast(&self, opcode: Opcode, x: Value, to: Type) -> Value {
        Value::new(ffi!(LLVMBuildCast(self.raw(), opcode.into(), x.raw(), to.0, NO_NAME)))
    }

    /// A `bitcast` of a pointer to its own type.
    pub fn idle_cast(&self, pointer: Value) -> Value {
        let cast = ffi!(dxil_idle_cast(pointer.raw()));
        ffi!(LLVMInsertIntoBuilder(self.raw(), cast));
        Value::new(cast)
    }

    /// Truncates or extends an integer.
    pub fn resize(&self, x: Value, to: Type, signed: bool) -> Value {
        Value::new(ffi!(LLVMBuildIntCast2(self.raw(), x.raw(), to.0, signed.into(), NO_NAME)))
    }

    pub fn icmp(&self, predicate: IntPredicate, x: Value, y: Value) -> Value {
        assert_eq!(x.ty(), y.ty(), "operands of icmp");
        Value::new(ffi!(LLVMBuildICmp(self.raw(), predicate.into(), x.raw(), y.raw(), NO_NAME)))
    }

    pub fn fcmp(&self, predicate: FloatPredicate, x: Value, y: Value) -> Value {
        assert_eq!(x.ty(), y.ty(), "operands of fcmp");
        Value::new(ffi!(LLVMBuildFCmp(self.raw(), predicate.into(), x.raw(), y.raw(), NO_NAME)))
    }

    pub fn select(&self, condition: Value, yes: Value, no: Value) -> Value {
        assert_eq!(yes.ty(), no.ty(), "operands of select");
        Value::new(ffi!(LLVMBuildSelect(self.raw(), condition.raw(), yes.raw(), no.raw(), NO_NAME)))
    }

    pub fn extract_element(&self, vector: Value, index: Value) -> Value {
        assert!(vector.ty().is_vector());
        Value::new(ffi!(LLVMBuildExtractElement(self.raw(), vector.raw(), index.raw(), NO_NAME)))
    }

    pub fn insert_element(&self, vector: Value, lane: Value, index: Value) -> Value {
        assert_eq!(vector.ty().member(0), Some(lane.ty()));
        Value::new(ffi!(LLVMBuildInsertElement(
            self.raw(),
            vector.raw(),
            lane.raw(),
            index.raw(),
            NO_NAME
        )))
    }

    /// A lane of `u32::MAX` is poison.
    pub fn shuffle(&self, x: Value, y: Value, mask: &[u32]) -> Value {
        assert!(x.ty().is_vector() && x.ty() == y.ty());
        let number =
            |&lane| if lane == u32::MAX { self.cx.int(32).poison() } else { self.cx.i32(lane) };
        let lanes: Vec<Value> = mask.iter().map(number).collect();
        let mask = self.cx.int(32).vector(lanes.len() as u32).const_aggregate(&lanes);
        Value::new(ffi!(LLVMBuildShuffleVector(self.raw(), x.raw(), y.raw(), mask.raw(), NO_NAME)))
    }

    /// A vector of this type with the scalar in every lane.
    pub fn splat(&self, scalar: Value, ty: Type) -> Value {
        let first = self.insert_element(ty.poison(), scalar, self.cx.int(64).zero());
        self.shuffle(first, ty.poison(), &vec![0; ty.lanes() as usize])
    }

    pub fn lane(&self, vector: Value, lane: u32) -> Value {
        Lanes(self, 32).lane(vector, lane)
    }

    /// The lanes of a vector. A scalar is its only lane.
    pub fn lanes(&self, x: Value) -> Vec<Value> {
        Lanes(self, 32).lanes(x)
    }

    /// The inverse of [`Builder::lanes`].
    pub fn gather(&self, ty: Type, lanes: &[Value]) -> Value {
        Lanes(self, 32).gather(ty, lanes)
    }

    /// The three functions above with `i64` lane numbers, which LLVM's tests pin in places.
    pub fn wide(&self) -> Lanes<'_> {
        Lanes(self, 64)
    }

    pub fn extract_value(&self, aggregate: Value, index: u32) -> Value {
        assert!(aggregate.ty().is_aggregate() && aggregate.ty().member(index).is_some());
        Value::new(ffi!(LLVMBuildExtractValue(self.raw(), aggregate.raw(), index, NO_NAME)))
    }

    pub fn insert_value(&self, aggregate: Value, member: Value, index: u32) -> Value {
        assert_eq!(aggregate.ty().member(index), Some(member.ty()));
        Value::new(ffi!(LLVMBuildInsertValue(
            self.raw(),
            aggregate.raw(),
            member.raw(),
            index,
            NO_NAME
        )))
    }

    /// A struct or array of these members.
    pub fn aggregate(&self, ty: Type, members: &[Value]) -> Value {
        (0..).zip(members).fold(ty.poison(), |all, (i, &member)| self.insert_value(all, member, i))
    }

    pub fn call(&self, callee: Function, arguments: &[Value]) -> Value {
        let mut arguments = raw_values(arguments);
        let (ty, count) = (callee.function_type().0, arguments.len() as u32);
        Value::new(ffi!(LLVMBuildCall2(
            self.raw(),
            ty,
            callee.raw(),
            arguments.as_mut_ptr(),
            count,
            NO_NAME
        )))
    }

    /// Calls an intrinsic that LLVM knows, given the types that it is overloaded on.
    pub fn intrinsic(&self, name: &str, overloads: &[Type], arguments: &[Value]) -> Value {
        self.call(self.module.intrinsic(name, overloads), arguments)
    }

    /// Calls an intrinsic that is overloaded on the type of its first argument.
    pub fn math(&self, name: &str, arguments: &[Value]) -> Value {
        self.intrinsic(name, &[arguments[0].ty()], arguments)
    }

    pub fn alloca(&self, ty: Type) -> Value {
        assert!(ty.is_sized());
        Value::new(ffi!(LLVMBuildAlloca(self.raw(), ty.0, NO_NAME)))
    }

    pub fn load(&self, ty: Type, pointer: Value) -> Value {
        assert!(ty.is_sized());
        Value::new(ffi!(LLVMBuildLoad2(self.raw(), ty.0, pointer.raw(), NO_NAME)))
    }

    pub fn store(&self, value: Value, pointer: Value) -> Value {
        assert!(value.ty().is_sized());
        Value::new(ffi!(LLVMBuildStore(self.raw(), value.raw(), pointer.raw())))
    }

    /// A relaxed `atomicrmw`.
    pub fn atomicrmw(&self, op: super::AtomicRMWBinOp, pointer: Value, value: Value) -> Value {
        assert!(value.ty().is_sized());
        Value::new(ffi!(LLVMBuildAtomicRMW(
            self.raw(),
            op.into(),
            pointer.raw(),
            value.raw(),
            RELAXED,
            0
        )))
    }

    /// A relaxed `cmpxchg`.
    pub fn cmpxchg(&self, pointer: Value, compare: Value, value: Value) -> Value {
        assert!(value.ty().is_sized());
        let (raw, order) = (self.raw(), RELAXED);
        Value::new(ffi!(LLVMBuildAtomicCmpXchg(
            raw,
            pointer.raw(),
            compare.raw(),
            value.raw(),
            order,
            order,
            0
        )))
    }

    pub fn gep(&self, ty: Type, pointer: Value, indices: &[Value], inbounds: bool) -> Value {
        let build = if inbounds { LLVMBuildInBoundsGEP2 } else { LLVMBuildGEP2 };
        let (mut indices, count) = (raw_values(indices), indices.len() as u32);
        Value::new(ffi!(build(
            self.raw(),
            ty.0,
            pointer.raw(),
            indices.as_mut_ptr(),
            count,
            NO_NAME
        )))
    }

    pub fn phi(&self, ty: Type) -> Value {
        Value::new(ffi!(LLVMBuildPhi(self.raw(), ty.0, NO_NAME)))
    }

    pub fn branch(&self, to: Block) -> Value {
        Value::new(ffi!(LLVMBuildBr(self.raw(), to.raw())))
    }

    pub fn branch_if(&self, condition: Value, yes: Block, no: Block) -> Value {
        Value::new(ffi!(LLVMBuildCondBr(self.raw(), condition.raw(), yes.raw(), no.raw())))
    }

    pub fn unreachable(&self) -> Value {
        Value::new(ffi!(LLVMBuildUnreachable(self.raw())))
    }

    /// Inserts a copy of an instruction, or a constant expression as an instruction.
    pub fn copy(&self, original: Value) -> Value {
        let copy = match original.kind() {
            ValueKind::Expression => ffi!(dxil_constant_as_instruction(original.raw())),
            _ => ffi!(LLVMInstructionClone(original.instruction())),
        };
        ffi!(LLVMInsertIntoBuilder(self.raw(), copy));
        Value::new(copy)
    }
}

/// Takes vectors apart and puts them together, with lane numbers of one width.
pub struct Lanes<'b>(&'b Builder<'b>, u32);

impl Lanes<'_> {
    fn number(&self, lane: u32) -> Value {
        Value::new(ffi!(LLVMConstInt(self.0.cx.int(self.1).0, lane.into(), 0)))
    }

    pub fn lane(&self, vector: Value, lane: u32) -> Value {
        self.0.extract_element(vector, self.number(lane))
    }

    pub fn lanes(&self, x: Value) -> Vec<Value> {
        if x.ty().is_vector() {
            (0..x.ty().lanes()).map(|i| self.lane(x, i)).collect()
        } else {
            vec![x]
        }
    }

    pub fn gather(&self, ty: Type, lanes: &[Value]) -> Value {
        let insert = |vector, (i, &lane)| self.0.insert_element(vector, lane, self.number(i));
        if ty.is_vector() { (0..).zip(lanes).fold(ty.poison(), insert) } else { lanes[0] }
    }
}
