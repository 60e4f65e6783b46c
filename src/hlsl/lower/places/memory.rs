//! Variables in local, constant and group-shared memory.

use std::fmt;

use super::{Lane, Part, Parts, Place, Selection, Storage};
use crate::{
    error::Result,
    ir::{Builder, I1, I32, Listed, Operand, Ty, Value, word},
    lower::Lowering,
    types::{Leaf, Scalar, Type},
};

/// One part of a variable: a flat array of scalars or handles. A matrix lies in it row by row.
#[derive(Clone, Copy)]
pub struct Memory {
    pub pointer: Value,
    pub shape: Cells,
    pub is_constant: bool,
}

#[derive(Clone, Copy)]
pub struct Cells {
    /// A bool takes a word.
    pub ty: Ty,
    pub count: u32,
    pub is_in_array: bool,
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.count == 1 { self.ty.fmt(f) } else { write!(f, "[{} x {}]", self.count, self.ty) }
    }
}

impl Cells {
    /// The type and the value of a global that holds these constants.
    pub fn filled(self, values: &[Value]) -> String {
        let widened =
            values.iter().map(|it| if it.ty == I1 { word(it.as_int() != Some(0)) } else { *it });
        if self.count == 1 {
            Listed(widened).to_string()
        } else {
            format!("{self} [{}]", Listed(widened))
        }
    }
}

impl Memory {
    pub fn address(&self, b: &mut Builder, index: Value) -> Value {
        let (Cells { ty, count, .. }, pointer) = (self.shape, self.pointer);
        match index.as_int().filter(|known| (1..count.into()).contains(known)) {
            _ if count == 1 => pointer,
            // LLVM would rewrite any other form, and look at all the variable's uses each time.
            Some(known) if ty.bits() >= 32 => {
                let bytes = word(known * i64::from(ty.bits() / 8));
                b.instruction(
                    pointer.ty,
                    "getelementptr",
                    format_args!("inbounds nuw i8, {pointer}, {bytes}"),
                    &[pointer],
                )
            }
            _ => b.address(self.shape, pointer, &[word(0), index]),
        }
    }

    pub fn load(&self, b: &mut Builder, index: Value) -> Value {
        let address = self.address(b, index);
        b.load(self.shape.ty, address)
    }

    pub fn store(&self, b: &mut Builder, index: Value, value: Value) {
        let address = self.address(b, index);
        let value =
            if value.ty == I1 { b.convert(value, Scalar::Bool, Scalar::Uint) } else { value };
        b.store(value, address, self.pointer);
    }
}

/// Calls a step with each vector, matrix or object of a type, and how often the arrays around repeat it.
pub fn for_each_part(ty: &Type, repeats: Option<u32>, step: &mut impl FnMut(&Type, Option<u32>)) {
    match ty {
        _ if ty.contents().parts == 0 => {}
        Type::Array(array) => for_each_part(
            &array.element,
            Some(repeats.unwrap_or(1).saturating_mul(array.length)),
            step,
        ),
        Type::Struct(record) => {
            record.members().fields.iter().for_each(|field| for_each_part(&field.ty, repeats, step))
        }
        _ => step(ty, repeats),
    }
}

/// Sorts the leaves of a value into its parts.
fn deal(
    ty: &Type,
    first: usize,
    leaves: &mut impl Iterator<Item = Value>,
    parts: &mut [Vec<Value>],
) {
    match ty {
        _ if ty.leaf_count() == 0 => {}
        Type::Array(array) => {
            (0..array.length).for_each(|_| deal(&array.element, first, leaves, parts))
        }
        Type::Struct(record) => {
            let members = record.members();
            for (index, field) in members.fields.iter().enumerate() {
                deal(&field.ty, first + members.first_part(index), leaves, parts);
            }
        }
        _ => parts[first].extend(leaves.take(ty.leaf_count())),
    }
}

impl Lowering<'_> {
    pub(in crate::lower) fn leaf_type(&mut self, leaf: &Leaf) -> Ty {
        match leaf {
            Leaf::Scalar(scalar) => (*scalar).into(),
            Leaf::Object(object) => self.handle_type(object),
        }
    }

    /// Objects are left undefined.
    pub(in crate::lower) fn zero(&mut self, ty: &Type) -> Vec<Value> {
        ty.leaves().iter().map(|leaf| self.leaf_type(leaf).int(0)).collect()
    }

    /// Makes a variable. `make` is given each part's cells and their values, if there are any.
    pub(in crate::lower) fn allocate(
        &mut self,
        ty: &Type,
        values: Option<Vec<Value>>,
        mut make: impl FnMut(&mut Builder, Cells, &[Value]) -> Memory,
    ) -> Place {
        let mut dealt = vec![Vec::new(); ty.contents().parts as usize];
        values.into_iter().for_each(|values| deal(ty, 0, &mut values.into_iter(), &mut dealt));
        let mut parts = Vec::new();
        for_each_part(ty, None, &mut |part, repeats| {
            let lane = part.leaves().first().map_or(I32, |leaf| self.leaf_type(leaf));
            let count = repeats.unwrap_or(1) * part.leaf_count() as u32;
            let cells = Cells {
                ty: if lane == I1 { I32 } else { lane },
                count,
                is_in_array: repeats.is_some(),
            };
            parts.push(Part::Memory(make(&mut self.b, cells, &dealt[parts.len()])));
        });
        Place::new(ty, Storage::Parts(Parts::new(parts)))
    }

    pub(in crate::lower) fn local(&mut self, ty: &Type) -> Place {
        self.allocate(ty, None, |b, shape, _| Memory {
            pointer: b.variable(shape),
            shape,
            is_constant: false,
        })
    }

    /// A local whose numbers start as zero, unless they are in an array. LLVM would take a branch on
    /// one that has not been written as a promise that the code is never run.
    pub(in crate::lower) fn cleared_local(&mut self, ty: &Type) -> Place {
        let mut cleared = Vec::new();
        let place = self.allocate(ty, None, |b, shape, _| {
            let memory = Memory { pointer: b.variable(shape), shape, is_constant: false };
            if !shape.is_in_array && shape.ty.bits() > 0 {
                (0..shape.count).for_each(|cell| memory.store(b, word(cell), shape.ty.int(0)));
                cleared.push((memory.pointer, (0..shape.count).map(word).collect()));
            }
            memory
        });
        self.function.unwritten.extend(cleared);
        place
    }

    /// Puts values that will not change where they can be indexed.
    pub(in crate::lower) fn hold(&mut self, ty: &Type, values: Vec<Value>) -> Result<Place> {
        if !values.iter().all(|value| value.is_constant()) {
            let place = self.local(ty);
            return self.store(&place, &values).map(|()| place);
        }
        let constant = |b: &mut Builder, shape: Cells, own: &[Value]| Memory {
            pointer: b.module.constant(shape.filled(own)),
            shape,
            is_constant: true,
        };
        Ok(self.allocate(ty, Some(values), constant))
    }

    /// The cell of each selected lane.
    pub(in crate::lower) fn cells(&mut self, index: Value, selection: &Selection) -> Vec<Value> {
        let cell = |lane: &Lane| {
            let number = lane.number(&mut self.b, selection.whole);
            self.b.step(index, selection.whole.lanes(), number)
        };
        selection.lanes.iter().map(cell).collect()
    }

    pub(super) fn load_memory(
        &mut self,
        memory: &Memory,
        index: Value,
        selection: &Selection,
    ) -> Vec<Value> {
        let cells = self.cells(index, selection);
        let load = |cell: Value| {
            let is_unwritten =
                self.function.unwritten.get(&memory.pointer).is_some_and(|it| it.contains(&cell));
            if is_unwritten && self.function.loops == 0 {
                return Value { ty: selection.whole.scalar.into(), operand: Operand::Unwritten };
            }
            let value = memory.load(&mut self.b, cell);
            self.function.entry.origins.note_load(memory.pointer, cell, value);
            if selection.whole.scalar == Scalar::Bool { self.b.is_nonzero(value) } else { value }
        };
        cells.into_iter().map(load).collect()
    }

    pub(super) fn store_memory(
        &mut self,
        memory: &Memory,
        index: Value,
        selection: &Selection,
        values: &[Value],
    ) {
        for (cell, &value) in self.cells(index, selection).into_iter().zip(values) {
            match self.function.unwritten.get_mut(&memory.pointer) {
                Some(cells) if !cell.is_constant() => cells.clear(),
                Some(cells) if value.operand != Operand::Unwritten => _ = cells.remove(&cell),
                _ => {}
            }
            self.function.entry.origins.note_store(memory.pointer, cell, value);
            memory.store(&mut self.b, cell, value);
        }
    }
}
