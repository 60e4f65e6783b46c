//! Records that name values before those have numbers.
//!
//! Bitcode numbers globals, then functions, then constants, then a function's own values. How many
//! of each there are is known only once the whole module has been read.

use super::{
    stream::{Stream, signed},
    types::TypeId,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ValueId {
    Global(u32),
    Function(u32),
    Constant(u32),
    /// A parameter or instruction. See [`Records::define`].
    Local(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operand {
    pub id: ValueId,
    pub ty: TypeId,
}

/// Metadata is numbered in this order. Readers need a string or a value before any node that has it,
/// and a unit's list of subprograms before the unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MetadataId {
    Plain(u64),
    Debug(u64),
    Unit(u64),
    /// A value inside a function.
    Local(u64),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Number(u64),
    Absolute(ValueId),
    /// The distance back from the instruction.
    Relative(ValueId),
    /// The same with a sign, for phis.
    Signed(ValueId),
    /// The same, followed by the type if the value is not defined yet.
    Typed(Operand),
    /// An argument that is metadata. It is counted back from the instruction, as a value is.
    Metadata(MetadataId),
    Node(MetadataId),
    /// The same where 0 is null, so that numbers start at 1.
    NullableNode(MetadataId),
}

/// A field that names no value.
pub fn literal(number: impl Into<u64>) -> Field {
    Field::Number(number.into())
}

/// The first number of each kind of value. Globals start at 0.
#[derive(Clone, Copy)]
pub struct Numbering {
    pub functions: u32,
    pub constants: u32,
    pub locals: u32,
    pub debug_nodes: u64,
    pub units: u64,
    pub local_metadata: u64,
}

impl Numbering {
    pub fn of_metadata(self, id: MetadataId) -> u64 {
        match id {
            MetadataId::Plain(index) => index,
            MetadataId::Debug(index) => self.debug_nodes + index,
            MetadataId::Unit(index) => self.units + index,
            MetadataId::Local(index) => self.local_metadata + index,
        }
    }
}

#[derive(Default)]
pub struct Records {
    /// Each record's code, its count of fields, and the count of locals before it.
    records: Vec<(u32, u32, u32)>,
    fields: Vec<Field>,
    /// The position of each local among those defined.
    positions: Vec<u32>,
    defined: u32,
}

impl Records {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn push(&mut self, code: u32, fields: &[Field]) {
        self.records.push((code, fields.len() as u32, self.defined));
        self.fields.extend_from_slice(fields);
    }

    /// A local that records may name, before or after it is defined.
    pub fn reserve(&mut self) -> ValueId {
        self.positions.push(0);
        ValueId::Local(self.positions.len() as u32 - 1)
    }

    /// Makes a local the next parameter, or the result of the last record.
    pub fn define(&mut self, id: ValueId) {
        if let ValueId::Local(local) = id {
            self.positions[local as usize] = self.defined;
            self.defined += 1;
        }
    }

    pub fn number_of(&self, id: ValueId, first: Numbering) -> u32 {
        match id {
            ValueId::Global(index) => index,
            ValueId::Function(index) => first.functions + index,
            ValueId::Constant(index) => first.constants + index,
            ValueId::Local(local) => first.locals + self.positions[local as usize],
        }
    }

    pub fn write(&self, out: &mut Stream, first: Numbering) {
        let absolute = |id| self.number_of(id, first);
        let (mut fields, mut numbers) = (self.fields.iter(), Vec::new());
        for &(code, length, defined) in &self.records {
            let here = first.locals + defined;
            let back_to = |number| u64::from(here.wrapping_sub(number));
            numbers.clear();
            for &field in fields.by_ref().take(length as usize) {
                numbers.push(match field {
                    Field::Number(number) => number,
                    Field::Absolute(id) => absolute(id).into(),
                    Field::Relative(id) | Field::Typed(Operand { id, .. }) => back_to(absolute(id)),
                    Field::Metadata(id) => back_to(first.of_metadata(id) as u32),
                    Field::Node(id) => first.of_metadata(id),
                    Field::NullableNode(id) => first.of_metadata(id) + 1,
                    Field::Signed(id) => signed(i64::from(here) - i64::from(absolute(id))),
                });
                match field {
                    Field::Typed(late) if absolute(late.id) >= here => numbers.push(late.ty.into()),
                    _ => {}
                }
            }
            out.record(code, &numbers);
        }
    }
}
