//! Loads, stores and samples of textures.

use super::terms::*;

const TEXTURE: Slot = Handle(Need::Texels);
const RW_TEXTURE: Slot = Writable(Need::PlainTexels);
const SAMPLED: Slot = Handle(Need::Sampled);
const COMPARED: Slot = Handle(Need::Compared);
const GATHERED: Slot = Handle(Need::Gathered);
const FEEDBACK: Slot = Writable(Need::Feedback);
const SAMPLER: Slot = Handle(Need::Sampler);
const COMPARER: Slot = Handle(Need::ComparisonSampler);

const OFFSETS: Slot = Offsets(3);
/// Unlike the others, these may always be computed.
pub const GATHER_OFFSETS: Slot = Offsets(2);
const CHANNEL: Slot = Constant(I32, "channel", 3);
const POSITION: Slot = Struct("SamplePos", &[F32; 2]);
const FEEDBACK_STAGES: Stages = Stages::of(&[Stage::Pixel, Stage::Library]);

rows! {
    SAMPLE = Op::new(60, "Sample", class("sample", Fetched, &[SAMPLED, SAMPLER, Coordinates, OFFSETS, Clamp], Reads), Scalars(TEXELS))
        .also_lowers(&[
            packed("dx.resource.sample", &[SAMPLED, SAMPLER, Coordinates, OFFSETS]),
            packed("dx.resource.sample.clamp", &[SAMPLED, SAMPLER, Coordinates, OFFSETS, Clamp]),
        ])
        .derivative();
    SAMPLE_BIAS = Op::new(61, "SampleBias", class("sampleBias", Fetched, &[SAMPLED, SAMPLER, Coordinates, OFFSETS, Bias, Clamp], Reads), Scalars(TEXELS))
        .also_lowers(&[
            packed("dx.resource.samplebias", &[SAMPLED, SAMPLER, Coordinates, Bias, OFFSETS]),
            packed("dx.resource.samplebias.clamp", &[SAMPLED, SAMPLER, Coordinates, Bias, OFFSETS, Clamp]),
        ])
        .derivative();
    SAMPLE_LEVEL = Op::new(62, "SampleLevel", class("sampleLevel", Fetched, &[SAMPLED, SAMPLER, Coordinates, OFFSETS, LevelOfDetail], Reads), Scalars(TEXELS))
        .also_lowers(&[packed("dx.resource.samplelevel", &[SAMPLED, SAMPLER, Coordinates, LevelOfDetail, OFFSETS])]);
    SAMPLE_GRAD = Op::new(63, "SampleGrad", class("sampleGrad", Fetched, &[SAMPLED, SAMPLER, Coordinates, OFFSETS, GradientX, GradientY, Clamp], Reads), Scalars(TEXELS))
        .also_lowers(&[
            packed("dx.resource.samplegrad", &[SAMPLED, SAMPLER, Coordinates, GradientX, GradientY, OFFSETS]),
            packed("dx.resource.samplegrad.clamp", &[SAMPLED, SAMPLER, Coordinates, GradientX, GradientY, OFFSETS, Clamp]),
        ]);
    SAMPLE_CMP = Op::new(64, "SampleCmp", class("sampleCmp", Fetched, &[COMPARED, COMPARER, Coordinates, OFFSETS, Reference, Clamp], Reads), Scalars(FLOATS))
        .also_lowers(&[
            packed("dx.resource.samplecmp", &[COMPARED, COMPARER, Coordinates, Reference, OFFSETS]),
            packed("dx.resource.samplecmp.clamp", &[COMPARED, COMPARER, Coordinates, Reference, OFFSETS, Clamp]),
        ])
        .derivative();
    SAMPLE_CMP_LEVEL_ZERO = Op::new(65, "SampleCmpLevelZero", class("sampleCmpLevelZero", Fetched, &[COMPARED, COMPARER, Coordinates, OFFSETS, Reference], Reads), Scalars(FLOATS))
        .also_lowers(&[packed("dx.resource.samplecmplevelzero", &[COMPARED, COMPARER, Coordinates, Reference, OFFSETS])]);
    SAMPLE_CMP_LEVEL = Op::new(224, "SampleCmpLevel", class("sampleCmpLevel", Fetched, &[COMPARED, COMPARER, Coordinates, OFFSETS, Reference, LevelOfDetail], Reads), Scalars(FLOATS))
        .since(7).sets(Flags::ADVANCED_TEXTURE_OPS);
    SAMPLE_CMP_GRAD = Op::new(254, "SampleCmpGrad", class("sampleCmpGrad", Fetched, &[COMPARED, COMPARER, Coordinates, OFFSETS, Reference, GradientX, GradientY, Clamp], Reads), Scalars(FLOATS))
        .since(8).sets(Flags::COMPARISON_GRADIENTS);
    SAMPLE_CMP_BIAS = Op::new(255, "SampleCmpBias", class("sampleCmpBias", Fetched, &[COMPARED, COMPARER, Coordinates, OFFSETS, Reference, Bias, Clamp], Reads), Scalars(FLOATS))
        .since(8).sets(Flags::COMPARISON_GRADIENTS).derivative();
    TEXTURE_LOAD = Op::new(66, "TextureLoad", class("textureLoad", Fetched, &[TEXTURE, Level, Place, OFFSETS], Reads), Scalars(TEXELS))
        .also_lowers(&[
            packed("dx.resource.load.ms", &[Handle(Need::Multisampled), Place, Level, OFFSETS]),
            packed("dx.resource.load.level", &[TEXTURE, Place, Level, OFFSETS]),
        ]);
    TEXTURE_STORE = Op::new(67, "TextureStore", class("textureStore", Void, &[RW_TEXTURE, Place, Values, Mask], Any), Scalars(TEXELS))
        .also_lowers(&[packed("dx.resource.store.texture", &[Writable(Need::Texels), Place, Values])]);
    TEXTURE_STORE_SAMPLE = Op::new(225, "TextureStoreSample", class("textureStoreSample", Void, &[Writable(Need::Multisampled), Place, Values, Mask, Level], Any), Scalars(TEXELS))
        .since(7).sets(Flags::ADVANCED_TEXTURE_OPS).sets(Flags::WRITABLE_MSAA);
    GATHER = Op::new(73, "TextureGather", class("textureGather", Fetched, &[GATHERED, SAMPLER, Coordinates, GATHER_OFFSETS, CHANNEL], Reads), Scalars(TEXELS))
        .also_lowers(&[packed("dx.resource.gather", &[GATHERED, SAMPLER, Coordinates, CHANNEL, GATHER_OFFSETS])]);
    GATHER_CMP = Op::new(74, "TextureGatherCmp", class("textureGatherCmp", Fetched, &[GATHERED, COMPARER, Coordinates, GATHER_OFFSETS, CHANNEL, Reference], Reads), Scalars(TEXELS))
        .also_lowers(&[packed("dx.resource.gather.cmp", &[GATHERED, COMPARER, Coordinates, Reference, CHANNEL, GATHER_OFFSETS])]);
    GATHER_RAW = Op::new(223, "TextureGatherRaw", class("textureGatherRaw", Fetched, &[GATHERED, SAMPLER, Coordinates, GATHER_OFFSETS], Reads), Scalars(INTS))
        .since(7).sets(Flags::ADVANCED_TEXTURE_OPS);
    CALCULATE_LOD = Op::new(81, "CalculateLOD", class("calculateLOD", Overload, &[SAMPLED, Handle(Need::LevelSampler), Direction, BOOL], Reads), ONLY_FLOAT)
        .derivative();
    SAMPLE_POSITION = Op::new(75, "Texture2DMSGetSamplePosition", class("texture2DMSGetSamplePosition", POSITION, &[Handle(Need::Multisampled), INT], Reads), ONE_TYPE);
    TARGET_SAMPLE_POSITION = Op::new(76, "RenderTargetGetSamplePosition", class("renderTargetGetSamplePosition", POSITION, &[INT], Reads), ONE_TYPE)
        .only(Stages::PIXEL);
    TARGET_SAMPLE_COUNT = Op::new(77, "RenderTargetGetSampleCount", class("renderTargetGetSampleCount", INT, &[], Reads), ONE_TYPE)
        .only(Stages::PIXEL);
    FEEDBACK_SAMPLE = Op::new(174, "WriteSamplerFeedback", class("writeSamplerFeedback", Void, &[FEEDBACK, SAMPLED, SAMPLER, Coordinates, Clamp], Any), ONE_TYPE)
        .since(5).sets(Flags::SAMPLER_FEEDBACK).only(FEEDBACK_STAGES).convergent();
    FEEDBACK_BIAS = Op::new(175, "WriteSamplerFeedbackBias", class("writeSamplerFeedbackBias", Void, &[FEEDBACK, SAMPLED, SAMPLER, Coordinates, Bias, Clamp], Any), ONE_TYPE)
        .since(5).sets(Flags::SAMPLER_FEEDBACK).only(FEEDBACK_STAGES).convergent();
    FEEDBACK_LEVEL = Op::new(176, "WriteSamplerFeedbackLevel", class("writeSamplerFeedbackLevel", Void, &[FEEDBACK, SAMPLED, SAMPLER, Coordinates, LevelOfDetail], Any), ONE_TYPE)
        .since(5).sets(Flags::SAMPLER_FEEDBACK);
    FEEDBACK_GRAD = Op::new(177, "WriteSamplerFeedbackGrad", class("writeSamplerFeedbackGrad", Void, &[FEEDBACK, SAMPLED, SAMPLER, Coordinates, GradientX, GradientY, Clamp], Any), ONE_TYPE)
        .since(5).sets(Flags::SAMPLER_FEEDBACK);
}
