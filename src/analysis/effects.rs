//! Which instructions matter even if nothing uses their results.

use rustc_hash::FxHashSet;

use super::{
    handles::{self, Source},
    lanes,
};
use crate::{
    dxil::op,
    ir::intrinsics,
    llvm::{AtomicOrdering, Function, Module, Opcode, Value},
};

/// How the names start of the intrinsics that have no effect and no row in the table of ops.
const PURE_STARTS: [&str; 7] = [
    "dx.resource.load.",
    "dx.resource.getdimensions",
    "dx.resource.getpointer",
    "dx.resource.getbasepointer",
    handles::COHERENCE_MARK,
    handles::NON_UNIFORM_MARK,
    "assume",
];

pub struct Effects {
    /// The intrinsics that have none. The host may not know them, so their attributes may not say.
    pure: FxHashSet<Function>,
}

fn is_pure(function: Function, name: &str) -> bool {
    let of_op = lanes::op_of(name).map(|op| op.class.effects);
    matches!(of_op, Some(op::Effects::Pure | op::Effects::Reads))
        || function.only_reads_memory()
        || Source::of_intrinsic(name).is_some()
        || PURE_STARTS.iter().any(|start| name.starts_with(start))
}

impl Effects {
    pub fn new(module: &Module) -> Effects {
        let mut declared = intrinsics::declared(module);
        declared.retain(|(function, name)| is_pure(*function, name));
        Effects { pure: declared.into_iter().map(|(function, _)| function).collect() }
    }

    /// A terminator counts as having one.
    pub fn has_any(&self, instruction: Value) -> bool {
        use Opcode::*;
        match instruction.opcode() {
            Some(Call) => instruction.callee().is_none_or(|callee| !self.pure.contains(&callee)),
            Some(Load) => {
                instruction.is_volatile() || instruction.ordering() != AtomicOrdering::NotAtomic
            }
            Some(Store | AtomicRMW | AtomicCmpXchg | Fence | VAArg) => true,
            _ => instruction.next().is_none(),
        }
    }
}
