//! Loads and stores in constant, structured and byte-address buffers.

use super::{Lane, Selection};
use crate::{
    dxil::resource::Kind,
    ir::{Builder, I1, I32, Ty, VOID, Value, word},
    library::textures::Texel,
    types::{
        Numeric, Scalar,
        layout::{Layout, ROW, WORD},
    },
};

const MOST_LANES: usize = 4;

#[derive(Clone, Copy)]
pub struct Address {
    pub handle: Value,
    pub kind: Kind,
    pub layout: Layout,
    pub is_writable: bool,
    /// Of a structured buffer.
    pub element: Value,
    /// What is known only at run time: rows of a constant buffer, or else bytes.
    pub dynamic: Value,
    pub bytes: u32,
}

impl Address {
    pub fn new(handle: Value, kind: Kind, is_writable: bool) -> Address {
        let layout = if kind.is_raw() { Layout::Raw } else { Layout::Constant };
        Address { handle, kind, layout, is_writable, element: word(0), dynamic: word(0), bytes: 0 }
    }

    /// A stride in a constant buffer is whole rows.
    pub fn advance(&mut self, b: &mut Builder, index: Value, stride: u32) {
        match (index.as_int(), self.layout) {
            (Some(known), _) => {
                self.bytes = self.bytes.wrapping_add((known as u32).wrapping_mul(stride))
            }
            (None, Layout::Raw) => self.dynamic = b.step(index, stride, self.dynamic),
            (None, Layout::Constant) => self.dynamic = b.step(index, stride / ROW, self.dynamic),
        }
    }

    /// The address of the stored vector that a lane is in, and its place in that.
    fn of_vector(&self, b: &mut Builder, whole: Numeric, lane: Lane) -> (Address, Value) {
        let (mut address, (vector, place)) = (*self, whole.in_stored_order(lane.row, lane.column));
        address.advance(b, vector, self.layout.vector_stride(whole));
        (address, place)
    }

    pub fn of_lane(&self, b: &mut Builder, whole: Numeric, lane: Lane) -> Address {
        let (mut address, place) = self.of_vector(b, whole, lane);
        address.advance(b, place, whole.scalar.stored_bytes());
        address
    }

    /// The two operands that name it in an op on a raw buffer.
    pub fn operands(&self, b: &mut Builder) -> [Value; 2] {
        let offset = b.add(self.dynamic, word(self.bytes));
        if self.kind == Kind::RawBuffer {
            [offset, I32.undefined()]
        } else {
            [self.element, offset]
        }
    }

    /// Sorts the selected lanes into runs of neighbours, which one op can move. Each run has its
    /// address, and the lanes' positions in the selection.
    fn runs(&self, b: &mut Builder, selection: &Selection) -> Vec<(Address, Vec<usize>)> {
        let size = selection.whole.scalar.stored_bytes();
        let mut lanes: Vec<(usize, Lane)> = selection.lanes.iter().copied().enumerate().collect();
        lanes.sort_by_key(|(_, lane)| {
            selection.whole.in_stored_order(lane.row.as_int(), lane.column.as_int())
        });
        let mut runs: Vec<(Address, Vec<usize>)> = Vec::new();
        for (position, lane) in lanes {
            let address = self.of_lane(b, selection.whole, lane);
            let follows = |(start, run): &&mut (Address, Vec<usize>)| {
                let end = start.bytes.wrapping_add(run.len() as u32 * size);
                run.len() < MOST_LANES && (start.dynamic, end) == (address.dynamic, address.bytes)
            };
            match runs.last_mut().filter(follows) {
                Some((_, run)) => run.push(position),
                None => runs.push((address, vec![position])),
            }
        }
        runs
    }

    /// Also gives the result of each op on a raw buffer, whose second field is the status.
    pub fn load(&self, b: &mut Builder, selection: &Selection) -> (Vec<Value>, Vec<Value>) {
        let (scalar, stored) = (selection.whole.scalar, selection.whole.scalar.stored());
        let (mut values, mut results) = (vec![word(0); selection.lanes.len()], Vec::new());
        if self.layout == Layout::Constant {
            values = self.load_constants(b, selection);
        } else {
            for (address, run) in self.runs(b, selection) {
                let ([index, offset], lane) = (address.operands(b), Ty::from(stored));
                let ty = if run.len() == 1 { lane } else { b.vector_type(lane, run.len()) };
                let pair = b.module.structure(&[ty, I1]);
                let result =
                    b.call("dx.resource.load.rawbuffer", pair, &[self.handle, index, offset]);
                let loaded = b.extract(result, ty, &[0]);
                let lanes =
                    if run.len() == 1 { vec![loaded] } else { b.lanes(loaded, lane, run.len()) };
                run.into_iter().zip(lanes).for_each(|(position, value)| values[position] = value);
                results.push(result);
            }
        }
        (values.into_iter().map(|value| b.convert(value, stored, scalar)).collect(), results)
    }

    pub fn store(&self, b: &mut Builder, selection: &Selection, values: &[Value]) {
        let scalar = selection.whole.scalar;
        for (address, run) in self.runs(b, selection) {
            let lanes: Vec<Value> = run
                .iter()
                .map(|&position| b.convert(values[position], scalar, scalar.stored()))
                .collect();
            let (value, [index, offset]) =
                (if lanes.len() == 1 { lanes[0] } else { b.vector(&lanes) }, address.operands(b));
            b.call("dx.resource.store.rawbuffer", VOID, &[self.handle, index, offset, value]);
        }
    }

    /// A row can be chosen at run time. A lane in it cannot, so that is picked from all of them.
    fn load_constants(&self, b: &mut Builder, selection: &Selection) -> Vec<Value> {
        let (whole, mut rows) = (selection.whole, Vec::new());
        let load = |&lane: &Lane| {
            let (vector, place) = self.of_vector(b, whole, lane);
            let mut at = |b: &mut Builder, place: u32| {
                let bytes = vector.bytes.wrapping_add(place * whole.scalar.stored_bytes());
                Address { bytes, ..vector }.load_from_row(b, whole.scalar.stored(), &mut rows)
            };
            match place.as_int() {
                Some(known) => at(b, known as u32),
                None => {
                    let all: Vec<Value> =
                        (0..whole.stored_vectors().1).map(|place| at(b, place)).collect();
                    b.pick(&all, place)
                }
            }
        };
        selection.lanes.iter().map(load).collect()
    }

    /// `rows` are those that have been loaded, each with its two offsets.
    fn load_from_row(
        &self,
        b: &mut Builder,
        scalar: Scalar,
        rows: &mut Vec<((Value, u32), Value)>,
    ) -> Value {
        let (ty, size, key) =
            (Ty::from(scalar), scalar.stored_bytes(), (self.dynamic, self.bytes / ROW));
        if self.kind == Kind::TBuffer {
            return self.load_from_texel(b, scalar);
        }
        let row = rows.iter().find(|(known, _)| *known == key).map(|&(_, row)| row).unwrap_or_else(
            || {
                let name = match ROW / size {
                    2 => "dx.resource.load.cbufferrow.2",
                    4 => "dx.resource.load.cbufferrow.4",
                    _ => "dx.resource.load.cbufferrow.8",
                };
                let (index, fields) = (
                    b.add(self.dynamic, word(key.1)),
                    b.module.structure(&vec![ty; (ROW / size) as usize]),
                );
                rows.push((key, b.call(name, fields, &[self.handle, index])));
                rows[rows.len() - 1].1
            },
        );
        b.extract(row, ty, &[self.bytes % ROW / size])
    }

    /// A `tbuffer` is a typed buffer of four words.
    fn load_from_texel(&self, b: &mut Builder, scalar: Scalar) -> Value {
        let place = vec![b.add(self.dynamic, word(self.bytes / ROW))];
        let words = Texel { kind: self.kind, handle: self.handle, place, level: word(0) }.load(
            b,
            Scalar::Uint,
            MOST_LANES,
        );
        let first = (self.bytes % ROW / WORD) as usize;
        let bits = match scalar.bits() {
            64 => return b.join_words(scalar, words[first], words[(first + 1) % MOST_LANES]),
            32 => words[first],
            bits => {
                let lowered = b.binary("lshr", words[first], word(self.bytes % WORD * 8));
                b.cast("trunc", lowered, Ty::Int(bits))
            }
        };
        b.reinterpret(bits, scalar.into())
    }
}
