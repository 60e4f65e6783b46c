//! Arithmetic, bits and conversions.

use super::terms::*;

const UNARY: Class = class("unary", Overload, &[Overload], Pure);
const BINARY: Class = class("binary", Overload, &[Overload; 2], Pure);
const TERTIARY: Class = class("tertiary", Overload, &[Overload; 3], Pure);
const CLASS_TEST: Class = class("isSpecialFloat", PerLane(I1), &[Overload], Pure);
const BITS: Class = class("unaryBits", PerLane(I32), &[Overload], Pure);
const TWO_OUTS: Class =
    class("binaryWithTwoOuts", Struct("twoi32", &[I32; 2]), &[Overload; 2], Pure);
const CARRY: Class =
    class("binaryWithCarryOrBorrow", Struct("i32c", &[I32, I1]), &[Overload; 2], Pure);
const DOT_PACKED: Class = class("dot4AddPacked", Overload, &[Overload, INT, INT], Pure);
const REDUCE: Class = class("vectorReduce", Lane, &[Overload], Pure);

const HALF: Slot = Is(F16);
const DOUBLE: Slot = Is(F64);
const BOOLS_AND_INTS: &[Scalar] = &[I1, I16, I32, I64];

rows! {
    ABS = Op::new(6, "Abs", UNARY, Lanewise(ALL_FLOATS)).lowers(&[plain("fabs")]);
    SATURATE = Op::new(7, "Saturate", UNARY, Lanewise(ALL_FLOATS)).lowers(&[plain("dx.saturate")]);
    IS_NAN = Op::new(8, "IsNaN", CLASS_TEST, Lanewise(FLOATS)).lowers(&[plain("dx.isnan")]);
    IS_INF = Op::new(9, "IsInf", CLASS_TEST, Lanewise(FLOATS)).lowers(&[plain("dx.isinf")]);
    IS_FINITE = Op::new(10, "IsFinite", CLASS_TEST, Lanewise(FLOATS));
    IS_NORMAL = Op::new(11, "IsNormal", CLASS_TEST, Lanewise(FLOATS));
    COS = Op::new(12, "Cos", UNARY, Lanewise(FLOATS)).lowers(&[plain("cos")]);
    SIN = Op::new(13, "Sin", UNARY, Lanewise(FLOATS)).lowers(&[plain("sin")]);
    TAN = Op::new(14, "Tan", UNARY, Lanewise(FLOATS)).lowers(&[plain("tan")]);
    ACOS = Op::new(15, "ACos", UNARY, Lanewise(FLOATS)).lowers(&[plain("acos")]);
    ASIN = Op::new(16, "ASin", UNARY, Lanewise(FLOATS)).lowers(&[plain("asin")]);
    ATAN = Op::new(17, "ATan", UNARY, Lanewise(FLOATS)).lowers(&[plain("atan")]);
    COSH = Op::new(18, "HCos", UNARY, Lanewise(FLOATS)).lowers(&[plain("cosh")]);
    SINH = Op::new(19, "HSin", UNARY, Lanewise(FLOATS)).lowers(&[plain("sinh")]);
    TANH = Op::new(20, "HTan", UNARY, Lanewise(FLOATS)).lowers(&[plain("tanh")]);
    EXP2 = Op::new(21, "Exp2", UNARY, Lanewise(FLOATS)).lowers(&[plain("exp2")]);
    FRAC = Op::new(22, "Frac", UNARY, Lanewise(FLOATS)).lowers(&[plain("dx.frac")]);
    LOG2 = Op::new(23, "Log2", UNARY, Lanewise(FLOATS)).lowers(&[plain("log2")]);
    SQRT = Op::new(24, "Sqrt", UNARY, Lanewise(FLOATS)).lowers(&[plain("sqrt")]);
    RSQRT = Op::new(25, "RSqrt", UNARY, Lanewise(FLOATS)).lowers(&[plain("dx.rsqrt")]);
    ROUND = Op::new(26, "Round", UNARY, Lanewise(FLOATS)).lowers(&[plain("roundeven"), plain("rint"), plain("nearbyint")]);
    FLOOR = Op::new(27, "Floor", UNARY, Lanewise(FLOATS)).lowers(&[plain("floor")]);
    CEIL = Op::new(28, "Ceil", UNARY, Lanewise(FLOATS)).lowers(&[plain("ceil")]);
    TRUNC = Op::new(29, "Trunc", UNARY, Lanewise(FLOATS)).lowers(&[plain("trunc")]);
    REVERSE_BITS = Op::new(30, "Rbits", UNARY, Lanewise(INTS)).lowers(&[plain("bitreverse")]);
    COUNT_BITS = Op::new(31, "CountBits", BITS, Lanewise(INTS)).lowers(&[plain("ctpop")]);
    FIRSTBIT_LO = Op::new(32, "FirstbitLo", BITS, Lanewise(INTS)).lowers(&[plain("dx.firstbitlow")]);
    FIRSTBIT_HI = Op::new(33, "FirstbitHi", BITS, Lanewise(INTS)).lowers(&[plain("dx.firstbituhigh")]);
    FIRSTBIT_SIGNED_HI = Op::new(34, "FirstbitSHi", BITS, Lanewise(INTS)).lowers(&[plain("dx.firstbitshigh")]);
    FMAX = Op::new(35, "FMax", BINARY, Lanewise(ALL_FLOATS)).lowers(&[plain("maxnum")]);
    FMIN = Op::new(36, "FMin", BINARY, Lanewise(ALL_FLOATS)).lowers(&[plain("minnum")]);
    SMAX = Op::new(37, "SMax", BINARY, Lanewise(INTS)).lowers(&[plain("smax")]);
    SMIN = Op::new(38, "SMin", BINARY, Lanewise(INTS)).lowers(&[plain("smin")]);
    UMAX = Op::new(39, "UMax", BINARY, Lanewise(INTS)).lowers(&[plain("umax")]);
    UMIN = Op::new(40, "UMin", BINARY, Lanewise(INTS)).lowers(&[plain("umin")]);
    IMUL = Op::new(41, "IMul", TWO_OUTS, ONLY_INT).lowers(&[plain("dx.imul")]);
    UMUL = Op::new(42, "UMul", TWO_OUTS, ONLY_INT).lowers(&[plain("dx.umul")]);
    UADDC = Op::new(44, "UAddc", CARRY, ONLY_INT).lowers(&[plain("uadd.with.overflow")]);
    USUBB = Op::new(45, "USubb", CARRY, ONLY_INT).lowers(&[plain("usub.with.overflow")]);
    FMAD = Op::new(46, "FMad", TERTIARY, Lanewise(ALL_FLOATS)).lowers(&[plain("fmuladd")]);
    FMA = Op::new(47, "Fma", TERTIARY, Lanewise(&[F64])).lowers(&[plain("fma")]).sets(Flags::DOUBLE_EXTENSIONS);
    IMAD = Op::new(48, "IMad", TERTIARY, Lanewise(INTS)).lowers(&[plain("dx.imad")]);
    UMAD = Op::new(49, "UMad", TERTIARY, Lanewise(INTS)).lowers(&[plain("dx.umad")]);
    MSAD = Op::new(50, "Msad", TERTIARY, ONLY_INT).sets(Flags::MSAD);
    IBFE = Op::new(51, "Ibfe", TERTIARY, ONLY_INT);
    UBFE = Op::new(52, "Ubfe", TERTIARY, ONLY_INT);
    BFI = Op::new(53, "Bfi", class("quaternary", Overload, &[Overload; 4], Pure), ONLY_INT);
    DOT2 = Op::new(54, "Dot2", class("dot2", Overload, &[Overload; 4], Pure), Scalars(FLOATS)).lowers(&[plain("dx.dot2")]);
    DOT3 = Op::new(55, "Dot3", class("dot3", Overload, &[Overload; 6], Pure), Scalars(FLOATS)).lowers(&[plain("dx.dot3")]);
    DOT4 = Op::new(56, "Dot4", class("dot4", Overload, &[Overload; 8], Pure), Scalars(FLOATS)).lowers(&[plain("dx.dot4")]);
    DERIV_COARSE_X = Op::new(83, "DerivCoarseX", UNARY, Lanewise(FLOATS)).lowers(&[plain("dx.ddx.coarse")]).derivative();
    DERIV_COARSE_Y = Op::new(84, "DerivCoarseY", UNARY, Lanewise(FLOATS)).lowers(&[plain("dx.ddy.coarse")]).derivative();
    DERIV_FINE_X = Op::new(85, "DerivFineX", UNARY, Lanewise(FLOATS)).lowers(&[plain("dx.ddx.fine")]).derivative();
    DERIV_FINE_Y = Op::new(86, "DerivFineY", UNARY, Lanewise(FLOATS)).lowers(&[plain("dx.ddy.fine")]).derivative();
    MAKE_DOUBLE = Op::new(101, "MakeDouble", class("makeDouble", Overload, &[INT, INT], Pure), Scalars(&[F64]))
        .lowers(&[plain("dx.asdouble")]);
    SPLIT_DOUBLE = Op::new(102, "SplitDouble", class("splitDouble", Struct("splitdouble", &[I32; 2]), &[Overload], Pure), Scalars(&[F64]))
        .lowers(&[plain("dx.splitdouble")]);
    F32_TO_F16 = Op::new(130, "LegacyF32ToF16", class("legacyF32ToF16", INT, &[FLOAT], Pure), ONE_TYPE)
        .lowers(&[plain("dx.legacyf32tof16")]);
    F16_TO_F32 = Op::new(131, "LegacyF16ToF32", class("legacyF16ToF32", FLOAT, &[INT], Pure), ONE_TYPE)
        .lowers(&[plain("dx.legacyf16tof32")]);
    DOUBLE_TO_FLOAT = Op::new(132, "LegacyDoubleToFloat", class("legacyDoubleToFloat", FLOAT, &[DOUBLE], Pure), ONE_TYPE);
    DOUBLE_TO_SIGNED = Op::new(133, "LegacyDoubleToSInt32", class("legacyDoubleToSInt32", INT, &[DOUBLE], Pure), ONE_TYPE);
    DOUBLE_TO_UNSIGNED = Op::new(134, "LegacyDoubleToUInt32", class("legacyDoubleToUInt32", INT, &[DOUBLE], Pure), ONE_TYPE);
    DOT2_ADD_HALF = Op::new(162, "Dot2AddHalf", class("dot2AddHalf", Overload, &[Overload, HALF, HALF, HALF, HALF], Pure), ONLY_FLOAT)
        .lowers(&[plain("dx.dot2add")]).since(4);
    DOT4_ADD_I8 = Op::new(163, "Dot4AddI8Packed", DOT_PACKED, ONLY_INT).lowers(&[plain("dx.dot4add.i8packed")]).since(4);
    DOT4_ADD_U8 = Op::new(164, "Dot4AddU8Packed", DOT_PACKED, ONLY_INT).lowers(&[plain("dx.dot4add.u8packed")]).since(4);
    UNPACK_4X8 = Op::new(219, "Unpack4x8", class("unpack4x8", Four, &[Constant(I8, "mode", 1), INT], Pure), Scalars(&[I16, I32]))
        .since(6);
    PACK_4X8 = Op::new(220, "Pack4x8", class("pack4x8", INT, &[Constant(I8, "mode", 2), Overload, Overload, Overload, Overload], Pure), Scalars(&[I16, I32]))
        .since(6);
    VECTOR_REDUCE_AND = Op::new(309, "VectorReduceAnd", REDUCE, Vectors(BOOLS_AND_INTS)).lowers(&[plain("vector.reduce.and")]).since(9);
    VECTOR_REDUCE_OR = Op::new(310, "VectorReduceOr", REDUCE, Vectors(BOOLS_AND_INTS)).lowers(&[plain("vector.reduce.or")]).since(9);
    FDOT = Op::new(311, "FDot", class("dot", Lane, &[Overload; 2], Pure), Vectors(FLOATS)).lowers(&[plain("dx.fdot")]).since(9);
}

/// The masks of `llvm.is.fpclass` that an op tests for.
pub static FLOAT_CLASS_TESTS: [(u64, &Op); 4] =
    [(0x003, &IS_NAN), (0x204, &IS_INF), (0x1f8, &IS_FINITE), (0x108, &IS_NORMAL)];

pub fn float_class_test(mask: u64) -> Option<&'static Op> {
    FLOAT_CLASS_TESTS.iter().find(|&&(known, _)| known == mask).map(|&(_, op)| op)
}
