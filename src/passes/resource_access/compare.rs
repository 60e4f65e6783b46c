//! Comparisons of resource pointers, as a loop over a member array may end in.

use super::{
    Problem, Result,
    choice::{Choices, MEMORY, SLOT, is_binding},
    trace::Trace,
};
use crate::{
    analysis::handle_type::HandleType,
    llvm::{Builder, IntPredicate, Value},
};

impl Choices {
    /// The resource, slot and byte of a pointer, and whether it may be to ordinary memory.
    fn key(&mut self, b: &Builder, trace: &Trace, pointer: Value) -> Result<([Value; 3], bool)> {
        let zero = b.cx.i32(0);
        let Some(location) = trace.locations.get(&pointer) else {
            return Ok(([b.cx.i32(MEMORY), zero, zero], !pointer.is_zero()));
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
            let slot = if is_binding(handle) { handle.operand(SLOT) } else { zero };
            return Ok(([b.cx.i32(self.number(handle)), slot, byte(stride_of(handle)?)], false));
        };
        let mut stride = zero;
        for &number in choice.candidates.iter().filter(|&&number| number != MEMORY) {
            let is_chosen = || b.icmp(IntPredicate::EQ, choice.which, b.cx.i32(number));
            let own = stride_of(self.candidates[number as usize - 1].handle)?;
            let is_new = stride != zero && stride != own;
            stride = if is_new { b.select(is_chosen(), own, stride) } else { own };
        }
        Ok(([choice.which, choice.slot, byte(stride)], choice.candidates.contains(&MEMORY)))
    }

    fn compare(&mut self, b: &Builder, trace: &Trace, comparison: Value) -> Result<Value> {
        use IntPredicate::EQ;
        let (x, x_in_memory) = self.key(b, trace, comparison.operand(0))?;
        let (y, y_in_memory) = self.key(b, trace, comparison.operand(1))?;
        // The first part that differs decides. Bytes may wrap, but their distance does not.
        let distance =
            |rest, at: usize| b.select(b.icmp(EQ, x[at], y[at]), rest, b.sub(x[at], y[at]));
        let distance = [1, 0].into_iter().fold(b.sub(x[2], y[2]), distance);
        let result = b.icmp(comparison.signed_predicate(), distance, b.cx.i32(0));
        if !x_in_memory && !y_in_memory {
            return Ok(result);
        }
        // Where neither is in a resource, the pointers answer. One that is never in memory is null.
        let copy = b.copy(comparison);
        for (position, in_memory) in (0..).zip([x_in_memory, y_in_memory]) {
            if !in_memory {
                copy.set_operand(position, copy.operand(position).ty().zero());
            }
        }
        Ok(b.select(b.icmp(EQ, b.or(x[0], y[0]), b.cx.i32(MEMORY)), copy, result))
    }

    /// Rewrites comparisons of pointers. Their results may be part of other locations.
    pub fn comparisons(&mut self, b: &Builder, trace: &Trace) -> Vec<(Value, Value)> {
        let rewrite = |&comparison: &Value| {
            b.move_before(comparison);
            let result = self
                .compare(b, trace, comparison)
                .map_err(|problem| b.module.error(comparison, problem));
            Some((comparison, result.ok()?))
        };
        trace.comparisons.iter().filter_map(rewrite).collect()
    }
}
