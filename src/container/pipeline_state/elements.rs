//! The signatures, as PSV0 lists them: one record for each element, beside its names and indices.

use zerocopy::{Immutable, IntoBytes};

use super::Writer;
use crate::{
    container::signature::component_type,
    dxil::signature::{Element, Side, Signatures, semantic::Semantic},
};

const IS_PLACED: u8 = 1 << 6;
const HIGH_NIBBLE: u32 = 4;
/// The strings start with an empty one, which names the system values.
const EMPTY_STRING: u32 = 0;

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct Record {
    name_offset: u32,
    first_index: u32,
    rows: u8,
    start_row: u8,
    /// The number of columns, and in the high nibble the first column and [`IS_PLACED`].
    columns: u8,
    semantic: u8,
    component_type: u8,
    interpolation: u8,
    /// The columns with a row picked at run time, and in the high nibble the stream.
    indexed_and_stream: u8,
    unused: u8,
}

#[derive(Default)]
pub struct Tables {
    strings: Writer,
    indices: Vec<u32>,
    records: Vec<Record>,
}

impl Tables {
    pub fn of(signatures: &Signatures, validator: u32) -> Tables {
        let mut tables = Tables::default();
        tables.add_string("");
        for element in Side::ALL.into_iter().flat_map(|side| &signatures[side]) {
            tables.add_element(element, validator);
        }
        tables
    }

    pub fn add_string(&mut self, text: &str) -> u32 {
        self.strings.put_string(text)
    }

    /// Reuses a run of equal indices, if there is one.
    fn add_indices(&mut self, run: &[u32]) -> u32 {
        let known = self.indices.windows(run.len()).position(|window| window == run);
        let start = known.unwrap_or(self.indices.len());
        if known.is_none() {
            self.indices.extend(run);
        }
        start as u32
    }

    fn add_element(&mut self, element: &Element, validator: u32) {
        let is_named = element.semantic == Semantic::Arbitrary;
        let start =
            element.place.map_or(0, |place| IS_PLACED | (place.column as u8) << HIGH_NIBBLE);
        let record = Record {
            name_offset: if is_named { self.add_string(&element.name) } else { EMPTY_STRING },
            first_index: self.add_indices(&element.indices),
            rows: element.rows() as u8,
            start_row: element.place.map_or(0, |place| place.row as u8),
            columns: element.columns as u8 | start,
            semantic: element.semantic as u8,
            component_type: component_type(element.scalar, validator),
            interpolation: element.interpolation as u8,
            indexed_and_stream: element.indexed | (element.stream as u8) << HIGH_NIBBLE,
            unused: 0,
        };
        self.records.push(record);
    }

    pub fn write(mut self, out: &mut Writer) {
        self.strings.align();
        out.length_prefixed(|out| _ = out.put(&self.strings.finish()[..]));
        out.put(&(self.indices.len() as u32));
        out.put(&self.indices[..]);
        if !self.records.is_empty() {
            out.put(&(size_of::<Record>() as u32));
            out.put(&self.records[..]);
        }
    }
}
