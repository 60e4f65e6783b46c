//! Pointers and handles that are chosen at run time. DXIL cannot choose a handle, so the choice
//! becomes a number, for [`super::dispatch`] to branch on.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    Options, Problem,
    trace::{Parts, Trace, choosable},
};
use crate::{
    llvm::{Builder, Module, Opcode, Value},
    passes::handle_numbers::{self, NO_RESOURCE, Numbering},
};

pub const MOST_RESOURCES: usize = 64;

/// The number that stands for ordinary memory, which a pointer may be chosen with.
pub const MEMORY: u32 = NO_RESOURCE;

/// What one select or phi chooses.
pub struct Choice {
    pub resource: Value,
    pub slot: Value,
    pub offset: Value,
    /// The numbers that `resource` can be.
    pub candidates: BTreeSet<u32>,
}

#[derive(Default)]
pub struct Choices {
    pub options: Options,
    pub numbering: Numbering,
    /// Each handle that a merge can choose.
    pub numbered: Vec<Value>,
    pub by_merge: FxHashMap<Value, Choice>,
    /// The longest step of any pointer that is chosen.
    pub longest_step: u64,
    /// Whether any merge may choose `undef` or null.
    pub has_gaps: bool,
}

/// How candidates reach merges.
#[derive(Default)]
struct Flow {
    /// A merge, and a number that it can choose.
    arrivals: Vec<(Value, u32)>,
    /// For each merge, those that can choose it.
    outer: FxHashMap<Value, Vec<Value>>,
}

/// A problem, and the merge that has it.
type Result<T> = std::result::Result<T, (Value, Problem)>;

impl Choices {
    /// Gives the parts of each merge their operands, and finds what each may choose.
    pub fn settle(module: &Module, trace: &Trace, options: Options) -> Result<Choices> {
        let mut choices = Choices { options, ..Choices::default() };
        for merge in &trace.merges {
            let Parts { resource, slot, offset, .. } = merge.parts;
            let choice = Choice { resource, slot, offset, candidates: BTreeSet::new() };
            choices.by_merge.insert(merge.original, choice);
        }
        let (b, mut flow) = (module.builder(), Flow::default());
        for merge in &trace.merges {
            let original = merge.original;
            let edges = if original.is(Opcode::Phi) { original.incoming() } else { Vec::new() };
            // A block that is listed twice must give the same values.
            let mut known = FxHashMap::default();
            for (position, value) in choosable(original).enumerate() {
                let from = edges.get(position).map(|&(_, block)| block);
                b.move_before(from.map_or(merge.parts.all()[0], |block| block.terminator()));
                let zeros = merge.parts.zeros();
                let given = *known.entry((from, value)).or_insert_with(|| {
                    choices.take_apart(&b, trace, (original, value), zeros, &mut flow)
                });
                for (part, given) in merge.parts.all().into_iter().zip(given.all()) {
                    match from {
                        _ if part.ty() != given.ty() => return Err((original, Problem::Choice)),
                        Some(block) => part.add_incoming(given, block),
                        None => part.set_operand(1 + position as u32, given),
                    }
                }
            }
        }
        choices.spread_candidates(flow)?;
        Ok(choices)
    }

    /// Fills in the parts of a pointer or handle that a merge can choose.
    fn take_apart(
        &mut self,
        b: &Builder,
        trace: &Trace,
        (merge, value): (Value, Value),
        mut parts: Parts,
        flow: &mut Flow,
    ) -> Parts {
        let mut handle = value;
        if let Some(location) = trace.locations.get(&value) {
            self.longest_step = self.longest_step.max(location.longest_step);
            (handle, parts.index) = (location.handle, location.index);
            parts.offset = location.offset(b, 0);
        }
        if let Some(inner) = self.by_merge.get(&handle) {
            (parts.resource, parts.slot) = (inner.resource, inner.slot);
            flow.outer.entry(handle).or_default().push(merge);
        } else if handle.is_undef() || handle.is_zero() {
            self.has_gaps = true;
        } else if handle.ty().is_pointer() {
            parts.resource = b.cx.i32(MEMORY);
            flow.arrivals.push((merge, MEMORY));
        } else {
            let number = self.numbering.number(handle);
            self.numbered.push(handle);
            parts.resource = b.cx.i32(number);
            parts.slot = handle_numbers::slot(handle).unwrap_or(parts.slot);
            flow.arrivals.push((merge, number));
        }
        parts
    }

    fn spread_candidates(&mut self, Flow { mut arrivals, outer }: Flow) -> Result<()> {
        while let Some((merge, number)) = arrivals.pop() {
            let Some(choice) = self.by_merge.get_mut(&merge) else { continue };
            if choice.candidates.insert(number) {
                if choice.candidates.len() > MOST_RESOURCES {
                    return Err((merge, Problem::TooManyResources));
                }
                arrivals.extend(outer.get(&merge).into_iter().flatten().map(|&to| (to, number)));
            }
        }
        Ok(())
    }
}
