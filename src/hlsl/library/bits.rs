//! Functions that see numbers as bits, and those of packed data.

use super::{
    math,
    row::{
        Action::*,
        Call,
        Elements::{Bits, Integers},
        Row, row,
    },
};
use crate::{
    ir::{Builder, I32, Value, byte, word},
    types::Scalar,
};

pub const ROWS: &[Row] = &[
    row("float<S> asfloat(T<S> x)", Whole(reinterpret)).of(Bits(32)),
    row("int<S> asint(T<S> x)", Whole(reinterpret)).of(Bits(32)),
    row("uint<S> asuint(T<S> x)", Whole(reinterpret)).of(Bits(32)),
    row("float16_t<S> asfloat16(T<S> x)", Whole(reinterpret)).of(Bits(16)),
    row("int16_t<S> asint16(T<S> x)", Whole(reinterpret)).of(Bits(16)),
    row("uint16_t<S> asuint16(T<S> x)", Whole(reinterpret)).of(Bits(16)),
    row("double<S> asdouble(uint<S> low, uint<S> high)", Op("dx.asdouble")),
    row("void asuint(double<S> x, out uint<S> low, out uint<S> high)", Whole(split_double)),
    row("uint<S> countbits(T<S> x)", Lanewise(count_bits)).of(Integers),
    row("uint<S> firstbithigh(T<S> x)", Lanewise(first_bit_high)).of(Integers),
    row("uint<S> firstbitlow(T<S> x)", Op("dx.firstbitlow")).of(Integers),
    row("T<S> reversebits(T<S> x)", Op("bitreverse")).of(Integers),
    row("float<S> f16tof32(uint<S> x)", Op("dx.legacyf16tof32")),
    row("uint<S> f32tof16(float<S> x)", Op("dx.legacyf32tof16")),
    row("uint<N> AddUint64(uint<N> a, uint<N> b)", Whole(add_pairs)),
    row("int4 D3DCOLORtoUBYTE4(float4 colour)", Whole(colour_bytes)),
    row("uint4 msad4(uint reference, uint2 source, uint4 sums)", Whole(masked_differences)),
    row(
        "float dot2add(float16_t2 a, float16_t2 b, float sum)",
        Whole(|call| accumulate(call, "dx.dot2add")),
    ),
    row(
        "int dot4add_i8packed(uint a, uint b, int sum)",
        Whole(|call| accumulate(call, "dx.dot4add.i8packed")),
    ),
    row(
        "uint dot4add_u8packed(uint a, uint b, uint sum)",
        Whole(|call| accumulate(call, "dx.dot4add.u8packed")),
    ),
    row("int8_t4_packed pack_s8(T<4> x)", Whole(|call| pack(call, Packing::Truncate))).of(Integers),
    row("uint8_t4_packed pack_u8(T<4> x)", Whole(|call| pack(call, Packing::Truncate)))
        .of(Integers),
    row("int8_t4_packed pack_clamp_s8(T<4> x)", Whole(|call| pack(call, Packing::ClampSigned)))
        .of(Integers),
    row("uint8_t4_packed pack_clamp_u8(T<4> x)", Whole(|call| pack(call, Packing::ClampUnsigned)))
        .of(Integers),
    row("int16_t4 unpack_s8s16(int8_t4_packed x)", Whole(unpack)),
    row("int4 unpack_s8s32(int8_t4_packed x)", Whole(unpack)),
    row("uint16_t4 unpack_u8u16(uint8_t4_packed x)", Whole(unpack)),
    row("uint4 unpack_u8u32(uint8_t4_packed x)", Whole(unpack)),
];

/// Numbered as the op takes it.
enum Packing {
    Truncate,
    ClampUnsigned,
    ClampSigned,
}

fn reinterpret(call: &mut Call) -> Vec<Value> {
    let lane = call.result_lane();
    call.lanewise(|b, _, x| b.reinterpret(x[0], lane))
}

fn split_double(call: &mut Call) -> Vec<Value> {
    let pairs: Vec<Vec<Value>> = call.get("x").into_iter().map(|x| call.b.split_words(x)).collect();
    call.give("low", pairs.iter().map(|pair| pair[0]).collect());
    call.give("high", pairs.iter().map(|pair| pair[1]).collect());
    Vec::new()
}

fn count_bits(b: &mut Builder, scalar: Scalar, x: &[Value]) -> Value {
    let count = b.math("ctpop", x);
    b.convert(count, Scalar::integer(scalar.bits(), true), Scalar::Uint)
}

/// The op counts from the highest bit, and the function from the lowest.
fn first_bit_high(b: &mut Builder, scalar: Scalar, x: &[Value]) -> Value {
    let (name, none) =
        (if scalar.is_signed() { "dx.firstbitshigh" } else { "dx.firstbituhigh" }, word(-1));
    let from_top = b.call(name, I32, x);
    let (has_none, position) =
        (b.compare("eq", from_top, none), b.subtract(word(scalar.bits() - 1), from_top));
    b.select(has_none, none, position)
}

/// Each two lanes are the low and the high word of a number.
fn add_pairs(call: &mut Call) -> Vec<Value> {
    let ([x, y], b) = (call.first(), &mut *call.b);
    let mut sums: Vec<Value> = x.iter().zip(&y).map(|(&x, &y)| b.add(x, y)).collect();
    for high in (1..sums.len()).step_by(2) {
        let has_wrapped = b.less(Scalar::Uint, sums[high - 1], x[high - 1]);
        let carry = b.cast("zext", has_wrapped, I32);
        sums[high] = b.add(sums[high], carry);
    }
    sums
}

fn colour_bytes(call: &mut Call) -> Vec<Value> {
    /// A little over 255, so that each of the 256 colours is cut back to its byte.
    const SCALE: f64 = 255.0 + 1.0 / 512.0;
    let colour = call.get("colour");
    let channel = |lane: usize| {
        let scaled = math::scaled(call.b, colour[lane], SCALE);
        call.b.convert(scaled, Scalar::Float, Scalar::Int)
    };
    [2, 1, 0, 3].map(channel).into()
}

/// Each lane compares with the four bytes of the source that start one later.
fn masked_differences(call: &mut Call) -> Vec<Value> {
    let ([reference, source, sums], b) = (call.first(), &mut *call.b);
    let lane = |(start, sum): (u32, Value)| {
        let mut window = source[0];
        if start > 0 {
            let (low, high) = (
                b.binary("lshr", source[0], word(8 * start)),
                b.binary("shl", source[1], word(32 - 8 * start)),
            );
            window = b.binary("or", low, high);
        }
        b.math("dx.msad", &[reference[0], window, sum])
    };
    (0..).zip(sums).map(lane).collect()
}

fn accumulate(call: &mut Call, name: &'static str) -> Vec<Value> {
    let [a, b, sum] = call.first();
    call.flat(name, &[sum, a, b].concat())
}

/// Before this shader model, bytes are packed and unpacked by shifts.
const PACKING_OPS_SINCE: u32 = 6;

fn pack(call: &mut Call, packing: Packing) -> Vec<Value> {
    if call.b.minor >= PACKING_OPS_SINCE {
        return call.flat("dx.pack4x8", &[vec![byte(packing as u8)], call.all_lanes()].concat());
    }
    let (scalar, mut packed) = (call.scalar(), word(0));
    let range = match packing {
        Packing::Truncate => None,
        Packing::ClampUnsigned => Some([word(u8::MIN), word(u8::MAX)]),
        Packing::ClampSigned => Some([word(i8::MIN), word(i8::MAX)]),
    };
    for (start, lane) in (0..).step_by(8).zip(call.all_lanes()) {
        let lane = call.b.convert(lane, scalar, Scalar::Int);
        let clamp =
            |[least, most]: [Value; 2]| math::clamp(call.b, Scalar::Int, &[lane, least, most]);
        let lane = range.map_or(lane, clamp);
        packed = call.b.write_bits(packed, &(start..start + 8), lane);
    }
    vec![packed]
}

fn unpack(call: &mut Call) -> Vec<Value> {
    if let Some(scalar) = call.result.scalar().filter(|_| call.b.minor < PACKING_OPS_SINCE) {
        let packed = call.get("x")[0];
        let lane = |start: u32| {
            let lane = call.b.read_bits(packed, &(start..start + 8), scalar);
            call.b.convert(lane, Scalar::Int, scalar)
        };
        return [0, 8, 16, 24].map(lane).into();
    }
    let is_signed = call.result.scalar().is_some_and(Scalar::is_signed);
    call.flat("dx.unpack4x8", &[vec![byte(is_signed)], call.all_lanes()].concat())
}
