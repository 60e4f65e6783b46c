//! The ISG1, OSG1 and PSG1 parts: a signature, with one record for each row of each element.

use rustc_hash::FxHashMap;
use zerocopy::{Immutable, IntoBytes};

use super::{Part, Writer, file, sort};
use crate::dxil::{
    shader::Shader,
    signature::{Element, Scalar, Side, semantic::Semantic},
    stage::Domain,
};

/// From this validator on, the parts say which columns the code uses, and give `bool` a type.
const USAGE_SINCE: u32 = 5;
/// From this one on, equal names are stored once, and a part is a whole number of words.
const COMPACT_SINCE: u32 = 7;

const NO_REGISTER: u32 = u32::MAX;
const WHOLE_ROW: u8 = 0b1111;

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct Header {
    row_count: u32,
    rows_offset: u32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct Row {
    stream: u32,
    name_offset: u32,
    semantic_index: u32,
    system_value: SystemValue,
    component_type: u32,
    register: u32,
    mask: u8,
    /// The columns that are read of an input, or never written of an output.
    usage: u8,
    unused: u16,
    minimum_precision: MinimumPrecision,
}

/// Direct3D's `D3D_NAME`.
#[derive(IntoBytes, Immutable)]
#[repr(u32)]
enum SystemValue {
    None = 0,
    Position,
    ClipDistance,
    CullDistance,
    RenderTargetIndex,
    ViewportIndex,
    VertexId,
    PrimitiveId,
    InstanceId,
    IsFrontFace,
    SampleIndex,
    QuadEdge,
    QuadInside,
    TriangleEdge,
    TriangleInside,
    LineDetail,
    LineDensity,
    Barycentrics = 23,
    ShadingRate,
    CullPrimitive,
    Target = 64,
    Depth,
    Coverage,
    DepthGreaterEqual,
    DepthLessEqual,
    StencilRef,
}

fn system_value(semantic: Semantic, domain: Option<Domain>, row: u32) -> SystemValue {
    match (semantic, domain) {
        (Semantic::Position, _) => SystemValue::Position,
        (Semantic::ClipDistance, _) => SystemValue::ClipDistance,
        (Semantic::CullDistance, _) => SystemValue::CullDistance,
        (Semantic::RenderTargetIndex, _) => SystemValue::RenderTargetIndex,
        (Semantic::ViewportIndex, _) => SystemValue::ViewportIndex,
        (Semantic::VertexId, _) => SystemValue::VertexId,
        (Semantic::PrimitiveId, _) => SystemValue::PrimitiveId,
        (Semantic::InstanceId, _) => SystemValue::InstanceId,
        (Semantic::IsFrontFace, _) => SystemValue::IsFrontFace,
        (Semantic::SampleIndex, _) => SystemValue::SampleIndex,
        (Semantic::TessFactor, Some(Domain::Quad)) => SystemValue::QuadEdge,
        (Semantic::InsideTessFactor, Some(Domain::Quad)) => SystemValue::QuadInside,
        (Semantic::TessFactor, Some(Domain::Triangle)) => SystemValue::TriangleEdge,
        (Semantic::InsideTessFactor, Some(Domain::Triangle)) => SystemValue::TriangleInside,
        (Semantic::TessFactor, Some(Domain::Isoline)) if row == 0 => SystemValue::LineDensity,
        (Semantic::TessFactor, Some(Domain::Isoline)) => SystemValue::LineDetail,
        (Semantic::Barycentrics, _) => SystemValue::Barycentrics,
        (Semantic::ShadingRate, _) => SystemValue::ShadingRate,
        (Semantic::CullPrimitive, _) => SystemValue::CullPrimitive,
        (Semantic::Target, _) => SystemValue::Target,
        (Semantic::Depth, _) => SystemValue::Depth,
        (Semantic::Coverage, _) => SystemValue::Coverage,
        (Semantic::DepthGreaterEqual, _) => SystemValue::DepthGreaterEqual,
        (Semantic::DepthLessEqual, _) => SystemValue::DepthLessEqual,
        (Semantic::StencilRef, _) => SystemValue::StencilRef,
        _ => SystemValue::None,
    }
}

#[derive(IntoBytes, Immutable)]
#[repr(u32)]
enum MinimumPrecision {
    None = 0,
    Float16 = 1,
    Int16 = 4,
    Uint16 = 5,
}

fn minimum_precision(scalar: Scalar, shader: &Shader) -> MinimumPrecision {
    match scalar {
        _ if shader.has_native_16_bits() => MinimumPrecision::None,
        Scalar::F16 => MinimumPrecision::Float16,
        Scalar::I16 => MinimumPrecision::Int16,
        Scalar::U16 => MinimumPrecision::Uint16,
        _ => MinimumPrecision::None,
    }
}

/// Direct3D's `D3D_REGISTER_COMPONENT_TYPE`, where 0 is unknown.
pub fn component_type(scalar: Scalar, validator: u32) -> u8 {
    match scalar {
        Scalar::Bool if validator >= USAGE_SINCE => 1,
        Scalar::U32 => 1,
        Scalar::I32 => 2,
        Scalar::F32 => 3,
        Scalar::U16 => 4,
        Scalar::I16 => 5,
        Scalar::F16 => 6,
        Scalar::U64 => 7,
        Scalar::I64 => 8,
        Scalar::F64 => 9,
        _ => 0,
    }
}

fn row(shader: &Shader, side: Side, element: &Element, row: u32, name_offset: u32) -> Row {
    let domain = shader.entries.first().and_then(|entry| entry.properties.domain());
    let first_column = element.place.map_or(0, |place| place.column);
    let (mask, used) = (element.all_columns() << first_column, element.used << first_column);
    let usage = match (side.is_read_by(shader.model.stage), shader.validator >= USAGE_SINCE) {
        (true, true) => used,
        (false, true) => WHOLE_ROW & !used,
        (true, false) => 0,
        (false, false) => !mask,
    };
    Row {
        stream: element.stream,
        name_offset,
        semantic_index: element.indices[row as usize],
        system_value: system_value(element.semantic, domain, row),
        component_type: component_type(element.scalar, shader.validator).into(),
        register: element.place.map_or(NO_REGISTER, |place| place.row + row),
        mask,
        usage,
        unused: 0,
        minimum_precision: minimum_precision(element.scalar, shader),
    }
}

fn write(shader: &Shader, side: Side, elements: &[Element]) -> Vec<u8> {
    let is_compact = shader.validator >= COMPACT_SINCE;
    let row_count: u32 = elements.iter().map(Element::rows).sum();
    let mut out = Writer::default();
    out.put(&Header { row_count, rows_offset: size_of::<Header>() as u32 });
    let slots = out.reserve_many(row_count as usize);

    let (mut rows, mut names) = (Vec::new(), FxHashMap::default());
    for element in elements {
        let name = element.name.as_str();
        let name_offset = match is_compact || element.semantic != Semantic::Arbitrary {
            true => *names.entry(name).or_insert_with(|| out.put_string(name)),
            false => out.put_string(name),
        };
        rows.extend(
            (0..element.rows()).map(|index| row(shader, side, element, index, name_offset)),
        );
    }
    sort::as_the_validator_does(&mut rows, &|row: &Row| {
        (row.stream, row.register, row.name_offset)
    });
    slots.into_iter().zip(rows).for_each(|(slot, row)| out.fill(slot, row));
    if is_compact {
        out.align();
    }
    out.finish()
}

/// ISG1 and OSG1 are there even if they are empty.
pub fn parts(shader: &Shader) -> impl Iterator<Item = Part> {
    let tags = [file::INPUTS, file::OUTPUTS, file::PATCH_CONSTANTS];
    Side::ALL.into_iter().zip(tags).filter_map(|(side, tag)| {
        let elements = shader.entries.first().map_or(&[][..], |entry| &entry.signatures[side]);
        let is_written = side != Side::Patch || !elements.is_empty();
        is_written.then(|| Part { tag, data: write(shader, side, elements) })
    })
}
