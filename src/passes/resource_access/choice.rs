//! Pointers and handles that are chosen at run time. DXIL cannot choose a handle, so the choice
//! becomes a number, for [`super::dispatch`] to branch on.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    Problem,
    trace::{Trace, choosable},
};
use crate::{
    ir::intrinsics,
    llvm::{Module, Opcode, TypeKind, Value},
};

pub const MOST_RESOURCES: usize = 64;

/// The number that stands for ordinary memory, which a pointer may be chosen with.
pub const MEMORY: u32 = 0;

/// Where a binding call has its slot in the resource's array.
pub const SLOT: u32 = 3;

/// A resource or an array of them, by one of its handles.
pub struct Candidate {
    pub handle: Value,
    pub is_only_handle: bool,
}

pub struct Choice {
    pub which: Value,
    pub slot: Value,
    pub candidates: BTreeSet<u32>,
}

#[derive(Default)]
pub struct Choices {
    /// Numbered from 1.
    pub candidates: Vec<Candidate>,
    numbers: FxHashMap<Vec<Value>, u32>,
    pub by_merge: FxHashMap<Value, Choice>,
    /// The longest step of any pointer that is chosen.
    pub longest_step: u64,
    /// Whether any merge may choose `undef` or null.
    pub has_gaps: bool,
}

pub fn is_binding(handle: Value) -> bool {
    let is_named =
        intrinsics::called(handle).is_some_and(|name| name.starts_with("dx.resource.handlefrom"));
    is_named
        && handle.operand_count() > SLOT + 1
        && handle.operand(SLOT).ty().kind() == TypeKind::Int(32)
}

impl Choices {
    /// Gives the parts of each merge their operands, and finds what each may choose.
    pub fn settle(module: &Module, trace: &Trace) -> Result<Choices, (Value, Problem)> {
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
                    let location = trace.locations.get(&value);
                    let handle = location.map_or(value, |location| location.handle);
                    if let Some(location) = location {
                        choices.longest_step = choices.longest_step.max(location.longest_step);
                        values[2..].copy_from_slice(&[location.index, location.offset(&b, 0)]);
                    }
                    if let Some(inner) = choices.by_merge.get(&handle) {
                        values[..2].copy_from_slice(&[inner.which, inner.slot]);
                        feeds.entry(handle).or_default().push(original);
                    } else if handle.is_undef() || handle.is_zero() {
                        choices.has_gaps = true;
                    } else {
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
    pub fn number(&mut self, handle: Value) -> u32 {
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
}
