//! Comparisons of resource pointers, as a loop over a member array may end in.

use super::{
    Problem, Result,
    choice::{Choices, MEMORY, SLOT, is_binding},
    trace::Trace,
};
use crate::{
    llvm::{Builder, IntPredicate, Value},
    passes::resources::HandleType,
};

impl Choices {
    /// Compares two addresses by resource, slot and byte, as far as each is in a resource.
    fn compare(&mut self, b: &Builder, trace: &Trace, comparison: Value) -> Result<Value> {
        use IntPredicate::*;
        let escapes = || Problem::Escapes("a resource".into());
        let mut keys = Vec::new();
        for pointer in comparison.operands() {
            let Some(address) =
                trace.addresses.get(&pointer).filter(|address| !address.index.ty().is_vector())
            else {
                keys.push(pointer.is_zero().then(|| [b.cx.i32(MEMORY); 3]).ok_or_else(escapes)?);
                continue;
            };
            let (mut handle, zero) = (address.handle, b.cx.i32(0));
            let (which, slot) = match self.by_merge.get(&handle) {
                Some(choice) => {
                    let first = choice.candidates.first().and_then(|number| number.checked_sub(1));
                    handle = self.candidates[first.ok_or_else(escapes)? as usize].handle;
                    (choice.which, choice.slot)
                }
                None => (
                    b.cx.i32(self.number(handle)),
                    if is_binding(handle) { handle.operand(SLOT) } else { zero },
                ),
            };
            let stride =
                super::view::index_stride(b.module, HandleType::of(b.module, handle.ty())?);
            keys.push([
                which,
                slot,
                b.add(b.mul(address.index, b.cx.i32(stride)), address.offset(b, 0)),
            ]);
        }
        let same = b.and(b.icmp(EQ, keys[0][0], keys[1][0]), b.icmp(EQ, keys[0][1], keys[1][1]));
        let predicate = comparison.int_predicate();
        let by_byte = b.icmp(predicate, keys[0][2], keys[1][2]);
        Ok(if predicate == NE { b.or(b.not(same), by_byte) } else { b.and(same, by_byte) })
    }

    /// Rewrites comparisons of pointers. Their results may be part of other addresses.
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
