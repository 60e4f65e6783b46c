//! The start of PSV0: the stage's settings, and the sizes of its signatures.

use zerocopy::{Immutable, IntoBytes};

use super::{Version, Writer};
use crate::dxil::{
    shader::Entry,
    shader_model::Stage,
    signature::{STREAMS, Side, rows_spanned, semantic::Semantic},
    stage::Properties,
};

/// The room that the settings of every stage share.
const SETTINGS_SIZE: usize = 16;

const ANY_WAVE_SIZE: [u32; 2] = [0, u32::MAX];

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct PixelSettings {
    writes_depth: bool,
    runs_per_sample: bool,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct HullSettings {
    input_points: u32,
    output_points: u32,
    domain: u32,
    output: u32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct DomainSettings {
    input_points: u32,
    writes_position: u32,
    domain: u32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct GeometrySettings {
    input: u32,
    output: u32,
    stream_mask: u32,
    writes_position: u32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct MeshSettings {
    shared_size: u32,
    /// The validator expects zero.
    shared_size_by_view: u32,
    payload_size: u32,
    max_vertices: u16,
    max_primitives: u16,
}

fn settings(entry: &Entry) -> Vec<u8> {
    let signatures = &entry.signatures;
    let writes_position = u32::from(signatures.has(Side::Output, Semantic::Position));
    let mut out = Writer::default();
    match &entry.properties {
        _ if entry.stage == Stage::Vertex => out.put(&writes_position),
        Properties::Pixel { .. } => out.put(&PixelSettings {
            writes_depth: signatures[Side::Output].iter().any(|it| it.semantic.is_depth()),
            runs_per_sample: signatures.runs_per_sample(),
        }),
        Properties::Hull(hull) => out.put(&HullSettings {
            input_points: hull.input_points,
            output_points: hull.output_points,
            domain: hull.domain as u32,
            output: hull.output as u32,
        }),
        &Properties::Domain { domain, input_points } => {
            out.put(&DomainSettings { input_points, writes_position, domain: domain as u32 })
        }
        Properties::Geometry(geometry) => out.put(&GeometrySettings {
            input: geometry.input.number(),
            output: geometry.output as u32,
            stream_mask: geometry.stream_mask,
            writes_position,
        }),
        Properties::Mesh(mesh) => out.put(&MeshSettings {
            shared_size: mesh.shared_size,
            shared_size_by_view: 0,
            payload_size: mesh.payload_size,
            max_vertices: mesh.max_vertices as u16,
            max_primitives: mesh.max_primitives as u16,
        }),
        Properties::Amplification { payload_size } => out.put(payload_size),
        _ => 0,
    };
    let mut bytes = out.finish();
    bytes.resize(SETTINGS_SIZE, 0);
    bytes
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct SignatureSizes {
    stage: u8,
    uses_view_id: bool,
    /// A geometry shader's most vertices. Otherwise the rows of PSG1, then a mesh's topology.
    by_stage: [u8; 2],
    element_counts: [u8; 3],
    input_rows: u8,
    output_rows: [u8; STREAMS as usize],
}

fn signature_sizes(entry: &Entry) -> SignatureSizes {
    let rows = |side, stream| rows_spanned(&entry.signatures[side], stream) as u8;
    SignatureSizes {
        stage: entry.stage as u8,
        uses_view_id: entry.dependence.uses_view_id,
        by_stage: match &entry.properties {
            Properties::Geometry(geometry) => (geometry.max_vertices as u16).to_le_bytes(),
            Properties::Mesh(mesh) => [rows(Side::Patch, 0), mesh.output as u8],
            _ => [rows(Side::Patch, 0), 0],
        },
        element_counts: Side::ALL.map(|side| entry.signatures[side].len() as u8),
        input_rows: rows(Side::Input, 0),
        output_rows: std::array::from_fn(|stream| rows(Side::Output, stream as u32)),
    }
}

/// `name` is where the entry's name is among the strings, in the versions that have it.
pub fn write(out: &mut Writer, entry: &Entry, version: Version, name: Option<u32>) {
    out.put(&settings(entry)[..]);
    out.put(&entry.lanes().unwrap_or(ANY_WAVE_SIZE));
    if version >= Version::Signatures {
        out.put(&signature_sizes(entry));
    }
    if version >= Version::Threads {
        out.put(&if entry.has_threads() { entry.threads } else { [0; 3] });
    }
    if let Some(name) = name {
        out.put(&name);
    }
}
