//! Places: where a value is, and the steps from a whole to its members, elements and lanes.

mod access;
mod buffers;
mod memory;
mod records;

use std::{ops::Range, rc::Rc};

pub use self::{
    buffers::Address,
    memory::{Cells, Memory},
    records::Record,
};
use super::{Lowering, members::Member, resources::Binding, stages::Element};
use crate::{
    error::{Result, fail},
    ir::{Value, word},
    library::textures::Texel,
    types::{Modifiers, Numeric, Type},
};

#[derive(Clone)]
pub struct Place {
    /// The order of a matrix in it is that of the storage.
    pub ty: Type,
    pub storage: Storage,
    /// If it is some lanes of a vector or a matrix, the storage is that of the whole.
    pub selection: Option<Selection>,
    /// If it is a bit-field, the storage is that of its word.
    pub bits: Option<Range<u32>>,
    pub is_precise: bool,
}

#[derive(Clone, Copy)]
pub struct Lane {
    pub row: Value,
    pub column: Value,
}

#[derive(Clone)]
pub struct Selection {
    pub whole: Numeric,
    pub lanes: Vec<Lane>,
}

#[derive(Clone)]
pub enum Storage {
    /// Leaves that have been computed, from the one at this position.
    Values(Rc<[Value]>, usize),
    Parts(Parts),
    /// A uniform variable may have numbers in a buffer, and resources beside it.
    Buffer(Address, Option<Parts>),
    Texel(Texel),
    Record(Record),
}

/// An array of structs is kept as a flat array for each of its members, as DXIL has no other.
#[derive(Clone)]
pub struct Parts {
    pub all: Rc<[Part]>,
    pub first: usize,
    /// Counts the elements of all the arrays that have been stepped into.
    pub index: Value,
    pub vertex: Vertex,
}

#[derive(Clone)]
pub enum Part {
    Memory(Memory),
    Resource(Rc<Binding>),
    Member(Rc<Member>),
    Element(Element),
    /// A system value that ops have read.
    Values(Vec<Value>),
    /// The indices of a mesh shader's primitives.
    Indices,
    /// The numbers beside a uniform's resources.
    Elsewhere,
}

/// The outermost array of some signatures is one of vertices.
#[derive(Clone, Copy)]
pub enum Vertex {
    None,
    Next,
    At(Value),
}

impl Parts {
    pub fn new(all: Vec<Part>) -> Parts {
        Parts { all: all.into(), first: 0, index: word(0), vertex: Vertex::None }
    }

    pub fn part(&self) -> &Part {
        &self.all[self.first]
    }
}

impl Selection {
    pub fn all(whole: Numeric) -> Selection {
        let columns = whole.shape.columns();
        let lane = |lane: u32| Lane { row: word(lane / columns), column: word(lane % columns) };
        Selection { whole, lanes: (0..whole.lanes()).map(lane).collect() }
    }
}

impl Place {
    pub fn new(ty: &Type, storage: Storage) -> Place {
        Place { ty: ty.clone(), storage, selection: None, bits: None, is_precise: false }
    }

    pub fn of_values(ty: &Type, values: impl Into<Rc<[Value]>>) -> Place {
        Place::new(ty, Storage::Values(values.into(), 0))
    }

    /// `None` if it is no scalar, vector or matrix.
    pub fn selected(&self) -> Option<Selection> {
        self.selection.clone().or_else(|| self.ty.numeric().map(Selection::all))
    }

    pub fn is_values(&self) -> bool {
        matches!(self.storage, Storage::Values(..))
    }

    /// Whether it holds the same whenever it is read.
    pub fn is_constant(&self) -> bool {
        let is_constant = |part: &Part| match part {
            Part::Memory(memory) => memory.is_constant,
            Part::Element(element) => element.is_input(),
            Part::Resource(_) | Part::Member(_) | Part::Values(_) | Part::Elsewhere => true,
            Part::Indices => false,
        };
        match &self.storage {
            Storage::Values(..) => true,
            Storage::Parts(parts) => parts.all.get(parts.first).is_none_or(is_constant),
            Storage::Buffer(address, _) => !address.is_writable,
            Storage::Record(record) => record.is_constant,
            Storage::Texel(_) => false,
        }
    }

    /// Lanes by their numbers, row by row.
    pub fn lanes(self, ty: &Type, numbers: &[u32]) -> Place {
        let pick = |old: Selection| Selection {
            lanes: numbers.iter().map(|&it| old.lanes[it as usize]).collect(),
            ..old
        };
        Place { ty: ty.clone(), selection: self.selected().map(pick), ..self }
    }
}

impl Lowering<'_> {
    pub(super) fn field(&mut self, whole: &Place, index: usize) -> Place {
        let Some(record) = whole.ty.record() else { return whole.clone() };
        let (members, mut storage) = (record.members(), whole.storage.clone());
        let step = |parts: &mut Parts| parts.first += members.first_part(index);
        match &mut storage {
            Storage::Values(_, start) => *start += members.first_leaf(index),
            Storage::Parts(parts) => step(parts),
            Storage::Buffer(address, resources) => {
                address.bytes = address.bytes.wrapping_add(address.layout.offset(record, index));
                resources.iter_mut().for_each(step);
            }
            Storage::Record(record) => record.path.push(word(index as u32)),
            Storage::Texel(_) => {}
        }
        let field = &members.fields[index];
        let is_precise =
            whole.is_precise || field.annotations.modifiers.contains(Modifiers::PRECISE);
        Place { is_precise, ..Place::new(&field.ty, storage) }
    }

    /// `ty` is that of the element, the row or the lane.
    pub(super) fn element(&mut self, whole: &Place, ty: &Type, index: Value) -> Result<Place> {
        let Type::Array(array) = &whole.ty else { return self.indexed_lanes(whole, ty, index) };
        let mut storage = whole.storage.clone();
        let step = |lowering: &mut Self, parts: &mut Parts| match parts.vertex {
            Vertex::Next => parts.vertex = Vertex::At(index),
            _ => parts.index = lowering.b.step(parts.index, array.length, index),
        };
        match &mut storage {
            Storage::Values(_, start) => {
                match index.as_int().filter(|known| (0..array.length.into()).contains(known)) {
                    Some(known) => *start += known as usize * array.element.leaf_count(),
                    None => {
                        let values = self.load(whole)?;
                        let copy = self.hold(&whole.ty, values)?;
                        return self.element(&copy, ty, index);
                    }
                }
            }
            Storage::Parts(parts) => step(self, parts),
            Storage::Buffer(address, resources) => {
                address.advance(&mut self.b, index, address.layout.stride(&array.element));
                resources.iter_mut().for_each(|parts| step(self, parts));
            }
            Storage::Record(record) => record.step_into(&array.element, index),
            Storage::Texel(_) => {}
        }
        Ok(Place { is_precise: whole.is_precise, ..Place::new(&array.element, storage) })
    }

    fn indexed_lanes(&mut self, whole: &Place, ty: &Type, index: Value) -> Result<Place> {
        let Some(old) = whole.selected() else {
            fail!(self.location, "'{}' has no elements", whole.ty)
        };
        let width = ty.leaf_count();
        let lane = |position: usize| {
            let choices: Vec<Lane> = old.lanes[position..].iter().step_by(width).copied().collect();
            let mut pick = |numbers: Vec<Value>| {
                let counts_up = numbers
                    .iter()
                    .zip(0..)
                    .all(|(number, expected)| number.as_int() == Some(expected));
                if counts_up && numbers.len() > 1 && !index.is_constant() {
                    index
                } else {
                    self.b.pick(&numbers, index)
                }
            };
            Lane {
                row: pick(choices.iter().map(|it| it.row).collect()),
                column: pick(choices.iter().map(|it| it.column).collect()),
            }
        };
        let selection = Some(Selection { whole: old.whole, lanes: (0..width).map(lane).collect() });
        Ok(Place { ty: ty.clone(), selection, ..whole.clone() })
    }
}
