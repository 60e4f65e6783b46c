//! Constants. They are all written at module level, each after those that it is made of.

use super::{
    MOST_NESTING, Problem, Result, Writer,
    codes::{block, constant::*},
    records::{Field, Numbering, Operand, Records, ValueId, literal},
    stream::{Stream, signed},
    table::number,
    types::TypeId,
};
use crate::llvm::{Opcode, Type, TypeKind, Value, ValueKind};

impl Writer<'_> {
    pub fn add_constant(&mut self, ty: TypeId, code: u32, fields: Vec<Field>) -> Operand {
        Operand { id: ValueId::Constant(number(&mut self.constants, (ty, code, fields))), ty }
    }

    pub fn aggregate(&mut self, ty: TypeId, members: &[Operand]) -> Operand {
        self.add_constant(ty, AGGREGATE, members.iter().map(|m| Field::Absolute(m.id)).collect())
    }

    pub fn constant_cast(&mut self, cast: u64, from: Operand, to: TypeId) -> Operand {
        self.add_constant(to, CAST, vec![literal(cast), literal(from.ty), Field::Absolute(from.id)])
    }

    pub fn constant_gep(&mut self, gep: &super::addresses::Gep, ty: TypeId) -> Operand {
        let operands = gep.operands.iter().flat_map(|op| [literal(op.ty), Field::Absolute(op.id)]);
        let fields = [literal(gep.source)].into_iter().chain(operands).collect();
        self.add_constant(ty, if gep.inbounds { INBOUNDS_GEP } else { GEP }, fields)
    }

    pub fn constant(&mut self, value: Value) -> Result<Operand> {
        if let Some(&known) = self.known.get(&value) {
            return Ok(known);
        }
        if self.depth > MOST_NESTING {
            return Err(Problem::Nesting);
        }
        self.depth += 1;
        let constant = self.new_constant(value);
        self.depth -= 1;
        self.known.insert(value, constant.clone()?);
        constant
    }

    fn new_constant(&mut self, value: Value) -> Result<Operand> {
        if let Some(global) = value.as_global() {
            return self.global(global);
        }
        let ty = self.type_of(value)?;
        let (code, fields) = match (value.kind(), value.as_int(), value.float_bits()) {
            (ValueKind::Undef | ValueKind::Poison, ..) => (UNDEF, vec![]),
            _ if value.is_zero() => (NULL, vec![]),
            (_, Some(integer), _) => (INTEGER, vec![literal(signed(integer))]),
            (_, _, Some(bits)) => (FLOAT, vec![literal(bits)]),
            (ValueKind::Aggregate | ValueKind::Int | ValueKind::Float, ..) => {
                let members = (0..length(value.ty())).map_while(|index| value.element(index));
                let members = members.map(|member| match member.ty().is_pointer() {
                    true if !member.is_zero() && !member.is_undef() => Err(Problem::StoredPointer),
                    _ => self.constant(member),
                });
                let members = members.collect::<Result<Vec<_>>>()?;
                return Ok(self.aggregate(ty, &members));
            }
            _ if value.operator() == Some(Opcode::GetElementPtr) => {
                let gep = self.gep(value)?;
                return Ok(self.constant_gep(&gep, ty));
            }
            _ => return Err(Problem::Constant),
        };
        Ok(self.add_constant(ty, code, fields))
    }

    pub fn write_constants(&self, out: &mut Stream, numbering: Numbering) {
        let (mut records, mut current) = (Records::default(), None);
        for (ty, code, fields) in &self.constants {
            if current.replace(ty) != Some(ty) {
                records.push(SET_TYPE, &[literal(*ty)]);
            }
            records.push(*code, fields);
        }
        out.block(block::CONSTANTS, |out| records.write(out, numbering));
    }
}

fn length(ty: Type) -> u32 {
    match ty.kind() {
        TypeKind::Array(_, length) => length as u32,
        TypeKind::Vector(_, lanes) => lanes,
        _ => ty.fields().len() as u32,
    }
}
