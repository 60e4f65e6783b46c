//! Comparisons of resource pointers, as a loop over a member array may end in, and their addresses.

use super::{
    Problem, Result,
    choice::{Choices, MEMORY},
    trace::Trace,
};
use crate::{
    analysis::handle_type::HandleType,
    llvm::{Builder, IntPredicate, Opcode, Value},
    passes::handle_numbers,
};

/// Each resource has its addresses this far from the last one's, and none has those near zero.
const ADDRESS_SPACING: u32 = 1 << 27;
const ADDRESS_COUNT: u32 = 16;

/// What pointers are ordered by.
struct Key {
    resource: Value,
    slot: Value,
    byte: Value,
    may_be_in_memory: bool,
}

impl Choices {
    fn key(&mut self, b: &Builder, trace: &Trace, pointer: Value) -> Result<Key> {
        let zero = b.cx.i32(0);
        let Some(location) = trace.locations.get(&pointer) else {
            let (resource, may_be_in_memory) = (b.cx.i32(MEMORY), !pointer.is_zero());
            return Ok(Key { resource, slot: zero, byte: zero, may_be_in_memory });
        };
        if location.index.ty().is_vector() {
            return Err(Problem::Escapes("a resource".into()));
        }
        let stride_of = |handle: Value| -> Result<Value> {
            Ok(b.cx
                .i32(super::view::index_stride(b.module, HandleType::of(b.module, handle.ty())?)))
        };
        let byte = |stride| b.add(b.mul(location.index, stride), location.offset(b, 0));
        let handle = location.handle;
        let Some(choice) = self.by_merge.get(&handle) else {
            let slot = handle_numbers::slot(handle).unwrap_or(zero);
            let resource = b.cx.i32(self.numbering.number(handle));
            return Ok(Key {
                resource,
                slot,
                byte: byte(stride_of(handle)?),
                may_be_in_memory: false,
            });
        };
        let mut stride = zero;
        for &number in choice.candidates.iter().filter(|&&number| number != MEMORY) {
            let is_chosen = || b.icmp(IntPredicate::EQ, choice.resource, b.cx.i32(number));
            let own = stride_of(self.numbering.resource(number).handle)?;
            let is_new = stride != zero && stride != own;
            stride = if is_new { b.select(is_chosen(), own, stride) } else { own };
        }
        let may_be_in_memory = choice.candidates.contains(&MEMORY);
        Ok(Key {
            resource: choice.resource,
            slot: choice.slot,
            byte: byte(stride),
            may_be_in_memory,
        })
    }

    /// A number whose differences within one resource, and whose low bits, are those of the bytes.
    fn address(&mut self, b: &Builder, trace: &Trace, cast: Value) -> Result<Value> {
        let Key { resource, byte, may_be_in_memory, .. } = self.key(b, trace, cast.operand(0))?;
        // There are addresses for only so many, after which they repeat.
        let turn = b.binary(Opcode::URem, b.sub(resource, b.cx.i32(1)), b.cx.i32(ADDRESS_COUNT));
        let address = b.add(b.mul(b.add(turn, b.cx.i32(1)), b.cx.i32(ADDRESS_SPACING)), byte);
        let address = b.resize(address, cast.ty(), false);
        let is_in_memory = || b.icmp(IntPredicate::EQ, resource, b.cx.i32(MEMORY));
        Ok(if may_be_in_memory { b.select(is_in_memory(), b.copy(cast), address) } else { address })
    }

    fn compare(&mut self, b: &Builder, trace: &Trace, comparison: Value) -> Result<Value> {
        use IntPredicate::EQ;
        let x = self.key(b, trace, comparison.operand(0))?;
        let y = self.key(b, trace, comparison.operand(1))?;
        // The first part that differs decides. Bytes may wrap, but their distance does not.
        let decide = |x, y, otherwise| b.select(b.icmp(EQ, x, y), otherwise, b.sub(x, y));
        let in_resource = decide(x.slot, y.slot, b.sub(x.byte, y.byte));
        let distance = decide(x.resource, y.resource, in_resource);
        let result = b.icmp(comparison.signed_predicate(), distance, b.cx.i32(0));
        if !x.may_be_in_memory && !y.may_be_in_memory {
            return Ok(result);
        }
        // Where neither is in a resource, the pointers answer. One that is never in memory is null.
        let copy = b.copy(comparison);
        for (position, in_memory) in (0..).zip([x.may_be_in_memory, y.may_be_in_memory]) {
            if !in_memory {
                copy.set_operand(position, copy.operand(position).ty().zero());
            }
        }
        Ok(b.select(b.icmp(EQ, b.or(x.resource, y.resource), b.cx.i32(MEMORY)), copy, result))
    }

    /// Rewrites comparisons of pointers. Their results may be part of other locations.
    pub fn comparisons(&mut self, b: &Builder, trace: &Trace) -> Vec<(Value, Value)> {
        let rewrite = |&comparison: &Value| {
            b.move_before(comparison);
            let result = match comparison.is(Opcode::PtrToInt) {
                true => self.address(b, trace, comparison),
                false => self.compare(b, trace, comparison),
            };
            let result = result.map_err(|problem| b.module.error(comparison, problem));
            Some((comparison, result.ok()?))
        };
        trace.comparisons.iter().filter_map(rewrite).collect()
    }
}
