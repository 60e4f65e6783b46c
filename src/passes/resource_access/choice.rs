//! Pointers and handles that are chosen at run time. DXIL cannot choose a handle, so the choice
//! becomes a number, and each access branches on that number.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Problem, Result,
    address::Address,
    trace::{Trace, choosable},
};
use crate::{
    llvm::{Builder, IntPredicate, Module, Opcode, TypeKind, Value},
    passes::{intrinsics, resources::HandleType},
};

pub const MOST_RESOURCES: usize = 64;

/// The number that stands for ordinary memory, which a pointer may be chosen with.
const MEMORY: u32 = 0;

/// Where a binding call has its slot in the resource's array.
const SLOT: u32 = 3;

/// A resource or an array of them, by one of its handles.
struct Candidate {
    handle: Value,
    is_only_handle: bool,
}

struct Choice {
    which: Value,
    slot: Value,
    candidates: BTreeSet<u32>,
}

#[derive(Default)]
pub struct Choices {
    /// Numbered from 1.
    candidates: Vec<Candidate>,
    numbers: FxHashMap<Vec<Value>, u32>,
    by_merge: FxHashMap<Value, Choice>,
    /// The longest step of any pointer that is chosen.
    longest_step: u64,
}

fn is_binding(handle: Value) -> bool {
    let is_named =
        intrinsics::called(handle).is_some_and(|name| name.starts_with("dx.resource.handlefrom"));
    is_named
        && handle.operand_count() > SLOT + 1
        && handle.operand(SLOT).ty().kind() == TypeKind::Int(32)
}

/// Replaces a select or phi that has only one value to choose, and erases one that is not used.
fn simplify(part: Value) {
    let mut others = choosable(part).filter(|&value| value != part && !value.is_undef());
    let only = others.next().unwrap_or(part.ty().zero());
    let is_everywhere = only.opcode().is_none() || !choosable(part).any(Value::is_undef);
    if others.all(|other| other == only) && is_everywhere || !part.is_used() {
        part.replace_and_erase(only);
    }
}

impl Choices {
    /// Gives the parts of each merge their operands, and finds what each may choose.
    pub fn settle(module: &Module, trace: &Trace) -> std::result::Result<Choices, (Value, Problem)> {
        let mut choices = Choices::default();
        for merge in &trace.merges {
            let choice =
                Choice { which: merge.which, slot: merge.slot, candidates: BTreeSet::new() };
            choices.by_merge.insert(merge.original, choice);
        }
        let (b, mut feeds, mut work) =
            (module.builder(), FxHashMap::<Value, Vec<Value>>::default(), Vec::new());
        for merge in &trace.merges {
            let original = merge.original;
            let (parts, mut known) =
                ([merge.which, merge.slot, merge.index, merge.offset], FxHashMap::default());
            let blocks = if original.is(Opcode::Phi) { original.incoming() } else { Vec::new() };
            for (position, value) in choosable(original).enumerate() {
                let from = blocks.get(position).map(|&(_, block)| block);
                b.move_before(from.map_or(merge.which, |block| block.terminator()));
                // A block that is listed twice must give the same values.
                let values = *known.entry((from, value)).or_insert_with(|| {
                    let mut values = parts.map(|part| part.ty().zero());
                    let address = trace.addresses.get(&value);
                    let handle = address.map_or(value, |address| address.handle);
                    if let Some(address) = address {
                        choices.longest_step = choices.longest_step.max(address.longest_step);
                        values[2..].copy_from_slice(&[address.index, address.offset(&b, 0)]);
                    }
                    if let Some(inner) = choices.by_merge.get(&handle) {
                        values[..2].copy_from_slice(&[inner.which, inner.slot]);
                        feeds.entry(handle).or_default().push(original);
                    } else if !handle.is_undef() && !handle.is_zero() {
                        let number =
                            if handle.ty().is_pointer() { MEMORY } else { choices.number(handle) };
                        values[0] = b.cx.i32(number);
                        values[1] =
                            if is_binding(handle) { handle.operand(SLOT) } else { values[1] };
                        work.push((original, number));
                    }
                    values
                });
                for (part, value) in parts.into_iter().zip(values) {
                    match from {
                        _ if part.ty() != value.ty() => return Err((original, Problem::Choice)),
                        Some(block) => part.add_incoming(value, block),
                        None => part.set_operand(1 + position as u32, value),
                    }
                }
            }
        }
        while let Some((merge, number)) = work.pop() {
            let Some(Choice { candidates, .. }) = choices.by_merge.get_mut(&merge) else {
                continue;
            };
            if candidates.insert(number) {
                if candidates.len() > MOST_RESOURCES {
                    return Err((merge, Problem::TooManyResources));
                }
                work.extend(feeds.get(&merge).into_iter().flatten().map(|&outer| (outer, number)));
            }
        }
        Ok(choices)
    }

    /// Handles that differ only in their slot have one number.
    fn number(&mut self, handle: Value) -> u32 {
        let mut identity = vec![handle];
        if is_binding(handle) {
            identity = handle.operands().collect();
            identity.remove(SLOT as usize);
        }
        let number = *self.numbers.entry(identity).or_insert_with(|| {
            self.candidates.push(Candidate { handle, is_only_handle: true });
            self.candidates.len() as u32
        });
        let candidate = &mut self.candidates[number as usize - 1];
        candidate.is_only_handle &= candidate.handle == handle;
        number
    }

    /// Makes a candidate's handle again, since the original may be in another branch.
    fn handle(&self, b: &Builder, choice: &Choice, number: u32) -> Result<Value> {
        let Candidate { handle, is_only_handle } = self.candidates[number as usize - 1];
        if is_binding(handle) {
            let mut slot = handle.operand(SLOT);
            if !is_only_handle || !slot.is_constant() {
                // Threads that came different ways now share one access.
                slot = b.intrinsic("llvm.dx.resource.nonuniformindex", &[], &[choice.slot]);
            }
            let copy = b.copy(handle);
            copy.set_operand(SLOT, slot);
            return Ok(copy);
        }
        let is_global = handle.is(Opcode::Load) && handle.operand(0).is_constant();
        is_global.then(|| b.copy(handle)).ok_or(Problem::Choice)
    }

    /// Puts what `arm` makes for each candidate before `user`, and merges the results.
    /// `arm` is given no handle for ordinary memory.
    fn branch(
        &self,
        b: &Builder,
        user: Value,
        choice: &Choice,
        arm: &mut dyn FnMut(Option<Value>) -> Result<Value>,
    ) -> Result<Value> {
        let mut run =
            |number| arm((number != MEMORY).then(|| self.handle(b, choice, number)).transpose()?);
        let Some(&last) = choice.candidates.last() else { return Ok(user.ty().poison()) };
        if choice.candidates.len() == 1 {
            return run(last);
        }
        let (mut test, module) = (user.block(), b.module);
        let (join, mut results) = (user.split_block(), Vec::new());
        test.terminator().erase();
        for &number in &choice.candidates {
            let mut body = test;
            if number != last {
                let blocks = [(); 2].map(|()| user.function().append_block(""));
                blocks[0].move_after(test);
                blocks[1].move_after(blocks[0]);
                let at = module.at_end(test);
                at.branch_if(
                    at.icmp(IntPredicate::EQ, choice.which, b.cx.i32(number)),
                    blocks[0],
                    blocks[1],
                );
                [body, test] = blocks;
            }
            let end = module.at_end(body).branch(join);
            b.move_before(end);
            results.push((run(number)?, end));
        }
        b.move_before(user);
        if user.ty().kind() == TypeKind::Void {
            return Ok(user);
        }
        // Aggregates are merged member by member, as op lowering has other types for them.
        let merge = |values: Vec<Value>| {
            let phi = b.phi(values[0].ty());
            values
                .into_iter()
                .zip(&results)
                .for_each(|(value, (_, end))| phi.add_incoming(value, end.block()));
            phi
        };
        let member = |index| {
            merge(
                results
                    .iter()
                    .map(|&(value, end)| module.before(end).extract_value(value, index))
                    .collect(),
            )
        };
        Ok(match user.ty().fields().len() as u32 {
            0 => merge(results.iter().map(|&(value, _)| value).collect()),
            count => b.aggregate(user.ty(), &(0..count).map(member).collect::<Vec<_>>()),
        })
    }

    /// Performs an access in whichever resource its address is in.
    pub fn for_each_resource(
        &self,
        b: &Builder,
        access: Value,
        address: Address,
        perform: &mut dyn FnMut(Address) -> Result<Value>,
    ) -> Result<Value> {
        let Some(choice) = self.by_merge.get(&address.handle) else { return perform(address) };
        let longest_step = address.longest_step.max(self.longest_step);
        self.branch(b, access, choice, &mut |handle| match handle {
            Some(handle) => perform(Address { handle, longest_step, ..address }),
            None => Ok(b.copy(access)),
        })
    }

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

    /// Rewrites the calls that take a chosen handle, then erases the pointers and merges.
    pub fn finish(&self, b: &Builder, trace: &Trace) {
        let in_memory = |pointer: &Value| {
            let choice = self.by_merge.get(&trace.addresses[pointer].handle);
            choice.is_some_and(|choice| choice.candidates.contains(&MEMORY))
        };
        let has_memory = self.by_merge.values().any(|choice| choice.candidates.contains(&MEMORY));
        trace
            .pointers
            .iter()
            .rev()
            .filter(|pointer| !(has_memory && in_memory(pointer)))
            .for_each(|pointer| pointer.erase());

        let handles = trace
            .merges
            .iter()
            .map(|merge| merge.original)
            .filter(|merge| !merge.ty().is_pointer());
        let handles: Vec<Value> = handles.collect();
        let mut calls: Vec<Value> = handles.iter().flat_map(|handle| handle.users()).collect();
        calls.retain(|user| user.is(Opcode::Call));
        super::latest_first(&mut calls, |&call| call);
        calls.reverse();
        while let Some(call) = calls.pop() {
            if call.is_erased() {
                continue;
            }
            let chosen = (0..)
                .zip(call.operands())
                .find_map(|(position, operand)| Some((position, self.by_merge.get(&operand)?)));
            let Some((position, choice)) = chosen else { continue };
            b.move_before(call);
            let result = self.branch(b, call, choice, &mut |handle| {
                let copy = b.copy(call);
                copy.set_operand(position, handle.ok_or(Problem::Choice)?);
                calls.push(copy);
                Ok(copy)
            });
            match result {
                Ok(result) => call.replace_and_erase(result),
                Err(problem) => b.module.error(call, problem),
            }
        }
        let merges: FxHashSet<Value> = handles.iter().copied().collect();
        for handle in handles {
            match handle.users().into_iter().find(|user| !merges.contains(user)) {
                Some(user) if !b.module.has_errors() => b.module.error(user, Problem::Choice),
                _ => handle.erase(),
            }
        }
        let parts = trace
            .merges
            .iter()
            .flat_map(|merge| [merge.which, merge.slot, merge.index, merge.offset]);
        parts.for_each(simplify);
    }
}
