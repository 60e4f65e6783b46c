//! Structs and enums.

use std::{cell::OnceCell, ops::Range};

use rustc_hash::FxHashMap;

use super::{
    Annotations, Contents, Modifiers, Scalar, Type,
    layout::{Layout, Placement},
};

pub struct Enum {
    pub name: String,
    pub scalar: Scalar,
    /// An `enum class` becomes a number only by a cast.
    pub is_scoped: bool,
    /// The checker's number for the scope of its names.
    pub scope: usize,
}

pub struct Struct {
    pub name: String,
    /// The checker's number for the scope of its names.
    pub scope: usize,
    members: OnceCell<Members>,
}

#[derive(Default)]
pub struct Members {
    /// Base classes come first.
    pub fields: Vec<Field>,
    pub contents: Contents,
    pub(super) raw: Placement,
    pub(super) constant: Placement,
    /// For each field, the leaves and the parts that come before it.
    starts: Vec<(usize, usize)>,
    by_name: FxHashMap<String, usize>,
}

#[derive(Clone)]
pub struct Field {
    /// Empty if it holds bit-fields.
    pub name: String,
    pub ty: Type,
    pub annotations: Annotations,
    pub is_base: bool,
    pub bit_fields: Vec<BitField>,
}

#[derive(Clone)]
pub struct BitField {
    pub name: String,
    pub ty: Type,
    pub scalar: Scalar,
    pub bits: Range<u32>,
}

/// Each declaration makes a type of its own.
impl PartialEq for Enum {
    fn eq(&self, other: &Enum) -> bool {
        self.scope == other.scope
    }
}

impl PartialEq for Struct {
    fn eq(&self, other: &Struct) -> bool {
        self.scope == other.scope
    }
}

impl Field {
    pub fn new(name: &str, ty: Type, annotations: Annotations) -> Field {
        Field { name: name.into(), ty, annotations, is_base: false, bit_fields: Vec::new() }
    }
}

impl Members {
    pub fn new(fields: Vec<Field>) -> Members {
        let mut members = Members::default();
        for (index, field) in fields.iter().enumerate() {
            let (all, own) = (&mut members.contents, field.ty.contents());
            members.starts.push((all.leaves as usize, all.parts as usize));
            all.leaves = all.leaves.saturating_add(own.leaves);
            all.parts = all.parts.saturating_add(own.parts);
            all.depth = all.depth.max(own.depth + 1);
            all.has_numbers |= own.has_numbers;
            all.has_objects |= own.has_objects;
            all.has_ray_queries |= own.has_ray_queries;
            all.has_arrays |= own.has_arrays;
            all.has_bit_fields |= own.has_bit_fields || !field.bit_fields.is_empty();
            all.has_precise |=
                own.has_precise || field.annotations.modifiers.contains(Modifiers::PRECISE);
            let names = field.bit_fields.iter().map(|it| &it.name).chain([&field.name]);
            members
                .by_name
                .extend(names.filter(|_| !field.is_base).map(|name| (name.clone(), index)));
        }
        members.raw = Layout::Raw.place(&fields);
        members.constant = Layout::Constant.place(&fields);
        Members { fields, ..members }
    }

    pub fn first_leaf(&self, field: usize) -> usize {
        self.starts[field].0
    }

    pub fn first_part(&self, field: usize) -> usize {
        self.starts[field].1
    }
}

impl Struct {
    pub fn new(name: String, scope: usize) -> Struct {
        Struct { name, scope, members: OnceCell::new() }
    }

    pub fn complete(&self, members: Members) {
        self.members.get_or_init(|| members);
    }

    pub fn is_complete(&self) -> bool {
        self.members.get().is_some()
    }

    /// There are none until it is complete.
    pub fn members(&self) -> &Members {
        thread_local!(static NONE: &'static Members = Box::leak(Box::default()));
        self.members.get().unwrap_or_else(|| NONE.with(|none| *none))
    }

    fn bases(&self) -> impl Iterator<Item = (usize, &Struct)> {
        let bases = self.members().fields.iter().enumerate().filter(|(_, field)| field.is_base);
        bases.filter_map(|(index, field)| Some((index, &**field.ty.record()?)))
    }

    fn search(&self, found: &dyn Fn(&Struct) -> Option<Vec<usize>>) -> Option<Vec<usize>> {
        let in_base =
            |(index, base): (usize, &Struct)| Some([vec![index], base.search(found)?].concat());
        found(self).or_else(|| self.bases().find_map(in_base))
    }

    /// The fields that lead to the one that has, or holds the bit-field of, this name.
    pub fn path_to_field(&self, name: &str) -> Option<Vec<usize>> {
        self.search(&|record| Some(vec![*record.members().by_name.get(name)?]))
    }

    /// The fields that lead to the base class of a scope. None lead to the struct itself.
    pub fn path_to_base(&self, scope: usize) -> Option<Vec<usize>> {
        self.search(&|record| (record.scope == scope).then(Vec::new))
    }
}
