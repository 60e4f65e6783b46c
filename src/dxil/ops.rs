//! The table of ops. Only this file spells out opcodes.

use super::op::{
    Class,
    Effects::{self, *},
    Op,
    Scalar::{self, *},
    Slot::{self, *},
    Stages,
};

const NONE: &[Scalar] = &[];
const FLOATS: &[Scalar] = &[F16, F32];
const ALL_FLOATS: &[Scalar] = &[F16, F32, F64];
const INTS: &[Scalar] = &[I16, I32, I64];
const TEXELS: &[Scalar] = &[F16, F32, I16, I32];
const NUMBERS: &[Scalar] = &[F16, F32, F64, I16, I32, I64];
const VALUES: &[Scalar] = &[F16, F32, F64, I1, I16, I32, I64];

const O: Slot = Overload;
const H: Slot = Handle;
const BIT: Slot = Is(I1);
const BYTE: Slot = Is(I8);
const I: Slot = Is(I32);
const HALF: Slot = Is(F16);
const F: Slot = Is(F32);
pub const BINDING: Slot = Struct("ResBind", &[I32, I32, I32, I8]);
pub const PROPERTIES: Slot = Struct("ResourceProperties", &[I32; 2]);

const fn class(
    name: &'static str,
    result: Slot,
    parameters: &'static [Slot],
    effects: Effects,
) -> Class {
    Class { name, result, parameters, effects }
}

const UNARY: Class = class("unary", O, &[O], Pure);
const BINARY: Class = class("binary", O, &[O; 2], Pure);
const TERTIARY: Class = class("tertiary", O, &[O; 3], Pure);
const SPECIAL: Class = class("isSpecialFloat", BIT, &[O], Pure);
const BITS: Class = class("unaryBits", I, &[O], Pure);
const TWO_OUTS: Class = class("binaryWithTwoOuts", Struct("twoi32", &[I32; 2]), &[O; 2], Pure);
const CARRY: Class = class("binaryWithCarryOrBorrow", Struct("i32c", &[I32, I1]), &[O; 2], Pure);
const DOT_PACKED: Class = class("dot4AddPacked", O, &[O, I, I], Pure);

/// The bits of a barrier's mode that only thread groups have.
pub const BARRIER_GROUP_BITS: u8 = 0b1101;

/// `CreateHandleForLib` is overloaded on a struct, which the table cannot say.
pub const HANDLE_FOR_LIBRARY: u32 = 160;

/// The operations of `AtomicBinOp`.
#[derive(Clone, Copy)]
pub enum Atomic {
    Add,
    And,
    Or,
    Xor,
    Min,
    Max,
    UMin,
    UMax,
    Exchange,
}

/// Defines the ops that code refers to by name, and `NAMED`, their list.
macro_rules! named {
    ($($name:ident = $op:expr;)*) => {
        $(pub static $name: Op = $op;)*
        static NAMED: &[&Op] = &[$(&$name),*];
    };
}

named! {
    IS_NAN = Op::new(8, "IsNaN", SPECIAL, FLOATS).lowers("dx.isnan");
    IS_INF = Op::new(9, "IsInf", SPECIAL, FLOATS).lowers("dx.isinf");
    IS_FINITE = Op::new(10, "IsFinite", SPECIAL, FLOATS);
    IS_NORMAL = Op::new(11, "IsNormal", SPECIAL, FLOATS);
    COUNT_BITS = Op::new(31, "CountBits", BITS, INTS).lowers("ctpop");
    CREATE_HANDLE = Op::new(57, "CreateHandle", class("createHandle", H, &[BYTE, I, I, BIT], Reads), NONE);
    CBUFFER_LOAD = Op::new(59, "CBufferLoadLegacy", class("cbufferLoadLegacy", Row, &[H, I], Reads), NUMBERS);
    SAMPLE = Op::new(60, "Sample", class("sample", Fetched, &[H, H, F, F, F, F, I, I, I, F], Reads), TEXELS).only(Stages::Derivatives);
    SAMPLE_BIAS = Op::new(61, "SampleBias", class("sampleBias", Fetched, &[H, H, F, F, F, F, I, I, I, F, F], Reads), TEXELS).only(Stages::Derivatives);
    SAMPLE_LEVEL = Op::new(62, "SampleLevel", class("sampleLevel", Fetched, &[H, H, F, F, F, F, I, I, I, F], Reads), TEXELS);
    SAMPLE_GRAD = Op::new(63, "SampleGrad", class("sampleGrad", Fetched, &[H, H, F, F, F, F, I, I, I, F, F, F, F, F, F, F], Reads), TEXELS);
    SAMPLE_CMP = Op::new(64, "SampleCmp", class("sampleCmp", Fetched, &[H, H, F, F, F, F, I, I, I, F, F], Reads), FLOATS).only(Stages::Derivatives);
    SAMPLE_CMP_LEVEL_ZERO = Op::new(65, "SampleCmpLevelZero", class("sampleCmpLevelZero", Fetched, &[H, H, F, F, F, F, I, I, I, F], Reads), FLOATS);
    TEXTURE_LOAD = Op::new(66, "TextureLoad", class("textureLoad", Fetched, &[H, I, I, I, I, I, I, I], Reads), TEXELS);
    TEXTURE_STORE = Op::new(67, "TextureStore", class("textureStore", Void, &[H, I, I, I, O, O, O, O, BYTE], Any), TEXELS);
    BUFFER_LOAD = Op::new(68, "BufferLoad", class("bufferLoad", Fetched, &[H, I, I], Reads), TEXELS);
    BUFFER_STORE = Op::new(69, "BufferStore", class("bufferStore", Void, &[H, I, I, O, O, O, O, BYTE], Any), TEXELS);
    UPDATE_COUNTER = Op::new(70, "UpdateCounter", class("bufferUpdateCounter", I, &[H, BYTE], Any), NONE);
    CHECK_ACCESS = Op::new(71, "CheckAccessFullyMapped", class("checkAccessFullyMapped", BIT, &[O], Reads), &[I32]);
    DIMENSIONS = Op::new(72, "GetDimensions", class("getDimensions", Struct("Dimensions", &[I32; 4]), &[H, I], Reads), NONE);
    GATHER = Op::new(73, "TextureGather", class("textureGather", Fetched, &[H, H, F, F, F, F, I, I, I], Reads), TEXELS);
    GATHER_CMP = Op::new(74, "TextureGatherCmp", class("textureGatherCmp", Fetched, &[H, H, F, F, F, F, I, I, I, F], Reads), TEXELS);
    LEVEL_OF_DETAIL = Op::new(81, "CalculateLOD", class("calculateLOD", O, &[H, H, F, F, F, BIT], Reads), &[F32]).only(Stages::Derivatives);
    ATOMIC = Op::new(78, "AtomicBinOp", class("atomicBinOp", O, &[H, I, I, I, I, O], Any), &[I32, I64]).wide_since(6);
    COMPARE_EXCHANGE = Op::new(79, "AtomicCompareExchange", class("atomicCompareExchange", O, &[H, I, I, I, O, O], Any), &[I32, I64]).wide_since(6);
    BARRIER = Op::new(80, "Barrier", class("barrier", Void, &[I], Synchronizes), NONE).variants(&[
        ("dx.device.memory.barrier", &[2]),
        ("dx.device.memory.barrier.with.group.sync", &[3]),
        ("dx.group.memory.barrier", &[8]),
        ("dx.group.memory.barrier.with.group.sync", &[9]),
        ("dx.all.memory.barrier", &[10]),
        ("dx.all.memory.barrier.with.group.sync", &[11]),
    ]);
    RAW_LOAD = Op::new(139, "RawBufferLoad", class("rawBufferLoad", Fetched, &[H, I, I, BYTE, I], Reads), NUMBERS).since(2).wide_since(3);
    RAW_STORE = Op::new(140, "RawBufferStore", class("rawBufferStore", Void, &[H, I, I, O, O, O, O, BYTE, I], Any), NUMBERS).since(2).wide_since(3);
    ANNOTATE_HANDLE = Op::new(216, "AnnotateHandle", class("annotateHandle", H, &[H, PROPERTIES], Pure), NONE).since(6);
    HANDLE_FROM_BINDING = Op::new(217, "CreateHandleFromBinding", class("createHandleFromBinding", H, &[BINDING, I, BIT], Pure), NONE).since(6);
}

#[rustfmt::skip]
static PLAIN: &[Op] = &[
    Op::new(6, "Abs", UNARY, ALL_FLOATS).lowers("fabs"),
    Op::new(7, "Saturate", UNARY, ALL_FLOATS).lowers("dx.saturate"),
    Op::new(12, "Cos", UNARY, FLOATS).lowers("cos"),
    Op::new(13, "Sin", UNARY, FLOATS).lowers("sin"),
    Op::new(14, "Tan", UNARY, FLOATS).lowers("tan"),
    Op::new(15, "ACos", UNARY, FLOATS).lowers("acos"),
    Op::new(16, "ASin", UNARY, FLOATS).lowers("asin"),
    Op::new(17, "ATan", UNARY, FLOATS).lowers("atan"),
    Op::new(18, "HCos", UNARY, FLOATS).lowers("cosh"),
    Op::new(19, "HSin", UNARY, FLOATS).lowers("sinh"),
    Op::new(20, "HTan", UNARY, FLOATS).lowers("tanh"),
    Op::new(21, "Exp2", UNARY, FLOATS).lowers("exp2"),
    Op::new(22, "Frac", UNARY, FLOATS).lowers("dx.frac"),
    Op::new(23, "Log2", UNARY, FLOATS).lowers("log2"),
    Op::new(24, "Sqrt", UNARY, FLOATS).lowers("sqrt"),
    Op::new(25, "RSqrt", UNARY, FLOATS).lowers("dx.rsqrt"),
    Op::new(26, "Round", UNARY, FLOATS).variants(&[("roundeven", &[]), ("rint", &[]), ("nearbyint", &[])]),
    Op::new(27, "Floor", UNARY, FLOATS).lowers("floor"),
    Op::new(28, "Ceil", UNARY, FLOATS).lowers("ceil"),
    Op::new(29, "Trunc", UNARY, FLOATS).lowers("trunc"),
    Op::new(30, "Rbits", UNARY, INTS).lowers("bitreverse"),
    Op::new(32, "FirstbitLo", BITS, INTS).lowers("dx.firstbitlow"),
    Op::new(33, "FirstbitHi", BITS, INTS).lowers("dx.firstbituhigh"),
    Op::new(34, "FirstbitSHi", BITS, INTS).lowers("dx.firstbitshigh"),
    Op::new(35, "FMax", BINARY, ALL_FLOATS).lowers("maxnum"),
    Op::new(36, "FMin", BINARY, ALL_FLOATS).lowers("minnum"),
    Op::new(37, "SMax", BINARY, INTS).lowers("smax"),
    Op::new(38, "SMin", BINARY, INTS).lowers("smin"),
    Op::new(39, "UMax", BINARY, INTS).lowers("umax"),
    Op::new(40, "UMin", BINARY, INTS).lowers("umin"),
    Op::new(41, "IMul", TWO_OUTS, &[I32]).lowers("dx.imul"),
    Op::new(42, "UMul", TWO_OUTS, &[I32]).lowers("dx.umul"),
    Op::new(44, "UAddc", CARRY, &[I32]).lowers("uadd.with.overflow"),
    Op::new(46, "FMad", TERTIARY, ALL_FLOATS).lowers("fmuladd"),
    Op::new(47, "Fma", TERTIARY, &[F64]).lowers("fma"),
    Op::new(48, "IMad", TERTIARY, INTS).lowers("dx.imad"),
    Op::new(49, "UMad", TERTIARY, INTS).lowers("dx.umad"),
    Op::new(54, "Dot2", class("dot2", O, &[O; 4], Pure), FLOATS).lowers("dx.dot2"),
    Op::new(55, "Dot3", class("dot3", O, &[O; 6], Pure), FLOATS).lowers("dx.dot3"),
    Op::new(56, "Dot4", class("dot4", O, &[O; 8], Pure), FLOATS).lowers("dx.dot4"),
    Op::new(82, "Discard", class("discard", Void, &[BIT], Any), NONE).lowers("dx.discard").only(Stages::Pixel),
    Op::new(83, "DerivCoarseX", UNARY, FLOATS).lowers("dx.ddx.coarse").only(Stages::Derivatives),
    Op::new(84, "DerivCoarseY", UNARY, FLOATS).lowers("dx.ddy.coarse").only(Stages::Derivatives),
    Op::new(85, "DerivFineX", UNARY, FLOATS).lowers("dx.ddx.fine").only(Stages::Derivatives),
    Op::new(86, "DerivFineY", UNARY, FLOATS).lowers("dx.ddy.fine").only(Stages::Derivatives),
    Op::new(93, "ThreadId", class("threadId", O, &[I], Pure), &[I32]).lowers("dx.thread.id").only(Stages::Groups),
    Op::new(94, "GroupId", class("groupId", O, &[I], Pure), &[I32]).lowers("dx.group.id").only(Stages::Groups),
    Op::new(95, "ThreadIdInGroup", class("threadIdInGroup", O, &[I], Pure), &[I32]).lowers("dx.thread.id.in.group").only(Stages::Groups),
    Op::new(96, "FlattenedThreadIdInGroup", class("flattenedThreadIdInGroup", O, &[], Pure), &[I32]).lowers("dx.flattened.thread.id.in.group").only(Stages::Groups),
    Op::new(101, "MakeDouble", class("makeDouble", O, &[I, I], Pure), &[F64]).lowers("dx.asdouble"),
    Op::new(102, "SplitDouble", class("splitDouble", Struct("splitdouble", &[I32; 2]), &[O], Pure), &[F64]).lowers("dx.splitdouble"),
    Op::new(110, "WaveIsFirstLane", class("waveIsFirstLane", BIT, &[], Any), NONE).lowers("dx.wave.is.first.lane"),
    Op::new(111, "WaveGetLaneIndex", class("waveGetLaneIndex", I, &[], Reads), NONE).lowers("dx.wave.getlaneindex"),
    Op::new(112, "WaveGetLaneCount", class("waveGetLaneCount", I, &[], Pure), NONE).lowers("dx.wave.get.lane.count"),
    Op::new(113, "WaveActiveAnyTrue", class("waveAnyTrue", BIT, &[BIT], Any), NONE).lowers("dx.wave.any"),
    Op::new(114, "WaveActiveAllTrue", class("waveAllTrue", BIT, &[BIT], Any), NONE).lowers("dx.wave.all"),
    Op::new(115, "WaveActiveAllEqual", class("waveActiveAllEqual", BIT, &[O], Any), VALUES).lowers("dx.wave.all.equal"),
    Op::new(116, "WaveActiveBallot", class("waveActiveBallot", Struct("fouri32", &[I32; 4]), &[BIT], Any), NONE).lowers("dx.wave.active.ballot"),
    Op::new(117, "WaveReadLaneAt", class("waveReadLaneAt", O, &[O, I], Any), VALUES).lowers("dx.wave.readlane"),
    Op::new(118, "WaveReadLaneFirst", class("waveReadLaneFirst", O, &[O], Any), VALUES).lowers("dx.wave.readfirstlane"),
    // The constants are the operation, then whether it is unsigned.
    Op::new(119, "WaveActiveOp", class("waveActiveOp", O, &[O, BYTE, BYTE], Any), NUMBERS).variants(&[
        ("dx.wave.reduce.sum", &[0, 0]), ("dx.wave.reduce.usum", &[0, 1]),
        ("dx.wave.product", &[1, 0]), ("dx.wave.uproduct", &[1, 1]),
        ("dx.wave.reduce.min", &[2, 0]), ("dx.wave.reduce.umin", &[2, 1]),
        ("dx.wave.reduce.max", &[3, 0]), ("dx.wave.reduce.umax", &[3, 1]),
    ]),
    Op::new(120, "WaveActiveBit", class("waveActiveBit", O, &[O, BYTE], Any), INTS).variants(&[
        ("dx.wave.reduce.and", &[0]), ("dx.wave.reduce.or", &[1]), ("dx.wave.reduce.xor", &[2]),
    ]),
    Op::new(121, "WavePrefixOp", class("wavePrefixOp", O, &[O, BYTE, BYTE], Any), NUMBERS).variants(&[
        ("dx.wave.prefix.sum", &[0, 0]), ("dx.wave.prefix.usum", &[0, 1]),
        ("dx.wave.prefix.product", &[1, 0]), ("dx.wave.prefix.uproduct", &[1, 1]),
    ]),
    Op::new(122, "QuadReadLaneAt", class("quadReadLaneAt", O, &[O, I], Any), VALUES).lowers("dx.quad.read.lane.at").only(Stages::Quads),
    Op::new(123, "QuadOp", class("quadOp", O, &[O, BYTE], Any), NUMBERS).only(Stages::Quads).variants(&[
        ("dx.quad.read.across.x", &[0]), ("dx.quad.read.across.y", &[1]), ("dx.quad.read.across.diagonal", &[2]),
    ]),
    Op::new(130, "LegacyF32ToF16", class("legacyF32ToF16", I, &[F], Pure), NONE).lowers("dx.legacyf32tof16"),
    Op::new(131, "LegacyF16ToF32", class("legacyF16ToF32", F, &[I], Pure), NONE).lowers("dx.legacyf16tof32"),
    Op::new(135, "WaveAllBitCount", class("waveAllOp", I, &[BIT], Any), NONE).lowers("dx.wave.active.countbits"),
    Op::new(136, "WavePrefixBitCount", class("wavePrefixOp", I, &[BIT], Any), NONE).lowers("dx.wave.prefix.bit.count"),
    Op::new(162, "Dot2AddHalf", class("dot2AddHalf", O, &[O, HALF, HALF, HALF, HALF], Pure), &[F32]).lowers("dx.dot2add").since(4),
    Op::new(163, "Dot4AddI8Packed", DOT_PACKED, &[I32]).lowers("dx.dot4add.i8packed").since(4),
    Op::new(164, "Dot4AddU8Packed", DOT_PACKED, &[I32]).lowers("dx.dot4add.u8packed").since(4),
    Op::new(165, "WaveMatch", class("waveMatch", Struct("fouri32", &[I32; 4]), &[O], Any), NUMBERS).lowers("dx.wave.match").since(5),
    Op::new(166, "WaveMultiPrefixOp", class("waveMultiPrefixOp", O, &[O, I, I, I, I, BYTE, BYTE], Any), NUMBERS).since(5).variants(&[
        ("dx.wave.multi.prefix.sum", &[0, 0]), ("dx.wave.multi.prefix.usum", &[0, 1]),
        ("dx.wave.multi.prefix.and", &[1, 0]), ("dx.wave.multi.prefix.or", &[2, 0]), ("dx.wave.multi.prefix.xor", &[3, 0]),
        ("dx.wave.multi.prefix.product", &[4, 0]), ("dx.wave.multi.prefix.uproduct", &[4, 1]),
    ]),
    Op::new(167, "WaveMultiPrefixBitCount", class("waveMultiPrefixBitCount", I, &[BIT, I, I, I, I], Any), NONE).lowers("dx.wave.multi.prefix.bit.count").since(5),
    // Not DXIL, but what LLVM 22 writes and its tests pin. `dxil-edge-cases` leaves no such call.
    Op::new(118, "WaveActiveBallot of LLVM 22", class("waveBallot.void", Vector(I32, 4), &[BIT], Any), NONE).lowers("dx.wave.ballot"),
];

pub fn all() -> impl Iterator<Item = &'static Op> {
    NAMED.iter().copied().chain(PLAIN)
}

/// The op that an intrinsic is another name for, and the constants to add to its arguments.
pub fn lowering(intrinsic: &str) -> Option<(&'static Op, &'static [u8])> {
    all().find_map(|op| Some((op, op.intrinsics().find(|(name, _)| *name == intrinsic)?.1)))
}

/// The op that tests for the classes in a mask of `llvm.is.fpclass`.
pub fn float_class_test(mask: u64) -> Option<&'static Op> {
    let tests = [(0x003, &IS_NAN), (0x204, &IS_INF), (0x1f8, &IS_FINITE), (0x108, &IS_NORMAL)];
    tests.into_iter().find(|&(known, _)| known == mask).map(|(_, op)| op)
}
