//! Loads and stores of whole places, one vector, matrix or object at a time.

use super::{Lane, Part, Place, Selection, Storage};
use crate::{
    error::{Result, fail},
    ir::{Builder, Value, word},
    lower::Lowering,
    types::{Numeric, Type},
};

impl Lane {
    /// Its number, row by row.
    pub fn number(self, b: &mut Builder, whole: Numeric) -> Value {
        b.step(self.row, whole.shape.columns(), self.column)
    }
}

impl Selection {
    fn pick_from(&self, b: &mut Builder, all: &[Value]) -> Vec<Value> {
        let pick = |lane: &Lane| {
            let number = lane.number(b, self.whole);
            b.pick(all, number)
        };
        self.lanes.iter().map(pick).collect()
    }

    fn is_whole(&self) -> bool {
        self.lanes.len() == self.whole.lanes() as usize
            && self.lanes.iter().all(|lane| lane.column.is_constant())
    }

    /// The whole, with the selected lanes replaced.
    fn insert_into(&self, b: &mut Builder, mut all: Vec<Value>, values: &[Value]) -> Vec<Value> {
        for (lane, &value) in self.lanes.iter().zip(values) {
            let number = lane.number(b, self.whole);
            for (position, old) in all.iter_mut().enumerate() {
                let is_this = b.is_index(number, position);
                *old = b.select(is_this, value, *old);
            }
        }
        all
    }
}

impl Lowering<'_> {
    /// The vectors, matrices and objects that a place is made of.
    pub(in crate::lower) fn pieces(&mut self, place: &Place, pieces: &mut Vec<Place>) -> Result {
        place.ty.check_value_size(self.location)?;
        match &place.ty {
            Type::Array(array) if array.length == 0 => {
                fail!(self.location, "an array of no given length cannot be used whole")
            }
            ty if ty.leaf_count() == 0 => {}
            Type::Struct(record) => {
                for index in 0..record.members().fields.len() {
                    let field = self.field(place, index);
                    self.pieces(&field, pieces)?;
                }
            }
            Type::Array(array) => {
                for index in 0..array.length {
                    let element = self.element(place, &array.element, word(index))?;
                    self.pieces(&element, pieces)?;
                }
            }
            _ => pieces.push(place.clone()),
        }
        Ok(())
    }

    pub(in crate::lower) fn load(&mut self, place: &Place) -> Result<Vec<Value>> {
        if let (Storage::Values(all, start), None, None) =
            (&place.storage, &place.selection, &place.bits)
        {
            return Ok(all[*start..][..place.ty.leaf_count()].to_vec());
        }
        let (mut pieces, mut values) = (Vec::new(), Vec::new());
        self.pieces(place, &mut pieces)?;
        for piece in pieces {
            match piece.selected() {
                Some(selection) => values.extend(self.load_lanes(&piece.storage, &selection)?),
                None => values.push(self.load_object(&piece)?),
            }
        }
        if let Some((bits, scalar)) = place.bits.as_ref().zip(place.ty.scalar()) {
            let read = values
                .iter()
                .map(|&whole| self.b.read_bits(whole, bits, scalar))
                .collect::<Vec<_>>();
            values = read
                .into_iter()
                .map(|value| self.b.convert(value, scalar.stored(), scalar))
                .collect();
        }
        Ok(values)
    }

    pub(in crate::lower) fn store(&mut self, place: &Place, mut values: &[Value]) -> Result {
        if let (Some(bits), Some(selection), Some(scalar)) =
            (&place.bits, place.selected(), place.ty.scalar())
        {
            let (old, new) = (
                self.load_lanes(&place.storage, &selection)?[0],
                self.b.convert(values[0], scalar, scalar.stored()),
            );
            let whole = self.b.write_bits(old, bits, new);
            return self.store_lanes(&place.storage, &selection, &[whole]);
        }
        let mut pieces = Vec::new();
        self.pieces(place, &mut pieces)?;
        for piece in pieces {
            let (own, rest) = values.split_at(piece.ty.leaf_count());
            if piece.is_precise {
                self.b.require_precise(own);
            }
            match piece.selected() {
                Some(selection) => self.store_lanes(&piece.storage, &selection, own)?,
                None => self.store_object(&piece, own[0])?,
            }
            values = rest;
        }
        Ok(())
    }

    fn load_object(&mut self, place: &Place) -> Result<Value> {
        match &place.storage {
            Storage::Values(all, start) => Ok(all[*start]),
            Storage::Parts(parts) | Storage::Buffer(_, Some(parts)) => match parts.part() {
                Part::Memory(memory) => Ok(memory.load(&mut self.b, parts.index)),
                Part::Member(member) => self.member_handle(member, parts.index),
                Part::Resource(binding) => Ok(self.handle(binding, parts.index)),
                _ => fail!(self.location, "a '{}' cannot be kept here", place.ty),
            },
            _ => fail!(self.location, "a '{}' cannot be kept in a buffer or a payload", place.ty),
        }
    }

    fn store_object(&mut self, place: &Place, value: Value) -> Result {
        if let Storage::Parts(parts) = &place.storage
            && let Part::Memory(memory) = parts.part()
        {
            memory.store(&mut self.b, parts.index, value);
            return Ok(());
        }
        fail!(self.location, "this '{}' cannot be replaced", place.ty)
    }

    fn load_lanes(&mut self, storage: &Storage, selection: &Selection) -> Result<Vec<Value>> {
        let whole = selection.whole;
        self.note_scalar(Some(whole.scalar));
        Ok(match storage {
            Storage::Values(all, start) => {
                selection.pick_from(&mut self.b, &all[*start..][..whole.lanes() as usize])
            }
            Storage::Buffer(address, _) => address.load(&mut self.b, selection).0,
            Storage::Record(record) => record.load(&mut self.b, selection),
            Storage::Texel(texel) => {
                let all = texel.load(&mut self.b, whole.scalar, whole.lanes() as usize);
                selection.pick_from(&mut self.b, &all)
            }
            Storage::Parts(parts) => match parts.part() {
                Part::Memory(memory) => self.load_memory(memory, parts.index, selection),
                Part::Values(all) => selection.pick_from(&mut self.b, all),
                Part::Element(element) if element.is_input() => {
                    self.load_input(element, parts, selection)
                }
                _ => fail!(self.location, "a mesh shader cannot read its outputs"),
            },
        })
    }

    fn store_lanes(
        &mut self,
        storage: &Storage,
        selection: &Selection,
        values: &[Value],
    ) -> Result {
        let whole = selection.whole;
        let unwritten = vec![values[0].ty.undefined(); whole.lanes() as usize];
        self.note_scalar(Some(whole.scalar));
        match storage {
            Storage::Buffer(address, _) if address.is_writable => {
                address.store(&mut self.b, selection, values)
            }
            Storage::Record(record) if !record.is_constant => {
                record.store(&mut self.b, selection, values)
            }
            Storage::Texel(texel) => {
                let old = if selection.is_whole() {
                    unwritten
                } else {
                    texel.load(&mut self.b, whole.scalar, unwritten.len())
                };
                let all = selection.insert_into(&mut self.b, old, values);
                texel.store(&mut self.b, &all);
            }
            Storage::Parts(parts) => match parts.part() {
                Part::Memory(memory) if !memory.is_constant => {
                    self.store_memory(memory, parts.index, selection, values)
                }
                Part::Element(element) if !element.is_input() => {
                    self.store_output(element, parts, selection, values)
                }
                Part::Indices if selection.is_whole() => {
                    let all = selection.insert_into(&mut self.b, unwritten, values);
                    self.emit_indices(parts.index, all);
                }
                Part::Indices => {
                    fail!(self.location, "all the indices of a primitive must be written at once")
                }
                _ => fail!(self.location, "this writes to what can only be read"),
            },
            _ => fail!(self.location, "this writes to what can only be read"),
        }
        Ok(())
    }
}
