//! The validator's rules for single instructions: the last guard against an invalid file.

use rustc_hash::FxHashSet;

use super::{
    Problem, Result, access,
    bodies::defined,
    pointees::{declared, strip},
};
use crate::llvm::{
    AtomicOrdering, GepStep, Module,
    Opcode::{self, *},
    Type, TypeKind, Value,
};

const GROUP_SHARED: TypeKind = TypeKind::Pointer(crate::ir::variables::GROUP_SHARED);
const NODE_RECORD: TypeKind = TypeKind::Pointer(crate::ir::records::NODE_RECORDS);
const HIT_OBJECT: &str = "dx.types.HitObject";
/// `umin`. The operations after it are newer than LLVM 3.7.
const LAST_ATOMIC: u64 = 10;

pub struct Rules {
    pub is_library: bool,
    /// The shader model is 6.`minor`.
    pub minor: u32,
    storable: FxHashSet<Type>,
    /// A legal type that is no pointer. The next operand most likely has it too.
    last_plain: Option<Type>,
}

fn require(holds: bool, problem: Problem) -> Result<()> {
    if holds { Ok(()) } else { Err(problem) }
}

/// Whether this is a handle, or one of the structs that operations return.
fn is_builtin(ty: Type) -> bool {
    ty.is_struct_named("dx.types.")
}

/// Whether this is a hit object or a node's handle, which unlike a resource's may be chosen.
fn is_opaque(ty: Type) -> bool {
    ty.is_struct_named(HIT_OBJECT) || ty.is_struct_named("dx.types.Node")
}

/// A constant pointer must lead to a variable, but for a plain null to private memory.
fn check_pointer(pointer: Value) -> Result<()> {
    let is_nowhere = |x: Value| x.is_zero() || x.is_undef();
    require(pointer.ty().kind() != GROUP_SHARED || !is_nowhere(pointer), Problem::SharedNowhere)?;
    let is_gep = |x: Value| x.is_constant() && x.operator() == Some(GetElementPtr);
    let bases = std::iter::successors(Some(pointer), |&x| is_gep(x).then(|| strip(x.operand(0))));
    require(!bases.skip(1).last().is_some_and(is_nowhere), Problem::OffsetFromNull)
}

impl Rules {
    pub fn new(is_library: bool, minor: u32) -> Rules {
        Rules { is_library, minor, storable: FxHashSet::default(), last_plain: None }
    }

    fn has_vectors(&self) -> bool {
        self.is_library || self.minor >= 9
    }

    /// Checks the type of a variable, or of what is loaded or stored.
    pub fn check_memory(&mut self, outer: Type) -> Result<()> {
        let is_array = |ty: Type| matches!(ty.kind(), TypeKind::Array(..));
        let is_nested = is_array(outer) && outer.member(0).is_some_and(is_array);
        require(!is_nested, Problem::Memory(outer))?;
        let mut work = vec![outer];
        while let Some(ty) = work.pop() {
            match ty.kind() {
                TypeKind::Int(1 | 16 | 32 | 64) => {}
                TypeKind::Half | TypeKind::Float | TypeKind::Double => {}
                TypeKind::Array(element, _) => work.push(element),
                TypeKind::Vector(lane, _) if self.has_vectors() => work.push(lane),
                TypeKind::Struct if ty.name() == HIT_OBJECT || !self.storable.insert(ty) => {}
                TypeKind::Struct if !is_builtin(ty) => work.extend(ty.fields()),
                _ => return Err(Problem::Memory(outer)),
            }
        }
        Ok(())
    }

    /// Checks the type of an operand or result, and says whether it is a pointer.
    fn check_type(&mut self, ty: Type) -> Result<bool> {
        if self.last_plain == Some(ty) {
            return Ok(false);
        }
        match ty.kind() {
            TypeKind::Pointer(_) => return Ok(true),
            TypeKind::Int(8) => return Err(Problem::Type(ty)),
            TypeKind::Vector(lane, _) if !self.has_vectors() || lane.bits() == 8 => {
                return Err(Problem::Type(ty));
            }
            _ => self.last_plain = Some(ty),
        }
        Ok(false)
    }

    pub fn check(&mut self, i: Value, opcode: Opcode) -> Result<()> {
        // Operations take bytes as constants, and their results are checked where they are used.
        if opcode == Call {
            return Ok(());
        }
        self.check_type(i.ty())?;
        for operand in i.operands() {
            if self.check_type(operand.ty())? {
                check_pointer(strip(operand))?;
            }
        }
        if matches!(opcode, Alloca | GetElementPtr | Load | Store | AtomicRMW | AtomicCmpXchg) {
            let is_in_bytes = opcode == GetElementPtr && i.gep_source_type().bits() == 8;
            require(!is_in_bytes, Problem::ByteOffset)?;
            let moved = declared(i).or(access(i).map(|(_, ty)| ty));
            moved.map_or(Ok(()), |ty| self.check_memory(ty))?;
        }
        match opcode {
            Phi | Select if i.ty().kind() == GROUP_SHARED => Err(Problem::SharedPointer),
            Phi | Select => {
                require(!is_builtin(i.ty()) || is_opaque(i.ty()), Problem::Choice(i.ty()))
            }
            Alloca => require(strip(i.operand(0)).is_constant(), Problem::DynamicAlloca),
            Load | Store => require(i.ordering() == AtomicOrdering::NotAtomic, Problem::Atomic),
            ExtractValue => {
                let whole = strip(i.operand(0));
                require(
                    whole.is(AtomicCmpXchg) || is_builtin(whole.ty()),
                    Problem::Type(whole.ty()),
                )
            }
            AtomicRMW | AtomicCmpXchg => {
                let width = i.operand(1).ty().kind();
                let fits =
                    width == TypeKind::Int(32) || width == TypeKind::Int(64) && self.minor >= 6;
                let is_known = opcode == AtomicCmpXchg || i.operation_code() <= LAST_ATOMIC;
                require(
                    fits && is_known
                        && matches!(i.operand(0).ty().kind(), GROUP_SHARED | NODE_RECORD),
                    Problem::Atomic,
                )
            }
            _ => Ok(()),
        }
    }
}

/// Whether a GEP has constant indices that leave the type which its base points to.
pub fn is_out_of_bounds(module: &Module, gep: Value, base: Type) -> bool {
    let add = |sum: i128, step| match step {
        GepStep::Bytes(bytes) => Some(sum + i128::from(bytes)),
        GepStep::Scaled { index, stride } => {
            Some(sum + i128::from(defined(index).as_int()?) * i128::from(stride))
        }
    };
    let offset = gep.gep_steps(module).and_then(|steps| steps.into_iter().try_fold(0, add));
    offset.zip(declared(gep)).is_some_and(|(offset, member)| {
        let room = i128::from(module.size_of(base)) - i128::from(module.size_of(member));
        !(0..=room).contains(&offset)
    })
}
