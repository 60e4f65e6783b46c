//! Keeps the debug records of variables true while their values are legalized.
//!
//! Guarantees: the code is as it would be without them.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    analysis::debug,
    ir::fragments::{self, Fragment},
    llvm::{Function, Metadata, Module, Opcode, Value, VariableRecord},
};

/// The name of the functions whose calls keep a vector whole. LLVM numbers them.
const KEEPER: &str = "dxil.keep";

/// The instructions that records stand before.
fn anchors(function: Function) -> Vec<Value> {
    function.instructions().filter(|instruction| instruction.has_debug_records()).collect()
}

/// Runs code that splits vectors, then gives each lane of a variable a record of its own.
///
/// LLVM's scalarizer puts a vector together again for a user that it cannot split. So each vector
/// gets such a user for a while, and its lanes are read off afterwards.
pub fn follow_lanes(module: &Module, split: impl FnOnce()) {
    if !debug::is_wanted(module) {
        return split();
    }
    let all_anchors = || module.definitions().into_iter().flat_map(anchors);
    let values = all_anchors().flat_map(Value::variable_records).map(|record| record.value);
    // An unused vector is split with less care, which a keeper would change.
    let is_kept = |it: &Value| it.ty().is_vector() && it.opcode().is_some() && it.is_used();
    let mut keepers = FxHashMap::default();
    for vector in values.filter(is_kept).collect::<IndexSet<_>>() {
        let declare =
            || module.add_function(KEEPER, module.context().void().function(&[vector.ty()]));
        module.after(vector).call(*keepers.entry(vector.ty()).or_insert_with(declare), &[vector]);
    }
    split();

    for anchor in all_anchors() {
        let records = anchor.variable_records().into_iter().flat_map(by_lane);
        anchor.set_variable_records(&records.collect::<Vec<_>>());
    }
    for keeper in keepers.into_values() {
        for call in keeper.calls() {
            let vector = call.operand(0);
            call.erase();
            if vector.opcode().is_some() {
                vector.erase_if_dead();
            }
        }
        keeper.erase();
    }
}

/// The scalars that the code has for a vector's lanes: those put into it, or taken out of it.
fn known_lanes(vector: Value) -> Vec<Option<Value>> {
    let mut lanes = vec![None; vector.ty().lanes() as usize];
    let mut note = |position: Value, lane: Value| {
        if let Some(slot) = position.as_uint().and_then(|at| lanes.get_mut(at as usize)) {
            slot.get_or_insert(lane);
        }
    };
    let mut rest = vector;
    while rest.is(Opcode::InsertElement) && rest.operand(2).is_constant() {
        note(rest.operand(2), rest.operand(1));
        rest = rest.operand(0);
    }
    if rest.is_constant() {
        let constants = (0..).map_while(|at| Some((at, rest.element(at)?)));
        constants.for_each(|(at, lane)| note(rest.ty().context().i32(at), lane));
    } else {
        let extracts = rest.users().into_iter().filter(|user| user.is(Opcode::ExtractElement));
        extracts.for_each(|extract| note(extract.operand(1), extract));
    }
    lanes
}

fn by_lane(record: VariableRecord) -> Vec<VariableRecord> {
    let ty = record.value.ty();
    if !ty.is_vector() || !fragments::is_plain(&record) {
        return vec![record];
    }
    let variable = Fragment { offset: 0, size: record.variable.as_debug_node().size };
    let whole = fragments::of(&record).unwrap_or(variable);
    // A `bool` takes a word.
    let size = u64::from(if ty.bits() == 1 { 32 } else { ty.bits() });
    let lanes = (0..whole.size.checked_div(size).unwrap_or(0)).zip(known_lanes(record.value));
    let lane_record = |(position, lane): (u64, Option<Value>)| {
        let part = Fragment { offset: whole.offset + position * size, size };
        let expression = fragments::expression(Some(part).filter(|&part| part != variable));
        VariableRecord { value: lane.unwrap_or(ty.scalar().poison()), expression, ..record.clone() }
    };
    lanes.map(lane_record).collect()
}

/// Whether the bitcode has the value of a record.
fn is_written(record: &VariableRecord) -> bool {
    let value = record.value;
    let is_number = !value.ty().is_vector() && matches!(value.ty().bits(), 1 | 16 | 32 | 64);
    match value.opcode() {
        Some(_) if value.is_erased() => false,
        _ if record.is_address => value.is(Opcode::Alloca),
        _ if value.is_constant() => is_number && value.operator().is_none() && !value.is_undef(),
        _ => true,
    }
}

/// The same record with a plain expression, or one that says that the value is not known.
fn settled(record: VariableRecord) -> VariableRecord {
    let is_known = is_written(&record) && fragments::is_plain(&record);
    VariableRecord {
        value: if is_known { record.value } else { record.value.ty().context().int(1).poison() },
        expression: fragments::expression(fragments::of(&record)),
        is_address: record.is_address && is_known,
        ..record
    }
}

/// A variable, in one of the places where its function is inlined.
fn instance(record: &VariableRecord) -> (Metadata, Option<Metadata>) {
    (record.variable, record.location.as_debug_node().inner.get())
}

/// Leaves only the records that LLVM 3.7 has, and none that the next one overrides. A variable that
/// never has a value is declared once, at no address.
pub fn settle(module: &Module) {
    for function in module.definitions() {
        let read = |at: Value| (at, at.variable_records().into_iter().map(settled).collect());
        let all: Vec<(Value, Vec<VariableRecord>)> =
            anchors(function).into_iter().map(read).collect();
        let records = all.iter().flat_map(|(_, records)| records);
        let known: FxHashSet<_> = records.filter(|it| !it.value.is_undef()).map(instance).collect();
        let mut declared = FxHashSet::default();
        for (anchor, mut records) in all {
            let mut later = FxHashSet::default();
            records.reverse();
            records.retain(|record| later.insert((instance(record), fragments::of(record))));
            records.reverse();
            records.retain(|it| known.contains(&instance(it)) || declared.insert(instance(it)));
            for record in records.iter_mut().filter(|record| !known.contains(&instance(record))) {
                record.value = module.context().pointer(0).poison();
                (record.is_address, record.expression) = (true, Vec::new());
            }
            anchor.set_variable_records(&records);
        }
    }
}
