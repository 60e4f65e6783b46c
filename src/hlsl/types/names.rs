//! The names of the built-in types.

use super::{
    Access::*,
    Numeric,
    ObjectKind::{self, *},
    Patch, Scalar, Shape,
};
use crate::{dxil::resource::Kind, input::Options};

#[derive(Clone, Copy)]
pub enum BuiltIn {
    Void,
    String,
    Auto,
    Numeric(Numeric),
    /// `vector<T, N>`.
    Vector,
    Matrix,
    Patch(Patch),
    Object(ObjectKind),
    Struct(&'static [(&'static str, &'static str)]),
    /// A description of ray tracing's state, with the number of its members.
    Subobject(usize),
    /// What this front end does not compile, and the feature that it belongs to.
    Unsupported(&'static str),
}

const OBJECTS: &[(&str, ObjectKind)] = &[
    ("Buffer", Resource(Kind::TypedBuffer, Read)),
    ("RWBuffer", Resource(Kind::TypedBuffer, Write)),
    ("RasterizerOrderedBuffer", Resource(Kind::TypedBuffer, Ordered)),
    ("ByteAddressBuffer", Resource(Kind::RawBuffer, Read)),
    ("RWByteAddressBuffer", Resource(Kind::RawBuffer, Write)),
    ("RasterizerOrderedByteAddressBuffer", Resource(Kind::RawBuffer, Ordered)),
    ("StructuredBuffer", Resource(Kind::StructuredBuffer, Read)),
    ("RWStructuredBuffer", Resource(Kind::StructuredBuffer, Write)),
    ("RasterizerOrderedStructuredBuffer", Resource(Kind::StructuredBuffer, Ordered)),
    ("AppendStructuredBuffer", Resource(Kind::StructuredBuffer, Append)),
    ("ConsumeStructuredBuffer", Resource(Kind::StructuredBuffer, Consume)),
    ("ConstantBuffer", Resource(Kind::CBuffer, Read)),
    ("TextureBuffer", Resource(Kind::TBuffer, Read)),
    ("Texture1D", Resource(Kind::Texture1D, Read)),
    ("Texture1DArray", Resource(Kind::Texture1DArray, Read)),
    ("Texture2D", Resource(Kind::Texture2D, Read)),
    ("Texture2DArray", Resource(Kind::Texture2DArray, Read)),
    ("Texture2DMS", Resource(Kind::Texture2DMs, Read)),
    ("Texture2DMSArray", Resource(Kind::Texture2DMsArray, Read)),
    ("Texture3D", Resource(Kind::Texture3D, Read)),
    ("TextureCube", Resource(Kind::TextureCube, Read)),
    ("TextureCubeArray", Resource(Kind::TextureCubeArray, Read)),
    ("RWTexture1D", Resource(Kind::Texture1D, Write)),
    ("RWTexture1DArray", Resource(Kind::Texture1DArray, Write)),
    ("RWTexture2D", Resource(Kind::Texture2D, Write)),
    ("RWTexture2DArray", Resource(Kind::Texture2DArray, Write)),
    ("RWTexture2DMS", Resource(Kind::Texture2DMs, Write)),
    ("RWTexture2DMSArray", Resource(Kind::Texture2DMsArray, Write)),
    ("RWTexture3D", Resource(Kind::Texture3D, Write)),
    ("RasterizerOrderedTexture1D", Resource(Kind::Texture1D, Ordered)),
    ("RasterizerOrderedTexture1DArray", Resource(Kind::Texture1DArray, Ordered)),
    ("RasterizerOrderedTexture2D", Resource(Kind::Texture2D, Ordered)),
    ("RasterizerOrderedTexture2DArray", Resource(Kind::Texture2DArray, Ordered)),
    ("RasterizerOrderedTexture3D", Resource(Kind::Texture3D, Ordered)),
    ("FeedbackTexture2D", Resource(Kind::FeedbackTexture2D, Write)),
    ("FeedbackTexture2DArray", Resource(Kind::FeedbackTexture2DArray, Write)),
    ("RaytracingAccelerationStructure", Resource(Kind::AccelerationStructure, Read)),
    ("SamplerState", Sampler),
    ("sampler", Sampler),
    ("SamplerComparisonState", ComparisonSampler),
    ("RayQuery", RayQuery),
    ("PointStream", Stream("point")),
    ("LineStream", Stream("line")),
    ("TriangleStream", Stream("triangle")),
    ("a slot of ResourceDescriptorHeap", ResourceSlot),
    ("a slot of SamplerDescriptorHeap", SamplerSlot),
];

const RAY: &[(&str, &str)] =
    &[("float3", "Origin"), ("float", "TMin"), ("float3", "Direction"), ("float", "TMax")];

const WORK_GRAPH_TYPES: &[&str] = &[
    "DispatchNodeInputRecord",
    "RWDispatchNodeInputRecord",
    "GroupNodeInputRecords",
    "RWGroupNodeInputRecords",
    "ThreadNodeInputRecord",
    "RWThreadNodeInputRecord",
    "EmptyNodeInput",
    "NodeOutput",
    "NodeOutputArray",
    "EmptyNodeOutput",
    "EmptyNodeOutputArray",
    "GroupNodeOutputRecords",
    "ThreadNodeOutputRecords",
];

pub fn object_name(kind: ObjectKind) -> &'static str {
    OBJECTS.iter().find(|(_, known)| *known == kind).map_or("an object", |&(name, _)| name)
}

fn scalar(name: &str, has_16bit_types: bool) -> Option<Scalar> {
    use Scalar::*;
    let by_mode = |exact, otherwise| if has_16bit_types { exact } else { otherwise };
    Some(match name {
        "bool" => Bool,
        "int" | "int32_t" => Int,
        "uint" | "dword" | "uint32_t" => Uint,
        "float" | "float32_t" => Float,
        "double" | "float64_t" => Double,
        "int64_t" => Int64,
        "uint64_t" => Uint64,
        "half" => by_mode(Float16, WideHalf),
        "min10float" => by_mode(ExactMin10Float, Min10Float),
        "min16float" => by_mode(ExactMin16Float, Min16Float),
        "min12int" => by_mode(ExactMin12Int, Min12Int),
        "min16int" => by_mode(ExactMin16Int, Min16Int),
        "min16uint" => by_mode(ExactMin16Uint, Min16Uint),
        "float16_t" if has_16bit_types => Float16,
        "int16_t" if has_16bit_types => Int16,
        "uint16_t" if has_16bit_types => Uint16,
        "int8_t4_packed" => PackedInt8,
        "uint8_t4_packed" => PackedUint8,
        _ => return None,
    })
}

/// Reads a name such as `uint`, `float3` or `half4x2`.
pub fn numeric(name: &str, has_16bit_types: bool) -> Option<Numeric> {
    let count = |digit: &u8| u32::from(digit - b'0');
    let (shape, suffix) = match name.as_bytes() {
        [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
            (Shape::Matrix { rows: count(rows), columns: count(columns) }, 3)
        }
        [.., lanes @ b'1'..=b'4'] => (Shape::Vector(count(lanes)), 1),
        _ => (Shape::Scalar, 0),
    };
    Some(Numeric::new(scalar(&name[..name.len() - suffix], has_16bit_types)?, shape))
}

pub fn built_in(name: &str, options: &Options) -> Option<BuiltIn> {
    if let Some(numeric) = numeric(name, options.has_16bit_types) {
        return Some(BuiltIn::Numeric(numeric));
    }
    Some(match name {
        "void" => BuiltIn::Void,
        "string" => BuiltIn::String,
        "auto" => BuiltIn::Auto,
        "vector" => BuiltIn::Vector,
        "matrix" => BuiltIn::Matrix,
        "InputPatch" => BuiltIn::Patch(Patch::Input),
        "OutputPatch" => BuiltIn::Patch(Patch::Output),
        "RayDesc" => BuiltIn::Struct(RAY),
        "BuiltInTriangleIntersectionAttributes" => BuiltIn::Struct(&[("float2", "barycentrics")]),
        "RAY_FLAG" | "RAYQUERY_FLAG" | "COMMITTED_STATUS" | "CANDIDATE_TYPE" => {
            BuiltIn::Numeric(Numeric::new(Scalar::Uint, Shape::Scalar))
        }
        "StateObjectConfig" | "GlobalRootSignature" | "LocalRootSignature" => BuiltIn::Subobject(1),
        "RaytracingPipelineConfig" => BuiltIn::Subobject(1),
        "RaytracingPipelineConfig1" | "RaytracingShaderConfig" => BuiltIn::Subobject(2),
        "SubobjectToExportsAssociation" | "TriangleHitGroup" => BuiltIn::Subobject(2),
        "ProceduralPrimitiveHitGroup" => BuiltIn::Subobject(3),
        _ if WORK_GRAPH_TYPES.contains(&name) => BuiltIn::Unsupported("work graphs"),
        _ => BuiltIn::Object(OBJECTS.iter().find(|(known, _)| *known == name)?.1),
    })
}

impl BuiltIn {
    /// Whether a `<` after its name starts arguments.
    pub fn is_template(self) -> bool {
        use BuiltIn::*;
        matches!(self, Vector | Matrix | Patch(_) | Object(_) | Unsupported(_))
    }
}
