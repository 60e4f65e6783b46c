//! The type table. A pointer inside another type is `i8*`, as in `%dx.types.Handle`.

use rustc_hash::FxHashMap;

use super::{
    MOST_NESTING, Problem, Result,
    codes::{block, types::*},
    stream::Stream,
    table::{Table, number},
};
use crate::llvm::{Type, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

impl From<TypeId> for u64 {
    fn from(id: TypeId) -> u64 {
        id.0.into()
    }
}

#[derive(Default)]
pub struct Types {
    /// Each type's code, fields and name.
    records: Table<(u32, Vec<u64>, String)>,
    known: FxHashMap<Type, TypeId>,
}

impl Types {
    fn add(&mut self, code: u32, first: u64, members: &[TypeId], name: String) -> TypeId {
        let fields = [first].into_iter().chain(members.iter().map(|&id| id.into())).collect();
        TypeId(number(&mut self.records, (code, fields, name)))
    }

    fn plain(&mut self, code: u32, fields: &[u64]) -> TypeId {
        TypeId(number(&mut self.records, (code, fields.to_vec(), String::new())))
    }

    pub fn metadata(&mut self) -> TypeId {
        self.plain(METADATA, &[])
    }

    pub fn pointer(&mut self, pointee: TypeId, address_space: u32) -> TypeId {
        self.plain(POINTER, &[pointee.into(), address_space.into()])
    }

    pub fn array(&mut self, element: TypeId, length: u64) -> TypeId {
        self.plain(ARRAY, &[length, element.into()])
    }

    pub fn literal_struct(&mut self, fields: &[TypeId]) -> TypeId {
        self.add(LITERAL_STRUCT, 0, fields, String::new())
    }

    pub fn function(&mut self, result_and_parameters: &[TypeId]) -> TypeId {
        self.add(FUNCTION, 0, result_and_parameters, String::new())
    }

    pub fn id(&mut self, ty: Type) -> Result<TypeId> {
        self.nested(ty, 0)
    }

    fn nested(&mut self, ty: Type, depth: u32) -> Result<TypeId> {
        if let Some(&id) = self.known.get(&ty) {
            return Ok(id);
        }
        if depth > MOST_NESTING {
            return Err(Problem::Nesting);
        }
        let mut inner = |member| self.nested(member, depth + 1);
        let id = match ty.kind() {
            TypeKind::Void => self.plain(VOID, &[]),
            TypeKind::Half => self.plain(HALF, &[]),
            TypeKind::Float => self.plain(FLOAT, &[]),
            TypeKind::Double => self.plain(DOUBLE, &[]),
            TypeKind::Int(bits @ (1 | 8 | 16 | 32 | 64)) => self.plain(INTEGER, &[bits.into()]),
            TypeKind::Pointer(space) => {
                let byte = inner(ty.context().int(8))?;
                self.pointer(byte, space)
            }
            TypeKind::Array(element, length) => {
                let element = inner(element)?;
                self.array(element, length)
            }
            TypeKind::Vector(lane, lanes) if !lane.is_pointer() => {
                let lane = inner(lane)?;
                self.plain(VECTOR, &[lanes.into(), lane.into()])
            }
            TypeKind::Struct => {
                let fields = ty.fields().into_iter().map(inner).collect::<Result<Vec<_>>>()?;
                let code = match ty.name().is_empty() {
                    true => LITERAL_STRUCT,
                    false if fields.is_empty() && !ty.is_sized() => OPAQUE,
                    false => NAMED_STRUCT,
                };
                self.add(code, ty.is_packed().into(), &fields, ty.name())
            }
            _ => return Err(Problem::Type(ty)),
        };
        self.known.insert(ty, id);
        Ok(id)
    }

    pub fn write(&self, out: &mut Stream) {
        out.block(block::TYPES, |out| {
            out.record(COUNT, &[self.records.len() as u64]);
            for (code, fields, name) in &self.records {
                if !name.is_empty() {
                    out.text_record(STRUCT_NAME, &[], name);
                }
                out.record(*code, fields);
            }
        });
    }
}
