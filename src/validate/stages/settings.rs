//! The limits on each graphics stage's settings, alone and together with its signatures.

use std::ops::RangeInclusive;

use super::require;
use crate::dxil::{
    shader::Entry,
    shader_model::Stage,
    signature::{
        Element, Interpolation, ROWS, STREAMS, Side, Signatures, rows_spanned, semantic::Semantic,
    },
    stage::{
        Domain, GREATEST_FACTOR, Geometry, Hull, MOST_CONTROL_POINTS, Mesh, Properties,
        StreamTopology, TessellatorOutput, attribute,
    },
};

const MOST_GEOMETRY_VERTICES: u32 = 1024;
const MOST_GEOMETRY_SCALARS: u32 = 1024;
const MOST_GEOMETRY_INSTANCES: u32 = 32;
const MOST_CONTROL_POINT_SCALARS: u32 = 3968;
/// Of vertices, and of primitives.
const MOST_IN_MESH: u32 = 256;
/// A mesh's vertices and primitives are stored in batches of this many.
const MESH_BATCH: u32 = 32;
const MOST_MESH_OUTPUT_BYTES: u32 = 32 * 1024;
const MOST_MESH_BYTES_WITH_PAYLOAD: u32 = 47 * 1024;
const MOST_PAYLOAD_BYTES: u32 = 16 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("a {0} shader needs the attribute {1:?}")]
    Missing(Stage, &'static str),
    #[error("{0:?} is {1}, expected {least} to {most}", least = .2.start(), most = .2.end())]
    Range(&'static str, u32, RangeInclusive<u32>),
    #[error("\"hlsl.maxtessfactor\" is {0}, expected 1 to {GREATEST_FACTOR}")]
    Factor(f32),
    #[error("{0} take {1} {2}, expected at most {3}")]
    Size(&'static str, u32, &'static str, u32),
    #[error("a geometry shader that uses a stream after the first must emit points")]
    Streams,
    #[error("the tessellator cannot make {1} from the domain {0}")]
    Tessellator(Domain, TessellatorOutput),
    #[error("the domain {0} needs {2} rows of {1}, with one column")]
    Factors(Domain, Semantic, u32),
    #[error("a hull shader with no input control points has no input signature")]
    NoPoints,
    #[error(
        "a pixel shader that writes a bounded depth must read SV_Position as \"noperspective \
         centroid\", or run for each sample"
    )]
    BoundedDepth,
}

fn within(key: &'static str, value: u32, range: RangeInclusive<u32>) -> Result<(), Problem> {
    require(range.contains(&value), Problem::Range(key, value, range))
}

fn at_most(what: &'static str, found: u32, unit: &'static str, most: u32) -> Result<(), Problem> {
    require(found <= most, Problem::Size(what, found, unit, most))
}

fn scalars(elements: &[Element]) -> u32 {
    elements.iter().map(Element::scalars).sum()
}

fn check_pixel(signatures: &Signatures) -> Result<(), Problem> {
    let bounded = [Semantic::DepthLessEqual, Semantic::DepthGreaterEqual];
    let writes_bounded = bounded.into_iter().any(|depth| signatures.has(Side::Output, depth));
    let position = signatures.find(Side::Input, Semantic::Position);
    let is_consistent = signatures.runs_per_sample()
        || position.is_none_or(|it| it.interpolation == Interpolation::NoPerspectiveCentroid);
    require(is_consistent || !writes_bounded, Problem::BoundedDepth)
}

fn check_geometry(geometry: &Geometry, signatures: &Signatures) -> Result<(), Problem> {
    within(attribute::MAX_VERTICES, geometry.max_vertices, 0..=MOST_GEOMETRY_VERTICES)?;
    within(attribute::INSTANCES, geometry.instances, 1..=MOST_GEOMETRY_INSTANCES)?;
    within(attribute::STREAM_MASK, geometry.stream_mask, 1..=(1 << STREAMS) - 1)?;
    let outputs = &signatures[Side::Output];
    let has_later_streams = outputs.iter().any(|element| element.stream != 0);
    require(!has_later_streams || geometry.output == StreamTopology::Point, Problem::Streams)?;
    let total = geometry.max_vertices * scalars(outputs);
    at_most("the vertices that may be emitted", total, "components", MOST_GEOMETRY_SCALARS)
}

/// A domain shader may leave the factors out.
fn check_factors(domain: Domain, signatures: &Signatures, stage: Stage) -> Result<(), Problem> {
    let edges = (Semantic::TessFactor, domain.edge_factors());
    for (semantic, rows) in [edges, (Semantic::InsideTessFactor, domain.inside_factors())] {
        let fits = match signatures.find(Side::Patch, semantic) {
            Some(element) => element.rows() == rows && element.columns == 1,
            None => rows == 0 || stage == Stage::Domain,
        };
        require(fits, Problem::Factors(domain, semantic, rows))?;
    }
    Ok(())
}

fn check_hull(hull: &Hull, signatures: &Signatures) -> Result<(), Problem> {
    let &Hull { domain, output, max_factor, .. } = hull;
    within(attribute::INPUT_POINTS, hull.input_points, 0..=MOST_CONTROL_POINTS)?;
    within(attribute::OUTPUT_POINTS, hull.output_points, 1..=MOST_CONTROL_POINTS)?;
    require(hull.input_points != 0 || signatures[Side::Input].is_empty(), Problem::NoPoints)?;
    require((1.0..=GREATEST_FACTOR).contains(&max_factor), Problem::Factor(max_factor))?;
    let fits_domain = (output == TessellatorOutput::Line) == (domain == Domain::Isoline);
    require(
        fits_domain || output == TessellatorOutput::Point,
        Problem::Tessellator(domain, output),
    )?;
    let total = hull.output_points * scalars(&signatures[Side::Output]);
    at_most("the output control points", total, "components", MOST_CONTROL_POINT_SCALARS)?;
    check_factors(domain, signatures, Stage::Hull)
}

fn check_payload(size: u32) -> Result<(), Problem> {
    at_most("the members of the payload", size, "bytes", MOST_PAYLOAD_BYTES)
}

fn check_mesh(mesh: &Mesh, signatures: &Signatures) -> Result<(), Problem> {
    within(attribute::MAX_VERTICES, mesh.max_vertices, 0..=MOST_IN_MESH)?;
    within(attribute::MAX_PRIMITIVES, mesh.max_primitives, 0..=MOST_IN_MESH)?;
    check_payload(mesh.payload_size)?;
    let (vertex, primitive) = (&signatures[Side::Output], &signatures[Side::Patch]);
    let rows = rows_spanned(vertex, 0) + rows_spanned(primitive, 0);
    at_most("a vertex and a primitive", rows, "rows", ROWS)?;

    let total = scalars(vertex) * mesh.max_vertices.next_multiple_of(MESH_BATCH)
        + scalars(primitive) * mesh.max_primitives.next_multiple_of(MESH_BATCH);
    let bytes = total * size_of::<u32>() as u32;
    at_most("the mesh's outputs", bytes, "bytes", MOST_MESH_OUTPUT_BYTES)?;
    let both = bytes + mesh.payload_size;
    at_most("the mesh's outputs and the payload", both, "bytes", MOST_MESH_BYTES_WITH_PAYLOAD)
}

pub fn check(entry: &Entry) -> Result<(), Problem> {
    let signatures = &entry.signatures;
    match &entry.properties {
        Properties::Missing(key) => Err(Problem::Missing(entry.stage, key)),
        Properties::Pixel { .. } => check_pixel(signatures),
        Properties::Geometry(geometry) => check_geometry(geometry, signatures),
        Properties::Hull(hull) => check_hull(hull, signatures),
        &Properties::Domain { domain, input_points } => {
            within(attribute::INPUT_POINTS, input_points, 0..=MOST_CONTROL_POINTS)?;
            check_factors(domain, signatures, Stage::Domain)
        }
        Properties::Mesh(mesh) => check_mesh(mesh, signatures),
        &Properties::Amplification { payload_size } => check_payload(payload_size),
        _ => Ok(()),
    }
}
