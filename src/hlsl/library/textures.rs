//! The methods of textures and typed buffers, and how their elements are read and written.

use super::{
    OBJECT,
    row::{
        Action::{Flat, Lanewise, Whole},
        Call, Receivers, Row, row,
    },
};
use crate::{
    dxil::{ops, resource::Kind, slot::Slot},
    ir::{Builder, F32, I1, I32, Ty, VOID, Value, byte, word},
    types::{Object, Scalar},
};

fn is(object: &Object, test: fn(Kind) -> bool) -> bool {
    object.resource_kind().is_some_and(test)
}

fn has_sizes(object: &Object, count: u32) -> bool {
    let is_typed =
        is(object, |kind| kind.is_texture() || kind.is_feedback() || kind == Kind::TypedBuffer);
    is_typed
        && !MULTISAMPLED.1(object)
        && object
            .resource_kind()
            .is_some_and(|it| it.coordinates() - u32::from(it.is_cube()) == count)
}

const SAMPLED: Receivers = Receivers("read-only textures", |it| {
    is(it, |kind| kind.is_texture() && !kind.is_multisampled()) && !it.is_writable()
});
const MIPPED: Receivers =
    Receivers("those that are no cubes", |it| SAMPLED.1(it) && !is(it, Kind::is_cube));
const FLAT: Receivers =
    Receivers("read-only 2D textures", |it| SAMPLED.1(it) && is(it, |kind| kind.axes() == 2));
const GATHERED: Receivers =
    Receivers("read-only 2D textures and cubes", |it| FLAT.1(it) || is(it, Kind::is_cube));
const MULTISAMPLED: Receivers =
    Receivers("multisampled textures", |it| is(it, Kind::is_multisampled));
const SINGLE_LEVEL: Receivers = Receivers("typed buffers, writable textures", |it| {
    is(it, |kind| kind == Kind::TypedBuffer)
        || is(it, |kind| kind.is_texture() && !kind.is_multisampled()) && it.is_writable()
});
const FEEDBACK: Receivers = Receivers("feedback textures", |it| is(it, Kind::is_feedback));

pub const ROWS: &[Row] = &[
    row("Element Sample(SamplerState sampler, float<coordinates> place, int<offsets> offset?, float clamp?, out uint status?)", Whole(|call| sample(call, "dx.sample"))).on(SAMPLED),
    row("Element SampleBias(SamplerState sampler, float<coordinates> place, float bias, int<offsets> offset?, float clamp?, out uint status?)", Whole(|call| sample(call, "dx.sample.bias"))).on(SAMPLED),
    row("Element SampleLevel(SamplerState sampler, float<coordinates> place, float level, int<offsets> offset?, out uint status?)", Whole(|call| sample(call, "dx.sample.level"))).on(SAMPLED),
    row("Element SampleGrad(SamplerState sampler, float<coordinates> place, float<axes> ddx, float<axes> ddy, int<offsets> offset?, float clamp?, out uint status?)", Whole(|call| sample(call, "dx.sample.grad"))).on(SAMPLED),
    row("float SampleCmp(SamplerComparisonState sampler, float<coordinates> place, float reference, int<offsets> offset?, float clamp?, out uint status?)", Whole(|call| sample(call, "dx.sample.cmp"))).on(SAMPLED),
    row("float SampleCmpBias(SamplerComparisonState sampler, float<coordinates> place, float reference, float bias, int<offsets> offset?, float clamp?, out uint status?)", Whole(|call| sample(call, "dx.sample.cmp.bias"))).on(SAMPLED),
    row("float SampleCmpGrad(SamplerComparisonState sampler, float<coordinates> place, float reference, float<axes> ddx, float<axes> ddy, int<offsets> offset?, float clamp?, out uint status?)", Whole(|call| sample(call, "dx.sample.cmp.grad"))).on(SAMPLED),
    row("float SampleCmpLevel(SamplerComparisonState sampler, float<coordinates> place, float reference, float level, int<offsets> offset?, out uint status?)", Whole(|call| sample(call, "dx.sample.cmp.level"))).on(SAMPLED),
    row("float SampleCmpLevelZero(SamplerComparisonState sampler, float<coordinates> place, float reference, int<offsets> offset?, out uint status?)", Whole(|call| sample(call, "dx.sample.cmp.level.zero"))).on(SAMPLED),
    row("float CalculateLevelOfDetail|CalculateLevelOfDetailUnclamped(AnySampler sampler, float<axes> place)", Whole(level_of_detail)).on(SAMPLED),
    row("Lane<4> Gather|GatherRed|GatherGreen|GatherBlue|GatherAlpha(SamplerState sampler, float<coordinates> place, int<offsets> offset?, out uint status?)", Whole(|call| sample(call, "dx.texture.gather"))).on(GATHERED),
    row("Lane<4> GatherRed|GatherGreen|GatherBlue|GatherAlpha(SamplerState sampler, float<coordinates> place, int2 x, int2 y, int2 z, int2 w, out uint status?)", Whole(|call| gather_apart(call, "dx.texture.gather"))).on(FLAT),
    row("Lane<4> GatherCmp|GatherCmpRed|GatherCmpGreen|GatherCmpBlue|GatherCmpAlpha(SamplerComparisonState sampler, float<coordinates> place, float reference, int<offsets> offset?, out uint status?)", Whole(|call| sample(call, "dx.texture.gather.cmp"))).on(GATHERED),
    row("Lane<4> GatherCmpRed|GatherCmpGreen|GatherCmpBlue|GatherCmpAlpha(SamplerComparisonState sampler, float<coordinates> place, float reference, int2 x, int2 y, int2 z, int2 w, out uint status?)", Whole(|call| gather_apart(call, "dx.texture.gather.cmp"))).on(FLAT),
    row("Lane<4> GatherRaw(SamplerState sampler, float<coordinates> place, int2 offset?, out uint status?)", Whole(|call| sample(call, "dx.texture.gather.raw"))).on(FLAT),
    row("Element Load(int<coordinates+1> place, int<offsets> offset?, out uint status?)", Whole(load)).on(MIPPED),
    row("Element Load(int<coordinates> place, int sample, int<offsets> offset?, out uint status?)", Whole(load)).on(MULTISAMPLED),
    row("Element Load(int<coordinates> place, out uint status?)", Whole(load)).on(SINGLE_LEVEL),
    row("bool CheckAccessFullyMapped(uint status)", Lanewise(|b, _, x| b.is_nonzero(x[0]))),
    row("float2 GetSamplePosition(int sample)", Flat("dx.texture2dms.get.sample.position")).on(MULTISAMPLED),
    row("void GetDimensions(out uint width)", Whole(dimensions)).on(Receivers("those of one size", |it| has_sizes(it, 1))),
    row("void GetDimensions(out uint width, out uint height)", Whole(dimensions)).on(Receivers("those of two", |it| has_sizes(it, 2))),
    row("void GetDimensions(out uint width, out uint height, out uint depth)", Whole(dimensions)).on(Receivers("those of three", |it| has_sizes(it, 3))),
    row("void GetDimensions(uint level, out uint width, out uint count)", Whole(dimensions)).on(Receivers("read-only textures of one size", |it| SAMPLED.1(it) && has_sizes(it, 1))),
    row("void GetDimensions(uint level, out uint width, out uint height, out uint count)", Whole(dimensions)).on(Receivers("those of two", |it| SAMPLED.1(it) && has_sizes(it, 2))),
    row("void GetDimensions(uint level, out uint width, out uint height, out uint depth, out uint count)", Whole(dimensions)).on(Receivers("those of three", |it| SAMPLED.1(it) && has_sizes(it, 3))),
    row("void GetDimensions(out uint width, out uint height, out uint count)", Whole(dimensions)).on(Receivers("multisampled textures", |it| is(it, |kind| kind == Kind::Texture2DMs))),
    row("void GetDimensions(out uint width, out uint height, out uint depth, out uint count)", Whole(dimensions)).on(Receivers("arrays of those", |it| is(it, |kind| kind == Kind::Texture2DMsArray))),
    row("void WriteSamplerFeedback(AnyTexture texture, SamplerState sampler, float<coordinates> place, float clamp?)", Whole(|call| feedback(call, "dx.write.sampler.feedback"))).on(FEEDBACK),
    row("void WriteSamplerFeedbackBias(AnyTexture texture, SamplerState sampler, float<coordinates> place, float bias, float clamp?)", Whole(|call| feedback(call, "dx.write.sampler.feedback.bias"))).on(FEEDBACK),
    row("void WriteSamplerFeedbackGrad(AnyTexture texture, SamplerState sampler, float<coordinates> place, float2 ddx, float2 ddy, float clamp?)", Whole(|call| feedback(call, "dx.write.sampler.feedback.grad"))).on(FEEDBACK),
    row("void WriteSamplerFeedbackLevel(AnyTexture texture, SamplerState sampler, float<coordinates> place, float level)", Whole(|call| feedback(call, "dx.write.sampler.feedback.level"))).on(FEEDBACK),
];

const CHANNELS: usize = 4;
const PLACE_WIDTH: usize = 3;

fn padded(mut lanes: Vec<Value>, width: usize, filler: Value) -> Vec<Value> {
    lanes.resize(width, filler);
    lanes
}

/// An element of a typed buffer or a texture.
#[derive(Clone)]
pub struct Texel {
    pub kind: Kind,
    pub handle: Value,
    pub place: Vec<Value>,
    /// Or the sample.
    pub level: Value,
}

/// A bool is a word, and a 64-bit number is two.
fn channel_type(scalar: Scalar) -> Ty {
    if scalar == Scalar::Bool || scalar.bits() == 64 { I32 } else { scalar.into() }
}

/// What an op has read.
struct Fetched {
    channels: Vec<Value>,
    /// The op's result. The field after the channels is the status, which costs a device more.
    whole: Value,
}

fn fetch(b: &mut Builder, name: &'static str, channel: Ty, operands: &[Value]) -> Fetched {
    let ty = b.module.structure(&[channel, channel, channel, channel, I32]);
    let whole = b.call(name, ty, operands);
    Fetched {
        channels: (0..CHANNELS as u32).map(|at| b.extract(whole, channel, &[at])).collect(),
        whole,
    }
}

fn lanes_of(b: &mut Builder, channels: &[Value], scalar: Scalar, count: usize) -> Vec<Value> {
    let lane = |lane: usize| match scalar {
        Scalar::Bool => b.is_nonzero(channels[lane]),
        _ if channels[0].ty.bits() < scalar.bits() => {
            b.join_words(scalar, channels[2 * lane % CHANNELS], channels[(2 * lane + 1) % CHANNELS])
        }
        _ => channels[lane],
    };
    (0..count).map(lane).collect()
}

impl Texel {
    pub fn padded_place(&self) -> Vec<Value> {
        padded(self.place.clone(), PLACE_WIDTH, I32.undefined())
    }

    fn fetch(&self, b: &mut Builder, scalar: Scalar, offset: Vec<Value>) -> Fetched {
        if self.kind.is_texture() {
            let operands = [
                vec![self.handle, self.level],
                self.padded_place(),
                padded(offset, PLACE_WIDTH, word(0)),
            ];
            return fetch(b, "dx.texture.load", channel_type(scalar), &operands.concat());
        }
        fetch(
            b,
            "dx.buffer.load",
            channel_type(scalar),
            &[self.handle, self.place[0], I32.undefined()],
        )
    }

    pub fn load(&self, b: &mut Builder, scalar: Scalar, count: usize) -> Vec<Value> {
        let channels = self.fetch(b, scalar, Vec::new()).channels;
        lanes_of(b, &channels, scalar, count)
    }

    /// The op writes all four channels, so those that the element lacks repeat its own.
    pub fn store(&self, b: &mut Builder, lanes: &[Value]) {
        let channels_of = |&lane: &Value| match lane.ty.bits() {
            1 => vec![b.cast("zext", lane, I32)],
            64 => b.split_words(lane),
            _ => vec![lane],
        };
        let channels: Vec<Value> = lanes.iter().flat_map(channels_of).collect();
        let values = channels
            .iter()
            .copied()
            .cycle()
            .take(CHANNELS)
            .chain([byte(0b1111)])
            .collect::<Vec<_>>();
        let (name, operands) = match self.kind {
            Kind::TypedBuffer => {
                ("dx.buffer.store", [vec![self.place[0], I32.undefined()], values].concat())
            }
            kind if kind.is_multisampled() => (
                "dx.texture.store.sample",
                [self.padded_place(), values, vec![self.level]].concat(),
            ),
            _ => ("dx.texture.store", [self.padded_place(), values].concat()),
        };
        b.call(name, VOID, &[vec![self.handle], operands].concat());
    }
}

/// A status is 1 if all that was read is mapped.
fn give_status(call: &mut Call, fetched: &[Fetched]) {
    if call.find("status").is_some() {
        let is_mapped = |fetched: &Fetched| {
            let status = call.b.extract(fetched.whole, I32, &[CHANNELS as u32]);
            call.b.call("dx.check.access.fully.mapped", I1, &[status])
        };
        let each: Vec<Value> = fetched.iter().map(is_mapped).collect();
        let all = each[1..].iter().fold(each[0], |all, &next| call.b.binary("and", all, next));
        let status = call.b.cast("zext", all, I32);
        call.give("status", vec![status]);
    }
}

/// Takes all channels from one op, or each from its own.
fn finish(call: &mut Call, fetched: &[Fetched]) -> Vec<Value> {
    give_status(call, fetched);
    let channels: Vec<Value> =
        (0..CHANNELS).map(|at| fetched[at % fetched.len()].channels[at]).collect();
    lanes_of(
        call.b,
        &channels,
        call.result.scalar().unwrap_or(Scalar::Float),
        call.result.leaf_count(),
    )
}

/// Only a gather can take offsets that are no constants, until this shader model.
const VARIABLE_OFFSETS_SINCE: u32 = 7;

fn offsets(call: &mut Call, name: &str) -> Vec<Value> {
    let offsets = call.get(name);
    let needs_constants = call.b.minor < VARIABLE_OFFSETS_SINCE && !call.name.starts_with("Gather");
    call.b.variable_offsets +=
        u32::from(needs_constants && !offsets.iter().all(|it| it.is_constant()));
    offsets
}

fn load(call: &mut Call) -> Vec<Value> {
    let (Some(kind), Some(scalar)) =
        (call.object().and_then(|it| it.resource_kind()), call.result.scalar())
    else {
        return Vec::new();
    };
    let mut place = [call.get("place"), call.get("sample"), vec![word(0)]].concat();
    let level = place.split_off(kind.coordinates() as usize)[0];
    let (texel, offset) =
        (Texel { kind, handle: call.get(OBJECT)[0], place, level }, offsets(call, "offset"));
    let fetched = texel.fetch(call.b, scalar, offset);
    finish(call, &[fetched])
}

/// The arguments, in the order of the slots in the op's row.
fn operands(call: &mut Call, name: &str, offset: &str) -> Vec<Value> {
    /// Direct3D's range of a bias.
    const BIASES: [f64; 2] = [-16.0, 15.99];
    let mut operands = [call.get(OBJECT), call.get("texture"), call.get("sampler")].concat();
    let slots = ops::lowering(name).map_or(&[][..], |(op, _)| op.class.parameters);
    for &slot in slots.iter().filter(|slot| !slot.is_handle()) {
        let given = match slot {
            Slot::Coordinates => call.get("place"),
            Slot::Offsets(_) => padded(offsets(call, offset), slot.width(), word(0)),
            Slot::GradientX => call.get("ddx"),
            Slot::GradientY => call.get("ddy"),
            Slot::Reference => call.get("reference"),
            Slot::Clamp => call.get("clamp"),
            Slot::Constant(..) => vec![word(
                ["Green", "Blue", "Alpha"]
                    .iter()
                    .position(|it| call.name.ends_with(it))
                    .map_or(0, |at| at as u32 + 1),
            )],
            Slot::Bias => match call.get("bias")[0].as_number(Scalar::Float) {
                Some(known) => vec![F32.float(known.as_float().clamp(BIASES[0], BIASES[1]))],
                None => call.get("bias"),
            },
            _ => call.get("level"),
        };
        operands.extend(padded(given, slot.width(), F32.undefined()));
    }
    operands
}

fn fetch_sampled(call: &mut Call, name: &'static str, offset: &str) -> Fetched {
    let (operands, scalar) =
        (operands(call, name, offset), call.result.scalar().unwrap_or(Scalar::Float));
    let channel = if call.name == "GatherRaw" { scalar.into() } else { channel_type(scalar) };
    fetch(call.b, name, channel, &operands)
}

fn sample(call: &mut Call, name: &'static str) -> Vec<Value> {
    let fetched = fetch_sampled(call, name, "offset");
    finish(call, &[fetched])
}

/// Each lane comes from a gather of its own, at its own offset.
fn gather_apart(call: &mut Call, name: &'static str) -> Vec<Value> {
    let fetched = ["x", "y", "z", "w"].map(|offset| fetch_sampled(call, name, offset));
    finish(call, &fetched)
}

fn feedback(call: &mut Call, name: &'static str) -> Vec<Value> {
    let operands = operands(call, name, "offset");
    call.flat(name, &operands)
}

fn level_of_detail(call: &mut Call) -> Vec<Value> {
    let is_clamped = I1.int((!call.name.ends_with("Unclamped")).into());
    let direction = padded(call.get("place"), PLACE_WIDTH, F32.undefined());
    call.flat(
        "dx.calculate.lod",
        &[call.get(OBJECT), call.get("sampler"), direction, vec![is_clamped]].concat(),
    )
}

/// `count` is that of the levels or the samples.
fn dimensions(call: &mut Call) -> Vec<Value> {
    let operands = padded([call.get(OBJECT), call.get("level")].concat(), 2, word(0));
    let sizes = call.b.call_for_fields("dx.get.dimensions", &[I32; 4], &operands);
    for (name, size) in ["width", "height", "depth", "count"].into_iter().zip(sizes) {
        call.give(name, vec![size]);
    }
    Vec::new()
}
