//! Reads constant buffers, which come in rows of 16 bytes.

use super::{location::sum, view::View};
use crate::llvm::{IntPredicate, Type, Value};

pub const ROW: i32 = 16;

impl View<'_> {
    fn read_row(&self, lane: Type, row: Value) -> Value {
        let (handle, count) = (self.location.handle, 128 / lane.bits() as usize);
        let name = [
            "llvm.dx.resource.load.cbufferrow.2",
            "llvm.dx.resource.load.cbufferrow.4",
            "llvm.dx.resource.load.cbufferrow.8",
        ][count / 4];
        let mut overloads = [lane; 9];
        overloads[count] = handle.ty();
        let (row, name) =
            (self.b.intrinsic(name, &overloads[..=count], &[handle, row]), self.access.name());
        if name.is_empty() { row } else { row.named(&(name + ".load")) }
    }

    pub fn read_constants(&self, ty: Type, at: i32) -> Value {
        let (b, location, lane, size) = (self.b, self.location, ty.scalar(), ty.bits() as i32 / 8);
        let number = |value: i32| b.cx.i32(value as u32);
        let start = location.index.as_int().map(|start| start as i32);
        let loose = location.bytes.into_iter().chain(start.is_none().then_some(location.index));
        let offsets = (0..ty.lanes() as i32).map(|i| at + i * size);

        if loose.clone().any(|bytes| b.module.known_trailing_zeros(bytes) < ROW.ilog2()) {
            // Even the lane is known only at run time.
            let pick = |at| {
                let byte = sum(b, location.index, location.offset(b, at));
                let (row, inside) =
                    (self.read_row(lane, b.lshr(byte, number(4))), b.and(byte, number(ROW - 1)));
                let choose = |other, i: i32| {
                    b.select(
                        b.icmp(IntPredicate::EQ, inside, number(i * size)),
                        b.extract_value(row, i as u32),
                        other,
                    )
                };
                (1..ROW / size).fold(b.extract_value(row, 0), choose)
            };
            return b.gather(ty, &offsets.map(pick).collect::<Vec<_>>());
        }
        let rows = loose
            .map(|bytes| b.ashr(bytes, number(4)))
            .chain(location.steps)
            .reduce(|x, y| b.add(x, y));
        let (rows, start) = (rows.unwrap_or(number(0)), start.unwrap_or(0));
        let base = number(start.div_euclid(ROW));
        let base = if location.ends_constant { sum(b, rows, base) } else { sum(b, base, rows) };
        let mut loaded = None;
        let pick = |at: i32| {
            let byte = location.constant.wrapping_add(at + start.rem_euclid(ROW));
            let (row, inside) = (byte.div_euclid(ROW), byte.rem_euclid(ROW));
            loaded.take_if(|&mut (known, _)| known != row);
            let (_, values) = *loaded
                .get_or_insert_with(|| (row, self.read_row(lane, sum(b, base, number(row)))));
            b.extract_value(values, (inside / size) as u32)
        };
        b.gather(ty, &offsets.map(pick).collect::<Vec<_>>())
    }
}
