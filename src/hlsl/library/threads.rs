//! Barriers, atomics, and the functions of waves and quads.

use super::row::{
    Action::{self, Flat, Lanewise, Op, Ops, Whole},
    Call,
    Elements::{All, Atomic, Float, Integers, Numbers},
    Row, Special, row,
};
use crate::{
    dxil::barrier::{Memory, Mode, Semantics},
    ir::{Builder, I1, I32, VOID, Value, byte, word},
    types::Scalar,
};

const ATOMIC: Action = Action::Special(Special::Atomic);
const QUAD_VOTE_SINCE: u32 = 7;
const BARRIER_FLAGS_SINCE: u32 = 8;

pub const ROWS: &[Row] = &[
    row("void GroupMemoryBarrier|GroupMemoryBarrierWithGroupSync()", Whole(|call| barrier(call, Mode::GROUP_SHARED_FENCE))),
    row("void DeviceMemoryBarrier|DeviceMemoryBarrierWithGroupSync()", Whole(|call| barrier(call, Mode::DEVICE_FENCE))),
    row("void AllMemoryBarrier|AllMemoryBarrierWithGroupSync()", Whole(|call| barrier(call, Mode::DEVICE_FENCE | Mode::GROUP_SHARED_FENCE))),
    row("void Barrier(uint memory, uint semantics)", Whole(barrier_by_flags)),
    row("void Barrier(AnyUav memory, uint semantics)", Flat("dx.barrier.by.memory.handle")),
    row("void InterlockedAdd|InterlockedAnd|InterlockedOr|InterlockedXor|InterlockedMin|InterlockedMax(ref T place, T value, out T old?)", ATOMIC).of(Atomic),
    row("void InterlockedExchange(ref T place, T value, out T old)", ATOMIC).of(Atomic),
    row("void InterlockedExchange(ref T place, T value, out T old)", ATOMIC).of(Float),
    row("void InterlockedCompareStore(ref T place, T expected, T value)", ATOMIC).of(Atomic),
    row("void InterlockedCompareExchange(ref T place, T expected, T value, out T old)", ATOMIC).of(Atomic),
    row("void InterlockedCompareStoreFloatBitwise(ref T place, T expected, T value)", ATOMIC).of(Float),
    row("void InterlockedCompareExchangeFloatBitwise(ref T place, T expected, T value, out T old)", ATOMIC).of(Float),
    row("T<S> NonUniformResourceIndex(T<S> index)", Lanewise(non_uniform)).of(All),
    row("bool WaveIsFirstLane()", Op("dx.wave.is.first.lane")),
    row("uint WaveGetLaneIndex()", Op("dx.wave.getlaneindex")),
    row("uint WaveGetLaneCount()", Op("dx.wave.get.lane.count")),
    row("bool WaveActiveAnyTrue(bool x)", Op("dx.wave.any")),
    row("bool WaveActiveAllTrue(bool x)", Op("dx.wave.all")),
    row("bool<S> WaveActiveAllEqual(T<S> x)", Op("dx.wave.all.equal")).of(All),
    row("uint4 WaveActiveBallot(bool x)", Flat("dx.wave.ballot")),
    row("T<S> WaveReadLaneAt(T<S> x, uint lane)", Op("dx.wave.readlane")).of(All),
    row("T<S> WaveReadLaneFirst(T<S> x)", Op("dx.wave.readfirstlane")).of(All),
    row("uint WaveActiveCountBits(bool x)", Op("dx.wave.active.countbits")),
    row("T<S> WaveActiveSum(T<S> x)", by_sign("dx.wave.reduce.sum", "dx.wave.reduce.usum")).of(Numbers),
    row("T<S> WaveActiveProduct(T<S> x)", by_sign("dx.wave.product", "dx.wave.uproduct")).of(Numbers),
    row("T<S> WaveActiveMin(T<S> x)", by_sign("dx.wave.reduce.min", "dx.wave.reduce.umin")).of(Numbers),
    row("T<S> WaveActiveMax(T<S> x)", by_sign("dx.wave.reduce.max", "dx.wave.reduce.umax")).of(Numbers),
    row("T<S> WaveActiveBitAnd(T<S> x)", Op("dx.wave.reduce.and")).of(Integers),
    row("T<S> WaveActiveBitOr(T<S> x)", Op("dx.wave.reduce.or")).of(Integers),
    row("T<S> WaveActiveBitXor(T<S> x)", Op("dx.wave.reduce.xor")).of(Integers),
    row("uint WavePrefixCountBits(bool x)", Op("dx.wave.prefix.bit.count")),
    row("T<S> WavePrefixSum(T<S> x)", by_sign("dx.wave.prefix.sum", "dx.wave.prefix.usum")).of(Numbers),
    row("T<S> WavePrefixProduct(T<S> x)", by_sign("dx.wave.prefix.product", "dx.wave.prefix.uproduct")).of(Numbers),
    row("uint4 WaveMatch(T<S> x)", Whole(matching_lanes)).of(Numbers),
    row("uint WaveMultiPrefixCountBits(bool x, uint4 mask)", Flat("dx.wave.multi.prefix.bit.count")),
    row("T<S> WaveMultiPrefixBitAnd|WaveMultiPrefixBitOr|WaveMultiPrefixBitXor(T<S> x, uint4 mask)", Whole(multi_prefix)).of(Integers),
    row("T<S> WaveMultiPrefixSum|WaveMultiPrefixProduct(T<S> x, uint4 mask)", Whole(multi_prefix)).of(Numbers),
    row("T<S> QuadReadLaneAt(T<S> x, uint lane)", Op("dx.quad.read.lane.at")).of(Numbers),
    row("T<S> QuadReadAcrossX(T<S> x)", Op(ACROSS[0])).of(Numbers),
    row("T<S> QuadReadAcrossY(T<S> x)", Op(ACROSS[1])).of(Numbers),
    row("T<S> QuadReadAcrossDiagonal(T<S> x)", Op(ACROSS[2])).of(Numbers),
    row("bool QuadAny(bool x)", Lanewise(|b, _, x| quad_vote(b, x[0], false))),
    row("bool QuadAll(bool x)", Lanewise(|b, _, x| quad_vote(b, x[0], true))),
];

const ACROSS: [&str; 3] =
    ["dx.quad.read.across.x", "dx.quad.read.across.y", "dx.quad.read.across.diagonal"];

const fn by_sign(signed_or_float: &'static str, unsigned: &'static str) -> Action {
    Ops([signed_or_float, signed_or_float, unsigned])
}

fn barrier(call: &mut Call, mut mode: Mode) -> Vec<Value> {
    mode.set(Mode::GROUP_SYNC, call.name.ends_with("WithGroupSync"));
    call.flat("dx.barrier", &[I32.int(mode.bits() as i64)])
}

/// Before shader model 6.8 it is the older barrier that does as much.
fn barrier_by_flags(call: &mut Call) -> Vec<Value> {
    let flags = call.all_lanes();
    let Some((memory, semantics)) =
        flags[0].as_int().zip(flags[1].as_int()).filter(|_| call.b.minor < BARRIER_FLAGS_SINCE)
    else {
        return call.flat("dx.barrier.by.memory.type", &flags);
    };
    let (memory, semantics) = (
        Memory::from_bits_truncate(memory as u64),
        Semantics::from_bits_truncate(semantics as u64),
    );
    let (has_uav, is_device_wide) =
        (memory.contains(Memory::UAV), semantics.contains(Semantics::DEVICE_SCOPE));
    let mut mode = Mode::empty();
    mode.set(Mode::GROUP_SYNC, semantics.contains(Semantics::GROUP_SYNC));
    mode.set(Mode::GROUP_SHARED_FENCE, memory.contains(Memory::GROUP_SHARED));
    mode.set(Mode::DEVICE_FENCE, has_uav && is_device_wide);
    mode.set(Mode::GROUP_UAV_FENCE, has_uav && !is_device_wide);
    if !mode.is_empty() {
        call.b.call("dx.barrier", VOID, &[I32.int(mode.bits() as i64)]);
    }
    Vec::new()
}

/// The mark is on a word, so another type goes through one.
fn non_uniform(b: &mut Builder, scalar: Scalar, x: &[Value]) -> Value {
    let unsigned = Scalar::Uint;
    let slot = if x[0].ty.bits() == 32 {
        b.reinterpret(x[0], I32)
    } else {
        b.convert(x[0], scalar, unsigned)
    };
    let marked = b.math("dx.resource.nonuniformindex", &[slot]);
    if x[0].ty.bits() == 32 {
        b.reinterpret(marked, x[0].ty)
    } else {
        b.convert(marked, unsigned, scalar)
    }
}

/// Lanes match if all their components do.
fn matching_lanes(call: &mut Call) -> Vec<Value> {
    let masks: Vec<Vec<Value>> =
        call.all_lanes().into_iter().map(|x| call.flat("dx.wave.match", &[x])).collect();
    let both = |a: Vec<Value>, b: Vec<Value>| {
        a.into_iter().zip(b).map(|(a, b)| call.b.binary("and", a, b)).collect()
    };
    masks.into_iter().reduce(both).unwrap_or_default()
}

fn multi_prefix(call: &mut Call) -> Vec<Value> {
    /// In the order of the op's numbers for them.
    const OPERATIONS: [&str; 5] = ["Sum", "BitAnd", "BitOr", "BitXor", "Product"];
    let operation = OPERATIONS.iter().position(|it| call.name.ends_with(it)).unwrap_or_default();
    let rest =
        [call.get("mask"), vec![byte(operation as u8), byte(call.scalar().is_unsigned())]].concat();
    call.lanewise(|b, _, x| b.math("dx.wave.multi.prefix.op", &[&x[..1], &rest].concat()))
}

fn quad_vote(b: &mut Builder, vote: Value, needs_all: bool) -> Value {
    if b.minor >= QUAD_VOTE_SINCE {
        return b.call("dx.quad.vote", I1, &[vote, byte(needs_all)]);
    }
    let own = b.cast("zext", vote, I32);
    let combined = ACROSS.into_iter().fold(own, |so_far, name| {
        let other = b.math(name, &[own]);
        b.binary(if needs_all { "and" } else { "or" }, so_far, other)
    });
    b.compare("ne", combined, word(0))
}
