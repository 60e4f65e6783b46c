//! Gives each use of a pointer the pointee type that it expects.

use super::{
    Problem, Result, Writer,
    bodies::defined,
    codes,
    codes::{
        binary, cast,
        instruction::{BINARY, CAST, GEP},
    },
    pointees::strip,
    records::{Field, Operand, ValueId, literal},
    rules::is_out_of_bounds,
    types::TypeId,
};
use crate::llvm::{Type, TypeKind, Value};

pub struct Gep {
    pub inbounds: bool,
    pub source: TypeId,
    /// The base and then the indices.
    pub operands: Vec<Operand>,
}

impl Gep {
    pub fn fields(&self) -> Vec<Field> {
        let operands = self.operands.iter().copied().map(Field::Typed);
        [literal(self.inbounds), literal(self.source)].into_iter().chain(operands).collect()
    }
}

/// A type, its first member, the first member of that, and so on.
fn leading(ty: Type) -> impl Iterator<Item = Type> {
    std::iter::successors(Some(ty), |ty| ty.member(0))
}

fn innermost(ty: Type) -> Type {
    leading(ty).find(|ty| !matches!(ty.kind(), TypeKind::Array(..))).unwrap_or(ty)
}

impl Writer<'_> {
    /// A value's type, with the pointee recovered.
    pub fn type_of(&mut self, value: Value) -> Result<TypeId> {
        if !value.ty().is_pointer() {
            return self.types.id(value.ty());
        }
        let pointee = self.pointees.of(self.module, value);
        self.pointer_like(value, pointee)
    }

    fn pointer_like(&mut self, pointer: Value, pointee: Type) -> Result<TypeId> {
        let TypeKind::Pointer(space) = pointer.ty().kind() else {
            return Err(Problem::Type(pointer.ty()));
        };
        let pointee = self.types.id(pointee)?;
        Ok(self.types.pointer(pointee, space))
    }

    /// The pointer as one to `wanted`: a GEP to a leading member, or a cast that is allowed.
    pub fn pointer_to(&mut self, pointer: Value, wanted: Type) -> Result<Operand> {
        let pointer = strip(pointer);
        let (ty, operand) = (self.pointer_like(pointer, wanted)?, self.operand(pointer)?);
        if operand.ty == ty {
            return Ok(operand);
        }
        if pointer.is_undef() || pointer.is_zero() {
            return Ok(self.add_constant(ty, codes::constant::NULL, vec![]));
        }
        let (found, is_constant) = (self.pointees.of(self.module, pointer), pointer.is_constant());
        if let Some(depth) = leading(found).position(|member| member == wanted) {
            let mut operands = vec![self.constant(self.module.context().i32(0))?; depth + 2];
            operands[0] = operand;
            let gep = Gep { inbounds: true, source: self.types.id(found)?, operands };
            return Ok(match is_constant {
                true => self.constant_gep(&gep, ty),
                false => self.temporary(GEP, &gep.fields(), ty),
            });
        }
        // The validator allows a cast only between numbers, or arrays of them, of one size.
        let size = |ty: Type| (innermost(ty).bits() > 1).then(|| self.module.size_of(ty));
        let same_size = |member| size(member).is_some() && size(member) == size(wanted);
        let member = leading(found).filter(|&member| same_size(member)).last();
        let from = self.pointer_to(pointer, member.ok_or(Problem::Pointee { found, wanted })?)?;
        Ok(match from.id {
            ValueId::Local(_) => {
                self.temporary(CAST, &[Field::Typed(from), literal(ty), literal(cast::BITS)], ty)
            }
            _ => self.constant_cast(cast::BITS, from, ty),
        })
    }

    /// A GEP that steps over the elements of an array is written as one into that array.
    pub fn gep(&mut self, gep: Value) -> Result<Gep> {
        let (base, stepped) = (strip(gep.operand(0)), gep.gep_source_type());
        self.type_of(base)?;
        let holds = |ty: &Type| matches!(ty.kind(), TypeKind::Array(inner, _) if inner == stepped);
        let array = leading(self.pointees.of(self.module, base)).find(holds);
        let source = array.unwrap_or(stepped);
        let mut operands = vec![self.pointer_to(base, source)?];
        let zero = array.map(|_| self.module.context().i32(0));
        for index in zero.into_iter().chain(gep.operands().skip(1)) {
            operands.push(self.operand(defined(index))?);
        }
        if !gep.is_constant() && is_out_of_bounds(self.module, gep, source) {
            // The validator refuses this even in code that never runs, but not a computed index.
            let is_array = matches!(source.kind(), TypeKind::Array(..));
            let index = operands.get_mut(2).filter(|_| is_array).ok_or(Problem::Bounds(source))?;
            let fields = [Field::Typed(*index), Field::Relative(index.id), literal(binary::OR)];
            *index = self.temporary(BINARY, &fields, index.ty);
        }
        Ok(Gep { inbounds: gep.is_inbounds(), source: self.types.id(source)?, operands })
    }
}
