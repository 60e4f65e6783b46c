//! Numbers that stand for handles. DXIL cannot store or choose a handle, but it can a number, and
//! make the handle again from that.
//!
//! A handle is known by its resource's number and by its slot in that resource's array.

use rustc_hash::FxHashMap;

use crate::{
    analysis::handles::{self, Origin},
    llvm::{Builder, Opcode, Value},
};

/// The number of no resource. Those of resources follow it.
pub const NO_RESOURCE: u32 = 0;

/// A resource, an array of them or a heap.
pub struct Resource {
    /// The first of its handles that was numbered.
    pub handle: Value,
    pub has_one_handle: bool,
    /// Whether all of its handles have the same constant slot, or none.
    pub has_fixed_slot: bool,
}

#[derive(Default)]
pub struct Numbering {
    resources: Vec<Resource>,
    by_identity: FxHashMap<Vec<Value>, u32>,
}

/// Which operand of the call that makes a handle is the slot.
fn slot_operand(handle: Value) -> Option<u32> {
    Origin::of(handles::unmarked(handle))?.slot_operand()
}

pub fn slot(handle: Value) -> Option<Value> {
    slot_operand(handle).map(|position| handles::unmarked(handle).operand(position))
}

/// The operands that make a handle and mark it, but for the slot.
fn fixed_operands(handle: Value) -> Vec<Value> {
    let (made, slot) = (handles::unmarked(handle), slot_operand(handle));
    let own = (0..).zip(made.operands()).filter(|&(position, _)| Some(position) != slot);
    let mark = handle.operands().skip(1).filter(|_| made != handle);
    own.map(|(_, operand)| operand).chain(mark).collect()
}

/// What the handles of one resource have in common.
pub fn identity(handle: Value) -> Vec<Value> {
    if slot(handle).is_some() { fixed_operands(handle) } else { vec![handle] }
}

/// Whether a handle can be made in any function, given its slot.
pub fn is_made_of_constants(handle: Value) -> bool {
    slot(handle).is_some() && fixed_operands(handle).into_iter().all(Value::is_constant)
}

/// Marks a slot that threads may disagree on, as they do if they came to it by different ways.
pub fn non_uniform(b: &Builder, slot: Value) -> Value {
    b.intrinsic("llvm.dx.resource.nonuniformindex", &[], &[slot])
}

impl Numbering {
    /// Handles that differ only in their slot have one number.
    pub fn number(&mut self, handle: Value) -> u32 {
        let number = *self.by_identity.entry(identity(handle)).or_insert_with(|| {
            self.resources.push(Resource { handle, has_one_handle: true, has_fixed_slot: true });
            self.resources.len() as u32
        });
        let resource = &mut self.resources[number as usize - 1];
        resource.has_one_handle &= resource.handle == handle;
        resource.has_fixed_slot &=
            slot(handle).is_none_or(|own| own.is_constant() && slot(resource.handle) == Some(own));
        number
    }

    /// One more than the greatest number.
    pub fn limit(&self) -> u32 {
        self.resources.len() as u32 + 1
    }

    pub fn resource(&self, number: u32) -> &Resource {
        &self.resources[number as usize - 1]
    }

    /// Makes a handle of a resource again, with a new slot if one is given. `None` if it is made
    /// from results that may not be at hand here.
    pub fn remake(&self, b: &Builder, number: u32, slot: Option<Value>) -> Option<Value> {
        let handle = self.resource(number).handle;
        let made = handles::unmarked(handle);
        let is_at_hand = |value: Value| value.opcode().is_none();
        let copy = if is_at_hand(made) {
            made
        } else if Origin::of(made).is_some()
            || made.is(Opcode::Load) && made.operand(0).is_constant()
        {
            fixed_operands(handle).into_iter().all(is_at_hand).then(|| b.copy(made))?
        } else {
            return None;
        };
        if let Some((position, slot)) = slot_operand(handle).zip(slot) {
            copy.set_operand(position, slot);
        }
        if made == handle {
            return Some(copy);
        }
        let mark = b.copy(handle);
        mark.set_operand(0, copy);
        Some(mark)
    }
}
