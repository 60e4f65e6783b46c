//! Reads the ops that load from and store to signatures.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{
    analysis::op_calls,
    dxil::{
        op::Op,
        ops,
        shader::Shader,
        signature::{Element, Side, Signatures},
        slot::Slot,
    },
    llvm::{Function, Module, Type, Value},
};

/// A call to an op that names a component of a signature.
#[derive(Clone, Copy)]
pub struct Access {
    pub side: Side,
    pub id: Value,
    pub row: Value,
    pub column: Value,
    pub is_store: bool,
    /// The type of what it moves.
    pub ty: Type,
}

fn side_of(op: &Op) -> Side {
    let outputs = [&ops::STORE_OUTPUT, &ops::STORE_VERTEX_OUTPUT, &ops::LOAD_OUTPUT_CONTROL_POINT];
    let patch =
        [&ops::LOAD_PATCH_CONSTANT, &ops::STORE_PATCH_CONSTANT, &ops::STORE_PRIMITIVE_OUTPUT];
    if outputs.contains(&op) {
        Side::Output
    } else if patch.contains(&op) {
        Side::Patch
    } else {
        Side::Input
    }
}

impl Access {
    pub fn of(op: &Op, call: Value) -> Option<Access> {
        op.class.position(Slot::Element)?;
        let operands = op_calls::operands(call);
        let operand = |slot| op_calls::in_slot(op, &operands, slot).first().copied();
        let stored = operand(Slot::Overload);
        Some(Access {
            side: side_of(op),
            id: operand(Slot::Element)?,
            row: operand(Slot::ElementRow)?,
            column: operand(Slot::Column)?,
            is_store: stored.is_some(),
            ty: stored.unwrap_or(call).ty(),
        })
    }

    /// The index of the element and the column, if both are constants and the element has it.
    pub fn target(self, signatures: &Signatures) -> Option<(usize, u32)> {
        let (id, column) = (self.id.as_uint()? as usize, self.column.as_uint()? as u32);
        (column < signatures[self.side].get(id)?.columns).then_some((id, column))
    }

    /// The rows of the element that it may reach.
    pub fn rows(self, element: &Element) -> Range<u32> {
        match self.row.as_uint() {
            Some(row) if row < element.rows().into() => row as u32..row as u32 + 1,
            _ => 0..element.rows(),
        }
    }
}

/// For each function that may use signatures, the places among the entry points of those whose
/// signatures it uses. Only a patch constant function can have several.
pub fn owners(module: &Module, shader: &Shader) -> FxHashMap<Function, Vec<usize>> {
    let mut owners = FxHashMap::<Function, Vec<usize>>::default();
    for (index, entry) in shader.entries.iter().enumerate() {
        let names = [Some(&*entry.name), entry.properties.patch_function()].into_iter().flatten();
        for function in names.filter_map(|name| module.find_function(name)) {
            owners.entry(function).or_default().push(index);
        }
    }
    owners
}
