//! Outside libraries a struct holds no vectors. Arrays stand for them, with the same indices and,
//! in DXIL, the same layout.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::llvm::{Type, TypeKind};

/// The types that records are written with.
pub struct WrittenTypes {
    keeps_vectors: bool,
    structs: RefCell<FxHashMap<Type, Type>>,
}

impl WrittenTypes {
    pub fn new(keeps_vectors: bool) -> WrittenTypes {
        WrittenTypes { keeps_vectors, structs: RefCell::default() }
    }

    pub fn of(&self, ty: Type) -> Type {
        match ty.kind() {
            _ if self.keeps_vectors => ty,
            TypeKind::Vector(lane, lanes) => lane.array(lanes.into()),
            TypeKind::Array(element, length) => self.of(element).array(length),
            TypeKind::Struct => self.of_struct(ty),
            _ => ty,
        }
    }

    fn of_struct(&self, ty: Type) -> Type {
        if let Some(&known) = self.structs.borrow().get(&ty) {
            return known;
        }
        let fields: Vec<Type> = ty.fields().into_iter().map(|field| self.of(field)).collect();
        let new = match fields == ty.fields() {
            true => ty,
            false => ty.context().new_struct(&ty.name(), &fields, ty.is_packed()),
        };
        self.structs.borrow_mut().insert(ty, new);
        new
    }
}
