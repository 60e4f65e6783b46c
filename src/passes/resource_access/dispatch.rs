//! Branches on a chosen resource wherever it is used, and clears away the pointers and choices.

use rustc_hash::FxHashSet;

use super::{
    Problem, Result,
    choice::{Choice, Choices, MEMORY},
    location::Location,
    trace::{Trace, choosable},
};
use crate::{
    analysis::handles::{self, Origin},
    llvm::{Block, Builder, IntPredicate, Opcode, Value},
    passes::handle_numbers,
};

/// Makes what a user does with one resource's handle, or with none for ordinary memory.
type Arm<'a> = &'a mut dyn FnMut(Option<Value>) -> Result<Value>;

/// Replaces a select or phi that has only one value to choose, and erases one that is not used.
fn simplify(part: Value) {
    let mut others = choosable(part).filter(|&value| value != part && !value.is_undef());
    let only = others.next().unwrap_or(part.ty().zero());
    let is_everywhere = only.opcode().is_none() || !choosable(part).any(Value::is_undef);
    if others.all(|other| other == only) && is_everywhere || !part.is_used() {
        part.replace_and_erase(only);
    }
}

/// Ends `test` with a branch. Returns the block for one number, and that for all others.
fn branch_on(b: &Builder, test: Block, choice: &Choice, number: u32) -> (Block, Block) {
    let [matching, other] = [(); 2].map(|()| test.function().append_block(""));
    matching.move_after(test);
    other.move_after(matching);
    let at_end = b.module.at_end(test);
    let matches = at_end.icmp(IntPredicate::EQ, choice.resource, b.cx.i32(number));
    at_end.branch_if(matches, matching, other);
    (matching, other)
}

/// A phi of the arms' results. Each comes with the jump that ends its arm.
fn join(b: &Builder, results: &[(Value, Value)]) -> Value {
    let phi = b.phi(results[0].0.ty());
    results.iter().for_each(|&(value, jump)| phi.add_incoming(value, jump.block()));
    phi
}

/// Structs are joined member by member, as op lowering has other types for them.
fn join_members(b: &Builder, results: &[(Value, Value)]) -> Value {
    let ty = results[0].0.ty();
    let join_member = |index| {
        let member = |&(value, jump): &(Value, Value)| {
            (b.module.before(jump).extract_value(value, index), jump)
        };
        join(b, &results.iter().map(member).collect::<Vec<_>>())
    };
    match ty.fields().len() as u32 {
        0 => join(b, results),
        count => b.aggregate(ty, &(0..count).map(join_member).collect::<Vec<_>>()),
    }
}

/// Erases a handle that was only there to be chosen.
fn erase_if_unused(handle: Value) {
    if handle.is_erased() || handle.is_used() {
        return;
    }
    let made = handles::unmarked(handle);
    if Origin::of(made).is_some() {
        handle.erase();
        erase_if_unused(made);
    }
}

impl Choices {
    /// A candidate's handle. Unless every path passes the original, it is made again.
    fn handle(&self, b: &Builder, choice: &Choice, number: u32) -> Result<Value> {
        let resource = self.numbering.resource(number);
        if resource.has_one_handle && choice.candidates.len() == 1 && !self.has_gaps {
            return Ok(resource.handle);
        }
        let slot = match self.options.has_bare_slots {
            true => Some(choice.slot),
            false => {
                (!resource.has_fixed_slot).then(|| handle_numbers::non_uniform(b, choice.slot))
            }
        };
        self.numbering.remake(b, number, slot).ok_or(Problem::Choice)
    }

    /// Puts what `arm` makes for each candidate before `user`, and joins the results.
    fn branch(&self, b: &Builder, user: Value, choice: &Choice, arm: Arm) -> Result<Value> {
        let mut run =
            |number| arm((number != MEMORY).then(|| self.handle(b, choice, number)).transpose()?);
        let Some(&last) = choice.candidates.last() else { return Ok(user.ty().poison()) };
        if choice.candidates.len() == 1 {
            return run(last);
        }
        let ((mut test, after), mut results) = (user.cut_block(), Vec::new());
        for &number in &choice.candidates {
            let mut body = test;
            if number != last {
                (body, test) = branch_on(b, test, choice, number);
            }
            let jump = b.module.at_end(body).branch(after);
            b.move_before(jump);
            results.push((run(number)?, jump));
        }
        b.move_before(user);
        Ok(if user.ty().is_void() { user } else { join_members(b, &results) })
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
        let is_zero = |bytes: Value| bytes == choice.offset && choosable(bytes).all(Value::is_zero);
        let bytes = location.bytes.filter(|&bytes| !is_zero(bytes));
        self.branch(b, access, choice, &mut |handle| match handle {
            Some(handle) => perform(Location { handle, bytes, longest_step, ..location }),
            None => Ok(b.copy(access)),
        })
    }

    /// Rewrites the calls that take a chosen handle, then erases the pointers and merges.
    pub fn finish(&self, b: &Builder, trace: &Trace) {
        let may_be_in_memory = |pointer: &Value| {
            let choice = self.by_merge.get(&trace.locations[pointer].handle);
            choice.is_some_and(|choice| choice.candidates.contains(&MEMORY))
        };
        for pointer in trace.pointers.iter().rev() {
            if self.by_merge.is_empty() || !may_be_in_memory(pointer) {
                pointer.erase();
            }
        }

        let merges = trace.merges.iter().map(|merge| merge.original);
        let handles: Vec<Value> = merges.filter(|merge| !merge.ty().is_pointer()).collect();
        self.dispatch_calls(b, &handles);
        let is_merge: FxHashSet<Value> = handles.iter().copied().collect();
        for handle in handles {
            match handle.users().into_iter().find(|user| !is_merge.contains(user)) {
                Some(user) if !b.module.has_errors() => b.module.error(user, Problem::Choice),
                _ => handle.erase(),
            }
        }
        self.numbered.iter().copied().for_each(erase_if_unused);
        for merge in &trace.merges {
            let is_kept = |part: &Value| {
                self.options.has_bare_slots && *part == merge.parts.slot && part.is_used()
            };
            merge.parts.all().into_iter().filter(|part| !is_kept(part)).for_each(simplify);
        }
    }

    fn dispatch_calls(&self, b: &Builder, handles: &[Value]) {
        let mut calls: Vec<Value> = handles.iter().flat_map(|handle| handle.users()).collect();
        calls.retain(|user| user.is(Opcode::Call));
        while let Some(call) = calls.pop() {
            if call.is_erased() {
                continue;
            }
            let choice_at = |(position, operand)| Some((position, self.by_merge.get(&operand)?));
            let Some((position, choice)) = (0..).zip(call.operands()).find_map(choice_at) else {
                continue;
            };
            b.move_before(call);
            let result = self.branch(b, call, choice, &mut |handle| {
                let copy = b.copy(call);
                copy.set_operand(position, handle.ok_or(Problem::Choice)?);
                // It may take another chosen handle.
                calls.push(copy);
                Ok(copy)
            });
            match result {
                Ok(result) => call.replace_and_erase(result),
                Err(problem) => b.module.error(call, problem),
            }
        }
    }
}
