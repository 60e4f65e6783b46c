//! An array of one scalar type that holds the bytes of any variables.

use super::values::regroup;
use crate::{
    ir::variables::GROUP_SHARED,
    llvm::{AtomicRMWBinOp, Builder, Linkage, Module, Opcode, Type, TypeKind, Value},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the atomic operations on a variable must be aligned and of one integer type")]
    Atomic,
    #[error("an initial value must be made of numbers")]
    Initializer,
}

/// An instruction, the type that it moves, its offset in bytes, and what is known to divide that.
pub type Access = (Value, Type, Value, u64);

pub struct Cells {
    array: Value,
    array_type: Type,
    cell: Type,
    /// The bytes in a cell.
    size: u64,
}

fn is_atomic(instruction: Value) -> bool {
    instruction.is(Opcode::AtomicRMW) || instruction.is(Opcode::AtomicCmpXchg)
}

/// The type of the atomics, or that of all accesses, or else `i32`.
fn cell_type(module: &Module, accesses: &[Access]) -> Option<Type> {
    let word = module.context().int(32);
    let atomic = accesses.iter().find(|access| is_atomic(access.0));
    let cell = atomic.or(accesses.first()).map_or(word, |access| access.1);
    let fits = |&&(_, ty, _, alignment): &&Access| {
        let is_usable = atomic.is_none() || ty.is_int();
        is_usable
            && ty == cell
            && matches!(ty.bits(), 16 | 32 | 64)
            && alignment * 8 >= ty.bits().into()
    };
    let mut misfits = accesses.iter().filter(|access| !fits(access)).peekable();
    if atomic.is_none() {
        return Some(if misfits.peek().is_none() { cell } else { word });
    }
    let wrong = misfits.find(|access| is_atomic(access.0));
    wrong.inspect(|access| module.error(access.0, Problem::Atomic)).is_none().then_some(cell)
}

impl Cells {
    /// Makes room for variables that start at the given bytes.
    pub fn new(
        module: &Module,
        starts: &[(Value, u64)],
        bytes: u64,
        accesses: &[Access],
    ) -> Option<Cells> {
        let cell = cell_type(module, accesses)?;
        let size = module.size_of(cell);
        let count = bytes.div_ceil(size).max(1);
        let array_type = cell.array(count);
        let globals = || starts.iter().filter_map(|&(v, start)| Some((v.as_global()?, start)));
        let Some((first, _)) = globals().next() else {
            let start = starts[0].0.function().instructions().next()?;
            let array = module.before(start).alloca(array_type);
            return Some(Cells { array, array_type, cell, size });
        };
        let new = first.sibling(array_type);
        new.take_name(*first).with_alignment(size as u32);
        new.set_read_only(
            starts.iter().all(|(v, _)| v.as_global().is_some_and(|g| g.is_read_only())),
        );
        let cells = Cells { array: *new, array_type, cell, size };
        let values = globals().filter_map(|(global, start)| Some((global.initializer()?, start)));
        let values: Vec<_> = values.collect();
        if starts.len() > 1 {
            new.set_linkage(Linkage::Internal);
        } else if values.is_empty() {
            return Some(cells);
        }
        let Some(&(place, ..)) =
            accesses.first().filter(|_| values.iter().any(|v| !v.0.is_undef()))
        else {
            new.set_initializer(array_type.undef());
            return Some(cells);
        };
        let (b, mut image) = (module.before(place), vec![0; (count * size) as usize]);
        if values.iter().any(|&(value, start)| draw(&b, value, start * 8, &mut image).is_none()) {
            module.error(*new, Problem::Initializer);
        }
        let constant = |bytes: &[u8]| {
            let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | i64::from(byte));
            b.bitcast(b.cx.int(cell.bits()).const_int(bits), cell)
        };
        let constants: Vec<Value> = image.chunks(size as usize).map(constant).collect();
        new.set_initializer(array_type.const_aggregate(&constants));
        Some(cells)
    }

    fn pointer(&self, b: &Builder, offset: Value) -> Value {
        let index = b.lshr(offset, b.cx.i32(self.size.ilog2()));
        b.gep(self.array_type, self.array, &[b.cx.i32(0), index], false)
    }

    /// Points an access at the cells.
    pub fn replace(&self, module: &Module, (old, ty, offset, alignment): Access) {
        let b = module.before(old);
        if is_atomic(old) {
            return old.set_operand(0, self.pointer(&b, offset));
        }
        let stored = old.is(Opcode::Store).then(|| old.operand(0));
        if ty.bits() == self.cell.bits() && alignment >= self.size {
            let pointer = self.pointer(&b, offset);
            return old.replace_and_erase(match stored {
                Some(value) => b.store(b.bitcast(value, self.cell), pointer),
                None => b.bitcast(b.load(self.cell, pointer), ty),
            });
        }
        // No piece crosses from one cell to the next.
        let bytes = module.store_size(ty);
        let step = alignment.min(self.size).min(1 << bytes.trailing_zeros()) as u32;
        let (bits, piece, count) = (b.cx.int(ty.bits()), b.cx.int(step * 8), bytes as u32 / step);
        let offsets =
            (0..count).map(|i| if i == 0 { offset } else { b.add(offset, b.cx.i32(i * step)) });
        if let Some(value) = stored {
            let pieces = regroup(&b, &[b.bitcast(value, bits)], piece, count);
            offsets.zip(pieces).for_each(|(offset, piece)| self.store(&b, offset, piece));
            return old.erase();
        }
        let load = |offset| {
            let cell = b.load(self.cell, self.pointer(&b, offset));
            let lowered =
                if piece == self.cell { cell } else { b.lshr(cell, self.shift(&b, offset)) };
            b.trunc(lowered, piece)
        };
        let pieces: Vec<Value> = offsets.map(load).collect();
        old.replace_and_erase(b.bitcast(regroup(&b, &pieces, bits, 1)[0], ty));
    }

    /// The bits of its cell that lie below an offset.
    fn shift(&self, b: &Builder, offset: Value) -> Value {
        b.zext(b.shl(b.and(offset, b.cx.i32(self.size as u32 - 1)), b.cx.i32(3)), self.cell)
    }

    fn store(&self, b: &Builder, offset: Value, piece: Value) {
        let pointer = self.pointer(b, offset);
        if piece.ty() == self.cell {
            b.store(piece, pointer);
            return;
        }
        let shift = self.shift(b, offset);
        let placed = |bits| b.shl(b.zext(bits, self.cell), shift);
        let (keep, set) = (b.not(placed(piece.ty().const_int(-1))), placed(piece));
        if pointer.ty().kind() == TypeKind::Pointer(GROUP_SHARED) {
            // Another thread may be writing the rest of the cell.
            b.atomicrmw(AtomicRMWBinOp::And, pointer, keep);
            b.atomicrmw(AtomicRMWBinOp::Or, pointer, set);
        } else {
            b.store(b.or(b.and(b.load(self.cell, pointer), keep), set), pointer);
        }
    }
}

/// Writes a constant into zeroed bytes, from a bit on. `None` if it holds an address.
fn draw(b: &Builder, value: Value, start: u64, image: &mut [u8]) -> Option<()> {
    let ty = value.ty();
    if value.is_zero() || value.is_undef() || ty.kind() == TypeKind::Target {
        return Some(());
    }
    if ty.is_aggregate() || ty.is_vector() {
        return (0..).map_while(|i| Some((i, value.element(i)?))).try_for_each(|(i, member)| {
            let bit = match ty.kind() {
                TypeKind::Struct => b.module.field_offset(ty, i) * 8,
                TypeKind::Array(element, _) => u64::from(i) * b.module.size_of(element) * 8,
                _ => u64::from(i * ty.bits()),
            };
            draw(b, member, start + bit, image)
        });
    }
    let is_number = ty.bits() > 0 && value.operator().is_none();
    let bits = is_number.then(|| b.bitcast(value, b.cx.int(ty.bits())))?;
    for (i, byte) in (0..).zip(regroup(b, &[bits], b.cx.int(8), ty.bits().div_ceil(8))) {
        let spread = (byte.as_uint()? << (start % 8)).to_le_bytes();
        image[(start / 8 + i) as usize..].iter_mut().zip(spread).for_each(|(to, bits)| *to |= bits);
    }
    Some(())
}
