//! Thread groups, barriers, waves and quads.

use super::terms::*;

const VALUES: &[Scalar] = &[F16, F32, F64, I1, I16, I32, I64];
const LANE_MASK: Slot = Struct("fouri32", &[I32; 4]);
const IS_UNSIGNED: Slot = Constant(I8, "sign", 1);

pub const BARRIER_MODE: Slot = Constant(I32, "mode", 0xf);
pub const BARRIER_MEMORY: Slot = Constant(I32, "memory types", 0xf);
pub const BARRIER_SEMANTICS: Slot = Constant(I32, "semantics", 0xf);

/// Constants whose meaning depends on the op.
const fn operation(greatest: u32) -> Slot {
    Constant(I8, "operation", greatest)
}

rows! {
    THREAD_ID = Op::new(93, "ThreadId", class("threadId", Overload, &[INT], Pure), ONLY_INT)
        .lowers(&[plain("dx.thread.id")]).only(Stages::GROUPS);
    GROUP_ID = Op::new(94, "GroupId", class("groupId", Overload, &[INT], Pure), ONLY_INT)
        .lowers(&[plain("dx.group.id")]).only(Stages::GROUPS);
    THREAD_ID_IN_GROUP = Op::new(95, "ThreadIdInGroup", class("threadIdInGroup", Overload, &[INT], Pure), ONLY_INT)
        .lowers(&[plain("dx.thread.id.in.group")]).only(Stages::GROUPS);
    FLATTENED_THREAD_ID_IN_GROUP = Op::new(96, "FlattenedThreadIdInGroup", system_value("flattenedThreadIdInGroup"), ONLY_INT)
        .lowers(&[plain("dx.flattened.thread.id.in.group")]).only(Stages::GROUPS);
    CYCLE_COUNTER = Op::new(109, "CycleCounterLegacy", class("cycleCounterLegacy", Struct("twoi32", &[I32; 2]), &[], Any), ONE_TYPE);
    BARRIER = Op::new(80, "Barrier", class("barrier", Void, &[BARRIER_MODE], Synchronizes), ONE_TYPE)
        .also_lowers(&[
            with("dx.device.memory.barrier", &[2]), with("dx.device.memory.barrier.with.group.sync", &[3]),
            with("dx.group.memory.barrier", &[8]), with("dx.group.memory.barrier.with.group.sync", &[9]),
            with("dx.all.memory.barrier", &[10]), with("dx.all.memory.barrier.with.group.sync", &[11]),
        ]);
    BARRIER_BY_TYPE = Op::new(244, "BarrierByMemoryType", class("barrierByMemoryType", Void, &[BARRIER_MEMORY, BARRIER_SEMANTICS], Synchronizes), ONE_TYPE)
        .since(8).linkable_since(0);
    BARRIER_BY_HANDLE = Op::new(245, "BarrierByMemoryHandle", class("barrierByMemoryHandle", Void, &[Handle(Need::Any), BARRIER_SEMANTICS], Synchronizes), ONE_TYPE)
        .since(8);
    WAVE_IS_FIRST_LANE = Op::new(110, "WaveIsFirstLane", class("waveIsFirstLane", BOOL, &[], Any), ONE_TYPE)
        .lowers(&[plain("dx.wave.is.first.lane")]).wave();
    WAVE_GET_LANE_INDEX = Op::new(111, "WaveGetLaneIndex", class("waveGetLaneIndex", INT, &[], Reads), ONE_TYPE)
        .lowers(&[plain("dx.wave.getlaneindex")]).wave();
    WAVE_GET_LANE_COUNT = Op::new(112, "WaveGetLaneCount", class("waveGetLaneCount", INT, &[], Pure), ONE_TYPE)
        .lowers(&[plain("dx.wave.get.lane.count")]).wave();
    WAVE_ANY = Op::new(113, "WaveActiveAnyTrue", class("waveAnyTrue", BOOL, &[BOOL], Any), ONE_TYPE)
        .lowers(&[plain("dx.wave.any")]).wave();
    WAVE_ALL = Op::new(114, "WaveActiveAllTrue", class("waveAllTrue", BOOL, &[BOOL], Any), ONE_TYPE)
        .lowers(&[plain("dx.wave.all")]).wave();
    WAVE_ALL_EQUAL = Op::new(115, "WaveActiveAllEqual", class("waveActiveAllEqual", PerLane(I1), &[Overload], Any), Lanewise(VALUES))
        .lowers(&[plain("dx.wave.all.equal")]).wave();
    WAVE_BALLOT = Op::new(116, "WaveActiveBallot", class("waveActiveBallot", LANE_MASK, &[BOOL], Any), ONE_TYPE)
        .lowers(&[plain("dx.wave.ballot"), plain("dx.wave.active.ballot")]).wave();
    WAVE_READ_LANE_AT = Op::new(117, "WaveReadLaneAt", class("waveReadLaneAt", Overload, &[Overload, INT], Any), Lanewise(VALUES))
        .lowers(&[plain("dx.wave.readlane")]).wave();
    WAVE_READ_LANE_FIRST = Op::new(118, "WaveReadLaneFirst", class("waveReadLaneFirst", Overload, &[Overload], Any), Lanewise(VALUES))
        .lowers(&[plain("dx.wave.readfirstlane")]).wave();
    WAVE_ACTIVE_OP = Op::new(119, "WaveActiveOp", class("waveActiveOp", Overload, &[Overload, operation(3), IS_UNSIGNED], Any), Lanewise(VALUES))
        .lowers(&[
            with("dx.wave.reduce.sum", &[0, 0]), with("dx.wave.reduce.usum", &[0, 1]),
            with("dx.wave.product", &[1, 0]), with("dx.wave.uproduct", &[1, 1]),
            with("dx.wave.reduce.min", &[2, 0]), with("dx.wave.reduce.umin", &[2, 1]),
            with("dx.wave.reduce.max", &[3, 0]), with("dx.wave.reduce.umax", &[3, 1]),
        ])
        .wave();
    WAVE_ACTIVE_BIT = Op::new(120, "WaveActiveBit", class("waveActiveBit", Overload, &[Overload, operation(2)], Any), Lanewise(INTS))
        .lowers(&[
            with("dx.wave.reduce.and", &[0]), with("dx.wave.reduce.or", &[1]), with("dx.wave.reduce.xor", &[2]),
        ])
        .wave();
    WAVE_PREFIX_OP = Op::new(121, "WavePrefixOp", class("wavePrefixOp", Overload, &[Overload, operation(1), IS_UNSIGNED], Any), Lanewise(NUMBERS))
        .lowers(&[
            with("dx.wave.prefix.sum", &[0, 0]), with("dx.wave.prefix.usum", &[0, 1]),
            with("dx.wave.prefix.product", &[1, 0]), with("dx.wave.prefix.uproduct", &[1, 1]),
        ])
        .wave();
    WAVE_ALL_BIT_COUNT = Op::new(135, "WaveAllBitCount", class("waveAllOp", INT, &[BOOL], Any), ONE_TYPE)
        .lowers(&[plain("dx.wave.active.countbits")]).wave();
    WAVE_PREFIX_BIT_COUNT = Op::new(136, "WavePrefixBitCount", class("wavePrefixOp", INT, &[BOOL], Any), ONE_TYPE)
        .lowers(&[plain("dx.wave.prefix.bit.count")]).wave();
    WAVE_MATCH = Op::new(165, "WaveMatch", class("waveMatch", LANE_MASK, &[Overload], Any), Lanewise(NUMBERS)).since(5).wave();
    WAVE_MULTI_PREFIX_OP = Op::new(166, "WaveMultiPrefixOp", class("waveMultiPrefixOp", Overload, &[Overload, INT, INT, INT, INT, operation(4), IS_UNSIGNED], Any), Lanewise(NUMBERS))
        .also_lowers(&[
            with("dx.wave.multi.prefix.sum", &[0, 0]), with("dx.wave.multi.prefix.usum", &[0, 1]),
            with("dx.wave.multi.prefix.product", &[4, 0]), with("dx.wave.multi.prefix.uproduct", &[4, 1]),
            with("dx.wave.multi.prefix.and", &[1, 0]), with("dx.wave.multi.prefix.or", &[2, 0]),
            with("dx.wave.multi.prefix.xor", &[3, 0]),
        ])
        .since(5).wave();
    WAVE_MULTI_PREFIX_BIT_COUNT = Op::new(167, "WaveMultiPrefixBitCount", class("waveMultiPrefixBitCount", INT, &[BOOL, INT, INT, INT, INT], Any), ONE_TYPE)
        .since(5).wave();
    QUAD_READ_LANE_AT = Op::new(122, "QuadReadLaneAt", class("quadReadLaneAt", Overload, &[Overload, INT], Any), Lanewise(VALUES))
        .only(Stages::QUADS).wave();
    QUAD_OP = Op::new(123, "QuadOp", class("quadOp", Overload, &[Overload, operation(2)], Any), Lanewise(NUMBERS))
        .lowers(&[
            with("dx.quad.read.across.x", &[0]), with("dx.quad.read.across.y", &[1]), with("dx.quad.read.across.diagonal", &[2]),
        ])
        .only(Stages::QUADS).wave();
    QUAD_VOTE = Op::new(222, "QuadVote", class("quadVote", Overload, &[BOOL, operation(1)], Any), ONLY_BOOL)
        .since(7).linkable_since(0).only(Stages::QUADS).wave();
    IS_HELPER_LANE = Op::new(221, "IsHelperLane", class("isHelperLane", Overload, &[], Reads), ONLY_BOOL).since(6);
}
