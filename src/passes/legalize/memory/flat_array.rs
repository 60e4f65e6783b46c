//! An array of one scalar type that holds the bytes of any variables.

use super::{Problem, initial_value};
use crate::{
    ir::variables::GROUP_SHARED,
    llvm::{AtomicRMWBinOp, Builder, Global, Linkage, Module, Opcode, Type, TypeKind, Value},
    passes::legalize::values::regroup,
};

#[derive(Default)]
pub struct Layout {
    /// Each variable, and the byte that it starts at.
    pub starts: Vec<(Value, u64)>,
    pub bytes: u64,
}

#[derive(Clone, Copy)]
pub struct Access {
    pub instruction: Value,
    /// The type that it moves.
    pub ty: Type,
    /// In bytes.
    pub offset: Value,
    /// What is known to divide the offset.
    pub alignment: u64,
}

pub struct FlatArray {
    variable: Value,
    ty: Type,
    element: Type,
    element_size: u64,
}

fn is_atomic(instruction: Value) -> bool {
    instruction.is(Opcode::AtomicRMW) || instruction.is(Opcode::AtomicCmpXchg)
}

/// The type of the atomics, or that of all accesses, or else `i32`.
fn element_type(module: &Module, accesses: &[Access]) -> Option<Type> {
    let fits = |access: &Access, element: Type| {
        let bits = element.bits();
        access.ty == element && matches!(bits, 16 | 32 | 64) && access.alignment * 8 >= bits.into()
    };
    let mut atomics = accesses.iter().filter(|access| is_atomic(access.instruction)).peekable();
    let Some(element) = atomics.peek().map(|atomic| atomic.ty) else {
        let first = accesses.first().map(|access| access.ty);
        let common = first.filter(|&ty| accesses.iter().all(|access| fits(access, ty)));
        return Some(common.unwrap_or(module.context().int(32)));
    };
    if let Some(misfit) = atomics.find(|atomic| !element.is_int() || !fits(atomic, element)) {
        module.error(misfit.instruction, Problem::Atomic);
        return None;
    }
    Some(element)
}

/// A global like `first` that holds what all the variables start with.
fn new_global(
    module: &Module,
    first: Global,
    layout: &Layout,
    ty: Type,
    accesses: &[Access],
) -> Global {
    let new = first.sibling(ty);
    new.take_name(*first);
    let is_read_only = |variable: Value| variable.as_global().is_some_and(Global::is_read_only);
    new.set_read_only(layout.starts.iter().all(|&(variable, _)| is_read_only(variable)));
    if layout.starts.len() > 1 {
        new.set_linkage(Linkage::Internal);
    } else if first.is_declaration() {
        return new;
    }
    let with_value = |&(variable, start): &(Value, u64)| {
        let value = variable.as_global()?.initializer().filter(|value| !value.is_undef())?;
        Some((value, start))
    };
    let values: Vec<_> = layout.starts.iter().filter_map(with_value).collect();
    let value = match accesses.first() {
        Some(any) if !values.is_empty() => {
            initial_value::combine(&module.before(any.instruction), &values, ty)
        }
        _ => Some(ty.undef()),
    };
    match value {
        Some(value) => new.set_initializer(value),
        None => module.error(*new, Problem::Initializer),
    }
    new
}

impl FlatArray {
    pub fn new(module: &Module, layout: &Layout, accesses: &[Access]) -> Option<FlatArray> {
        let element = element_type(module, accesses)?;
        let element_size = module.size_of(element);
        let ty = element.array(layout.bytes.div_ceil(element_size).max(1));
        let variable = match layout.starts.iter().find_map(|(variable, _)| variable.as_global()) {
            Some(first) => {
                new_global(module, first, layout, ty, accesses).with_alignment(element_size as u32)
            }
            None => module.before(layout.starts[0].0.function().instructions().next()?).alloca(ty),
        };
        Some(FlatArray { variable, ty, element, element_size })
    }

    fn pointer(&self, b: &Builder, offset: Value) -> Value {
        let index = b.lshr(offset, b.cx.i32(self.element_size.ilog2()));
        b.gep(self.ty, self.variable, &[b.cx.i32(0), index], false)
    }

    /// Points an access at the array.
    pub fn replace(&self, module: &Module, access: Access) {
        let Access { instruction: old, ty, offset, alignment } = access;
        let b = module.before(old);
        if is_atomic(old) {
            return old.set_operand(0, self.pointer(&b, offset));
        }
        let stored = old.is(Opcode::Store).then(|| old.operand(0));
        if ty.bits() == self.element.bits() && alignment >= self.element_size {
            let pointer = self.pointer(&b, offset);
            return old.replace_and_erase(match stored {
                Some(value) => b.store(b.bitcast(value, self.element), pointer),
                None => b.bitcast(b.load(self.element, pointer), ty),
            });
        }
        // No piece crosses from one element to the next.
        let bytes = module.store_size(ty);
        let step = alignment.min(self.element_size).min(1 << bytes.trailing_zeros()) as u32;
        let (bits, piece, count) = (b.cx.int(ty.bits()), b.cx.int(step * 8), bytes as u32 / step);
        let offsets =
            (0..count).map(|i| if i == 0 { offset } else { b.add(offset, b.cx.i32(i * step)) });
        if let Some(value) = stored {
            let pieces = regroup(&b, &[b.bitcast(value, bits)], piece, count);
            offsets.zip(pieces).for_each(|(offset, piece)| self.store(&b, offset, piece));
            return old.erase();
        }
        let load = |offset| {
            let element = b.load(self.element, self.pointer(&b, offset));
            let low_bits = if piece == self.element {
                element
            } else {
                b.lshr(element, self.shift(&b, offset))
            };
            b.trunc(low_bits, piece)
        };
        let pieces: Vec<Value> = offsets.map(load).collect();
        old.replace_and_erase(b.bitcast(regroup(&b, &pieces, bits, 1)[0], ty));
    }

    /// The bits of its element that lie below an offset.
    fn shift(&self, b: &Builder, offset: Value) -> Value {
        b.zext(
            b.shl(b.and(offset, b.cx.i32(self.element_size as u32 - 1)), b.cx.i32(3)),
            self.element,
        )
    }

    fn store(&self, b: &Builder, offset: Value, piece: Value) {
        let pointer = self.pointer(b, offset);
        if piece.ty() == self.element {
            b.store(piece, pointer);
            return;
        }
        let shift = self.shift(b, offset);
        let placed = |bits| b.shl(b.zext(bits, self.element), shift);
        let (keep, set) = (b.not(placed(piece.ty().const_int(-1))), placed(piece));
        if pointer.ty().kind() == TypeKind::Pointer(GROUP_SHARED) {
            // Another thread may be writing the rest of the element.
            b.atomicrmw(AtomicRMWBinOp::And, pointer, keep);
            b.atomicrmw(AtomicRMWBinOp::Or, pointer, set);
        } else {
            b.store(b.or(b.and(b.load(self.element, pointer), keep), set), pointer);
        }
    }
}
