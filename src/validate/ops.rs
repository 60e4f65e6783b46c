//! The validator's rules for the operands of ops, checked before a call to one is made.

use std::ops::RangeInclusive;

use crate::{
    analysis::{handles, op_calls},
    dxil::{
        barrier::{Barrier, Mode, Semantics},
        op::Op,
        ops,
        resource::{Class, Contents, Description, Kind},
        shader_model::{ShaderModel, Stage},
        slot::{Need, Slot},
        stages::Stages,
    },
    llvm::{Opcode, Value},
};

/// Shader model 6.7 frees texel offsets, and samples integers.
const ADVANCED_TEXTURES_SINCE: u32 = 7;
const LEVEL_WITH_COMPARISON_SINCE: u32 = 8;
const REORDERING_SINCE: u32 = 9;

const NEAR_OFFSETS: RangeInclusive<i64> = -8..=7;
const BIASES: RangeInclusive<f32> = -16.0..=15.99;
const ALL_FOUR_VALUES: u64 = 0b1111;
const RAY_FLAG_TWO_STATE_MICROMAPS: u64 = 0x400;
const QUERY_FLAG_MICROMAPS: u64 = 0x1;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{resource} is not {expected}")]
    WrongResource { resource: String, expected: &'static str },
    #[error("the {name} of {op} must be a constant from 0 to {greatest}")]
    Constant { op: &'static str, name: &'static str, greatest: u32 },
    #[error("a texture offset is {0}, expected -8 to 7 before shader model 6.7")]
    FarOffset(i64),
    #[error("a texture offset must be a constant before shader model 6.7")]
    ComputedOffset,
    #[error("a constant bias is {0}, expected -16 to 15.99")]
    Bias(f32),
    #[error("a store's mask must be the constant 1, 3, 7 or 15, and 15 for a typed resource")]
    Mask,
    #[error("the alignment and the mask of {0} must be constants")]
    Alignment(&'static str),
    #[error("a counter takes a step of 1 or -1")]
    Step,
    #[error("CheckAccessFullyMapped takes the status straight from a load or sample")]
    Status,
    #[error("{0} has no such dimension")]
    Dimension(String),
    #[error("a barrier must order some memory, and UAVs for either the group or the device")]
    BarrierMode,
    #[error(
        "Cannot create {op} operation: Invalid stage: got {stage}, but this barrier needs {needs}"
    )]
    BarrierStage { op: &'static str, stage: Stage, needs: &'static str },
    #[error("a barrier's reorder scope needs shader model 6.9")]
    ReorderScope,
    #[error("a ray query that forces two-state micromaps must allow opacity micromaps")]
    Micromaps,
}

type Result = std::result::Result<(), Problem>;

fn require(holds: bool, problem: Problem) -> Result {
    if holds { Ok(()) } else { Err(problem) }
}

/// A handle, before it is lowered, and its resource.
#[derive(Clone, Copy)]
pub struct Resource {
    pub handle: Value,
    pub description: Description,
}

impl Resource {
    fn describe(self) -> String {
        handles::describe(self.handle, self.description.class)
    }

    fn expect(self, holds: bool, expected: &'static str) -> Result {
        match holds {
            true => Ok(()),
            false => Err(Problem::WrongResource { resource: self.describe(), expected }),
        }
    }

    /// Checks that the resource suits a handle's slot.
    pub fn check(self, slot: Slot, minor: u32) -> Result {
        let (Slot::Handle(need) | Slot::Writable(need)) = slot else { return Ok(()) };
        self.check_need(need, minor)?;
        let is_uav = self.description.class == Class::Uav;
        self.expect(is_uav || slot != Slot::Writable(need), "writable: it is read-only")
    }

    fn check_need(self, need: Need, minor: u32) -> Result {
        let Description { class, kind, contents, .. } = self.description;
        let is_buffer = kind.is_raw() || kind.is_typed() && !kind.is_texture();
        match need {
            Need::Any => Ok(()),
            Need::View => self.expect(
                is_buffer || kind.is_texture() || kind.is_feedback(),
                "a buffer or texture",
            ),
            Need::Buffer => self.expect(is_buffer, "a buffer"),
            Need::TypedBuffer => self.expect(is_buffer && !kind.is_raw(), "a typed buffer"),
            Need::RawBuffer => self.expect(kind.is_raw(), "a raw or structured buffer"),
            Need::Constants => self.expect(kind == Kind::CBuffer, "a constant buffer"),
            Need::Texels => {
                self.expect(kind.is_texture(), "a texture")?;
                self.expect(!kind.is_cube(), "addressable by texel: it is a cube")
            }
            Need::PlainTexels => {
                self.check_need(Need::Texels, minor)?;
                self.expect(!kind.is_multisampled(), "a texture with one sample")
            }
            Need::Multisampled => self.expect(kind.is_multisampled(), "a multisampled texture"),
            Need::Sampled => {
                self.expect(kind.is_texture(), "a texture")?;
                let can_sample = class == Class::Srv && !kind.is_multisampled();
                self.expect(can_sample, "a read-only texture with one sample")
            }
            Need::Compared => {
                self.check_need(Need::Sampled, minor)?;
                self.expect(
                    kind != Kind::Texture3D,
                    "fit for a comparison sample: it is a 3D texture",
                )
            }
            Need::Gathered => {
                self.check_need(Need::Sampled, minor)?;
                self.expect(kind.is_cube() || kind.axes() == 2, "a 2D or cube texture")
            }
            Need::Feedback => self.expect(kind.is_feedback(), "a feedback texture"),
            Need::AccelerationStructure => {
                self.expect(kind == Kind::AccelerationStructure, "an acceleration structure")
            }
            Need::LevelSampler if minor >= LEVEL_WITH_COMPARISON_SINCE => {
                self.expect(kind == Kind::Sampler, "a sampler")
            }
            Need::Sampler | Need::LevelSampler => {
                self.expect(contents == Contents::Sampler { comparison: false }, "a plain sampler")
            }
            Need::ComparisonSampler => {
                let compares = contents == Contents::Sampler { comparison: true };
                self.expect(compares, "a comparison sampler")
            }
        }
    }

    /// Checks that a filter can blend the texels.
    fn check_filtering(self, compares: bool, minor: u32) -> Result {
        let Contents::Typed { component, .. } = self.description.contents.stored() else {
            return Ok(());
        };
        if compares {
            return self
                .expect(component.is_float(), "fit for a comparison sample: it holds integers");
        }
        self.expect(
            component.is_float() || minor >= ADVANCED_TEXTURES_SINCE,
            "fit for a sample: an integer texture needs shader model 6.7",
        )
    }

    /// Checks that code may read a field of the result of `GetDimensions`.
    pub fn check_dimension(self, field: u32) -> Result {
        match self.description.kind.has_dimension(field) {
            true => Ok(()),
            false => Err(Problem::Dimension(self.describe())),
        }
    }
}

fn is_nothing(value: Value) -> bool {
    value.is_zero() || value.is_undef()
}

fn check_offset(offset: Value, slot: Slot, resource: Resource, minor: u32) -> Result {
    if is_nothing(offset) {
        return Ok(());
    }
    let Description { class, kind, .. } = resource.description;
    resource.expect(class != Class::Uav, "read with levels or offsets: it is writable")?;
    resource.expect(!kind.is_cube(), "read with offsets: it is a cube")?;
    if slot == ops::GATHER_OFFSETS || minor >= ADVANCED_TEXTURES_SINCE {
        return Ok(());
    }
    let offset = offset.as_int().ok_or(Problem::ComputedOffset)?;
    require(NEAR_OFFSETS.contains(&offset), Problem::FarOffset(offset))
}

/// Checks an operand of an op that takes a resource.
fn check_access(op: &Op, slot: Slot, operand: Value, resource: Resource, minor: u32) -> Result {
    let Description { class, kind, .. } = resource.description;
    match slot {
        Slot::Offsets(_) => check_offset(operand, slot, resource, minor),
        Slot::Level if op == &ops::TEXTURE_LOAD && class == Class::Uav => resource.expect(
            kind.is_multisampled() || is_nothing(operand),
            "read with levels or offsets: it is writable",
        ),
        Slot::Bias => match operand.as_float().map(|bias| bias as f32) {
            Some(bias) if !bias.is_nan() => require(BIASES.contains(&bias), Problem::Bias(bias)),
            _ => Ok(()),
        },
        Slot::Mask if op.class.result == Slot::Void => {
            let mask = operand.as_uint();
            let is_partial = !kind.is_typed() && matches!(mask, Some(0b1 | 0b11 | 0b111));
            require(is_partial || mask == Some(ALL_FOUR_VALUES), Problem::Mask)
        }
        Slot::Mask | Slot::Alignment => {
            require(operand.as_uint().is_some(), Problem::Alignment(op.name))
        }
        _ => Ok(()),
    }
}

fn check_barrier(op: &Op, barrier: Barrier, ShaderModel { minor, stage }: ShaderModel) -> Result {
    if let Some(mode) = barrier.mode {
        let both_scopes = mode.contains(Mode::DEVICE_FENCE | Mode::GROUP_UAV_FENCE);
        require(!both_scopes && !(mode - Mode::GROUP_SYNC).is_empty(), Problem::BarrierMode)?;
    }
    let reorders = barrier.semantics.is_some_and(|all| all.contains(Semantics::REORDER_SCOPE));
    require(!reorders || minor >= REORDERING_SINCE, Problem::ReorderScope)?;
    let lacks = |needs| Err(Problem::BarrierStage { op: op.name, stage, needs });
    match stage {
        Stage::Library | Stage::Node => Ok(()),
        _ if barrier.needs_node() => lacks("a node"),
        _ if barrier.needs_group() && !Stages::GROUPS.contains(stage) => lacks("a thread group"),
        _ => Ok(()),
    }
}

fn is_status(value: Value) -> bool {
    let is_last = |whole: Value| value.indices() == [whole.ty().fields().len() as u32 - 1];
    value.is(Opcode::ExtractValue) && value.operand(0).is(Opcode::Call) && is_last(value.operand(0))
}

/// Checks a call's operands. `resources` are those of its handles, in order.
pub fn check(op: &Op, operands: &[Value], resources: &[Resource], model: ShaderModel) -> Result {
    let handle_slots = op.class.parameters.iter().filter(|slot| slot.is_handle());
    for (&slot, resource) in handle_slots.zip(resources) {
        resource.check(slot, model.minor)?;
        let is_filtered = matches!(slot, Slot::Handle(Need::Sampled | Need::Compared));
        if is_filtered && op.class.result == Slot::Fetched {
            resource.check_filtering(slot == Slot::Handle(Need::Compared), model.minor)?;
        }
    }
    for (slot, &operand) in op.class.operands().zip(operands) {
        if let Slot::Constant(_, name, greatest) = slot {
            let fits = operand.as_uint().is_some_and(|value| value <= greatest.into());
            require(fits, Problem::Constant { op: op.name, name, greatest })?;
        } else if let Some(&resource) = resources.first() {
            check_access(op, slot, operand, resource, model.minor)?;
        }
    }
    if let Some(barrier) = op_calls::barrier(op, operands) {
        check_barrier(op, barrier, model)
    } else if op == &ops::UPDATE_COUNTER {
        require(matches!(operands[1].as_int(), Some(1 | -1)), Problem::Step)
    } else if op == &ops::CHECK_ACCESS {
        require(is_status(operands[0]), Problem::Status)
    } else if op == &ops::ALLOCATE_RAY_QUERY2 {
        let has = |at: usize, flag| operands[at].as_uint().is_some_and(|all| all & flag != 0);
        require(
            !has(0, RAY_FLAG_TWO_STATE_MICROMAPS) || has(1, QUERY_FLAG_MICROMAPS),
            Problem::Micromaps,
        )
    } else {
        Ok(())
    }
}
