//! Branches on a chosen resource wherever it is used, and clears away the pointers and choices.

use rustc_hash::FxHashSet;

use super::{
    Problem, Result,
    choice::{Candidate, Choice, Choices, MEMORY, SLOT, is_binding},
    location::Location,
    trace::{Trace, choosable},
};
use crate::llvm::{Builder, IntPredicate, Opcode, TypeKind, Value};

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
    /// A candidate's handle. Unless every path passes the original, it is made again.
    fn handle(&self, b: &Builder, choice: &Choice, number: u32) -> Result<Value> {
        let Candidate { handle, is_only_handle } = self.candidates[number as usize - 1];
        if is_only_handle && choice.candidates.len() == 1 && !self.has_gaps {
            return Ok(handle);
        }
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
        let ((mut test, join), module, mut results) = (user.cut_block(), b.module, Vec::new());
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

    /// Performs an access in whichever resource its location is in.
    pub fn for_each_resource(
        &self,
        b: &Builder,
        access: Value,
        location: Location,
        perform: &mut dyn FnMut(Location) -> Result<Value>,
    ) -> Result<Value> {
        let Some(choice) = self.by_merge.get(&location.handle) else { return perform(location) };
        let longest_step = location.longest_step.max(self.longest_step);
        self.branch(b, access, choice, &mut |handle| match handle {
            Some(handle) => perform(Location { handle, longest_step, ..location }),
            None => Ok(b.copy(access)),
        })
    }

    /// Rewrites the calls that take a chosen handle, then erases the pointers and merges.
    pub fn finish(&self, b: &Builder, trace: &Trace) {
        let in_memory = |pointer: &Value| {
            let choice = self.by_merge.get(&trace.locations[pointer].handle);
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
