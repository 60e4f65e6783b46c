//! Expands `memcpy`, `memmove` and `memset` into loads and stores.

use super::{Problem, Result};
use crate::llvm::{AttributeSite, Builder, IntPredicate, Module, Opcode, Type, TypeKind, Value};

/// Longer transfers become a loop.
pub const MOST_UNROLLED: u64 = 1024;

/// The scalar or short vector that starts at an offset into a type.
fn field_at(module: &Module, mut ty: Type, mut offset: u64) -> Option<Type> {
    loop {
        (ty, offset) = match ty.kind() {
            TypeKind::Struct => {
                let count = ty.fields().len() as u32;
                let field =
                    (0..count).rev().find(|&field| module.field_offset(ty, field) <= offset)?;
                (ty.member(field)?, offset - module.field_offset(ty, field))
            }
            TypeKind::Vector(_, ..=4) if offset == 0 && ty.bits() >= 16 => return Some(ty),
            TypeKind::Array(element, _) | TypeKind::Vector(element, _) => {
                (element, offset.checked_rem(module.size_of(element))?)
            }
            _ => return (offset == 0 && matches!(ty.bits(), 16 | 32 | 64)).then_some(ty),
        };
    }
}

struct Transfer {
    to: Value,
    /// A pointer, or the byte to fill with.
    from: Value,
    alignments: [u32; 2],
}

impl Transfer {
    /// Moves pieces at these offsets, all loads first. Adds the GEPs that it makes to `geps`.
    fn perform(&self, b: &Builder, pieces: &[(Value, Type, u32)], geps: &mut Vec<Value>) {
        let mut at = |base, offset| {
            let gep = b.gep(b.cx.int(8), base, &[offset], false);
            geps.extend(gep.opcode().map(|_| gep));
            gep
        };
        let read = |&(offset, ty, alignment): &(Value, Type, u32)| match self.from.ty().is_pointer()
        {
            true => {
                b.load(ty, at(self.from, offset)).with_alignment(self.alignments[1].min(alignment))
            }
            false => {
                let word = b.cx.int(ty.bits());
                let ones = word.const_int(0x0101_0101_0101_0101);
                let lane = b.bitcast(b.mul(b.zext(self.from, word), ones), ty.scalar());
                b.gather(ty, &vec![lane; ty.lanes() as usize])
            }
        };
        let values: Vec<Value> = pieces.iter().map(read).collect();
        for (value, &(offset, _, alignment)) in values.into_iter().zip(pieces) {
            b.store(value, at(self.to, offset)).with_alignment(self.alignments[0].min(alignment));
        }
    }
}

/// Expands a call, if it is such a transfer, and returns the GEPs on its pointers. `layout` is
/// the resource's element type and the offset into it, so that pieces keep their own types.
pub fn expand(
    b: &Builder,
    call: Value,
    name: &str,
    layout: Option<(Type, i32)>,
) -> Option<Result<Vec<Value>>> {
    let name = name.trim_end_matches(".inline");
    let (&[to, from, length, _], "memcpy" | "memmove" | "memset") = (&call.arguments()[..], name)
    else {
        return None;
    };
    let alignments = [0, 1].map(|position| {
        let attributes = call.attributes(AttributeSite::Parameter(position));
        attributes
            .iter()
            .find(|attribute| attribute.is("align"))
            .map_or(1, |align| align.number() as u32)
    });
    let (transfer, module, mut geps) = (Transfer { to, from, alignments }, b.module, Vec::new());

    if let Some(length) = length.as_uint().filter(|&length| length <= MOST_UNROLLED) {
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while offset < length {
            let own =
                layout.filter(|(element, _)| element.is_sized()).and_then(|(element, start)| {
                    let inside =
                        (start as u64).wrapping_add(offset).checked_rem(module.size_of(element))?;
                    field_at(module, element, inside)
                        .filter(|&ty| module.store_size(ty) <= length - offset)
                });
            let alignment = 1 << (offset | 16).trailing_zeros();
            let size = (1 << (length - offset).min(4).ilog2()).min(alignment);
            let ty = own.unwrap_or(b.cx.int(8 * size));
            pieces.push((b.cx.i32(offset as u32), ty, alignment));
            offset += module.store_size(ty);
        }
        transfer.perform(b, &pieces, &mut geps);
        return Some(Ok(geps));
    }
    if name == "memmove" {
        return Some(Err(Problem::LongMove));
    }

    let (word, size) = (b.cx.int(32), 1 << module.known_trailing_zeros(length).min(2));
    let length = b.resize(length, word, false);
    let ((before, after), body) = (call.cut_block(), call.function().append_block(""));
    body.move_after(before);
    let b = module.at_end(before);
    b.branch_if(b.icmp(IntPredicate::EQ, length, word.zero()), after, body);
    let b = module.at_end(body);
    let offset = b.phi(word);
    transfer.perform(&b, &[(offset, b.cx.int(8 * size), size)], &mut geps);
    let next = b.binary(Opcode::Add, offset, b.cx.i32(size));
    b.branch_if(b.icmp(IntPredicate::ULT, next, length), body, after);
    offset.add_incoming(word.zero(), before);
    offset.add_incoming(next, body);
    Some(Ok(geps))
}
