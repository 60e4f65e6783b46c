//! The stages and the shader model that a library's function can be linked into. Each validator
//! expects the answer that it gave when it was new, so its oversights are kept here.

use crate::{
    analysis::op_calls,
    dxil::{
        barrier::{Barrier, Memory, Semantics},
        flags::Flags,
        op::{GROUP_DERIVATIVES_SINCE, Op},
        ops,
        shader::Entry,
        shader_model::Stage::*,
        stages::Stages,
    },
    llvm::Value,
};

/// The validator that brought mesh shaders, and rules that look at an op's operands.
const MESH_VALIDATOR: u32 = 5;
/// The one validator that did not know that a linker can remove annotations.
const ANNOTATIONS_VALIDATOR: u32 = 6;
/// The validator that brought nodes, and counts all features and settings.
const NODE_VALIDATOR: u32 = 8;

/// The first shader models, 6.x, with each of these.
const WAVE_SIZES: u32 = 6;
const WAVE_RANGES: u32 = 8;
const NEW_BARRIERS: u32 = 8;
const REORDERING: u32 = 9;
/// Older validators count only the features up to this model.
const LAST_EARLY_FEATURE: u32 = 2;

const MESHES: Stages = Stages::of(&[Mesh, Amplification]);

pub struct Requirements {
    pub stages: Stages,
    /// The shader model is 6.`minor` or later.
    pub minor: u32,
}

impl Default for Requirements {
    fn default() -> Requirements {
        Requirements { stages: Stages::ALL, minor: 0 }
    }
}

/// Whether a linker can rewrite a barrier on kinds of memory as one that older models have.
fn has_older_mode(barrier: Barrier) -> bool {
    let (memory, semantics) = (
        barrier.memory.unwrap_or(Memory::empty()),
        barrier.semantics.unwrap_or(Semantics::empty()),
    );
    let orders_uavs = memory.contains(Memory::UAV)
        && semantics.intersects(Semantics::GROUP_SCOPE | Semantics::DEVICE_SCOPE);
    let does_something = orders_uavs
        || memory.contains(Memory::GROUP_SHARED)
        || semantics.contains(Semantics::GROUP_SYNC);
    does_something && !barrier.needs_node()
}

impl Requirements {
    fn keep(&mut self, stages: Stages) {
        self.stages = self.stages.intersection(stages);
    }

    fn need(&mut self, minor: u32) {
        self.minor = self.minor.max(minor);
    }

    pub fn add_op(&mut self, op: &Op, call: Value, validator: u32) {
        self.need(op.linkable_since);
        if validator < NODE_VALIDATOR && op.sets.contains(Flags::USES_DERIVATIVES) {
            return self.keep(op.stages.without(Stages::GROUPS));
        }
        if validator < MESH_VALIDATOR {
            return self.keep(if op.sets.contains(Flags::WAVE_OPS) {
                Stages::ALL
            } else {
                op.stages
            });
        }
        self.keep(op.stages);
        let is_atomic = op == &ops::ATOMIC || op == &ops::COMPARE_EXCHANGE;
        if let Some(barrier) = op_calls::called_barrier(op, call) {
            self.add_barrier(barrier);
        } else if is_atomic && call.ty().bits() == 64 {
            self.need(op.wide_since);
        } else if op == &ops::ANNOTATE_HANDLE && validator == ANNOTATIONS_VALIDATOR {
            self.need(op.since);
        }
    }

    fn add_barrier(&mut self, barrier: Barrier) {
        if barrier.memory.is_some() && !has_older_mode(barrier) {
            self.need(NEW_BARRIERS);
        }
        if barrier.semantics.is_some_and(|it| it.contains(Semantics::REORDER_SCOPE)) {
            self.need(REORDERING);
            self.keep(Stages::of(&[Library, RayGeneration]));
        } else if barrier.needs_node() {
            self.keep(Stages::of(&[Library, Node]));
        } else if barrier.needs_group() {
            self.keep(Stages::GROUPS.union(Stages::of(&[Library])));
        }
    }

    pub fn add_function(&mut self, entry: Option<&Entry>, flags: Flags, validator: u32) {
        let unknown = match validator {
            ..MESH_VALIDATOR => MESHES.union(Stages::of(&[Node])),
            MESH_VALIDATOR..NODE_VALIDATOR => Stages::of(&[Node]),
            _ => Stages::of(&[]),
        };
        self.keep(entry.map_or(Stages::ALL.without(unknown), |entry| Stages::of(&[entry.stage])));
        for feature in flags.features() {
            if validator >= NODE_VALIDATOR || feature.since <= LAST_EARLY_FEATURE {
                self.need(feature.since);
            }
        }
        let Some(entry) = entry.filter(|_| validator >= NODE_VALIDATOR) else { return };
        self.need(entry.stage.first_model());
        if entry.has_threads() && flags.contains(Flags::USES_DERIVATIVES) {
            self.need(GROUP_DERIVATIVES_SINCE);
        }
        match entry.wave_size {
            [0, ..] => {}
            [_, 0, _] => self.need(WAVE_SIZES),
            _ => self.need(WAVE_RANGES),
        }
    }
}
