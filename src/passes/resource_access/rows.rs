//! Reads constant buffers, which come in rows of 16 bytes.

use super::{location::sum, view::View};
use crate::llvm::{IntPredicate, Type, Value};

pub const ROW: i32 = 16;

impl View<'_> {
    pub fn read_constants(&self, ty: Type, at: i32) -> Value {
        let location = self.location;
        let size = ty.bits() as i32 / 8;
        let offsets = (0..ty.lanes() as i32).map(|lane| at + lane * size);
        let dynamic_index = Some(location.index).filter(|index| index.as_int().is_none());
        let dynamic_bytes: Vec<Value> = location.bytes.into_iter().chain(dynamic_index).collect();
        let is_whole_rows =
            |&bytes: &Value| self.b.module.known_trailing_zeros(bytes) >= ROW.ilog2();
        let lanes: Vec<Value> = match dynamic_bytes.iter().all(is_whole_rows) {
            true => self.read_known_lanes(ty.scalar(), offsets, &dynamic_bytes),
            false => offsets.map(|at| self.read_any_lane(ty.scalar(), at)).collect(),
        };
        self.b.gather(ty, &lanes)
    }

    /// Reads scalars whose places in their rows are constant. Neighbours share a load.
    fn read_known_lanes(
        &self,
        lane: Type,
        offsets: impl Iterator<Item = i32>,
        dynamic_bytes: &[Value],
    ) -> Vec<Value> {
        let (b, location) = (self.b, self.location);
        let number = |value: i32| b.cx.i32(value as u32);
        let in_rows = dynamic_bytes.iter().map(|&bytes| b.ashr(bytes, b.cx.i32(ROW.ilog2())));
        let rows = in_rows.chain(location.steps).reduce(|x, y| b.add(x, y)).unwrap_or(number(0));
        let start = location.index.as_int().unwrap_or(0) as i32;
        let start_row = number(start.div_euclid(ROW));
        let base = match location.ends_constant {
            true => sum(b, rows, start_row),
            false => sum(b, start_row, rows),
        };
        let mut loaded = None;
        let read = |at: i32| {
            let byte = location.constant.wrapping_add(at + start.rem_euclid(ROW));
            let (row, inside) = (byte.div_euclid(ROW), byte.rem_euclid(ROW) as u32);
            loaded.take_if(|&mut (known, _)| known != row);
            let load = || (row, self.read_row(lane, sum(b, base, number(row))));
            let (_, values) = *loaded.get_or_insert_with(load);
            b.extract_value(values, inside * 8 / lane.bits())
        };
        offsets.map(read).collect()
    }

    /// Reads a scalar whose place in its row is known only at run time.
    fn read_any_lane(&self, lane: Type, at: i32) -> Value {
        let (b, size) = (self.b, lane.bits() / 8);
        let byte = sum(b, self.location.index, self.location.offset(b, at));
        let row = self.read_row(lane, b.lshr(byte, b.cx.i32(ROW.ilog2())));
        let inside = b.and(byte, b.cx.i32(ROW as u32 - 1));
        let choose = |other, index| {
            let is_it = b.icmp(IntPredicate::EQ, inside, b.cx.i32(index * size));
            b.select(is_it, b.extract_value(row, index), other)
        };
        (1..ROW as u32 / size).fold(b.extract_value(row, 0), choose)
    }

    fn read_row(&self, lane: Type, row: Value) -> Value {
        let (name, lanes) = match lane.bits() {
            16 => ("llvm.dx.resource.load.cbufferrow.8", 8),
            32 => ("llvm.dx.resource.load.cbufferrow.4", 4),
            _ => ("llvm.dx.resource.load.cbufferrow.2", 2),
        };
        let (handle, mut overloads) = (self.location.handle, vec![lane; lanes]);
        overloads.push(handle.ty());
        let (values, name) =
            (self.b.intrinsic(name, &overloads, &[handle, row]), self.access.name());
        if name.is_empty() { values } else { values.named(&(name + ".load")) }
    }
}
