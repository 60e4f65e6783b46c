//! The built-in functions, methods and constants. Each overload is a row of a table.

mod bits;
mod buffers;
mod geometry;
#[cfg(test)]
mod manual;
mod math;
pub mod prototype;
mod rays;
mod row;
mod stages;
mod tessellation;
pub mod textures;
mod threads;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use self::prototype::Prototype;
pub use self::row::{Action, Call, Elements, Operand, Row, Special};
use crate::types::Type;

/// The name of a method's first argument.
pub const OBJECT: &str = "this";

const TABLES: [(&str, &[Row]); 9] = [
    ("Arithmetic", math::ROWS),
    ("Vectors and matrices", geometry::ROWS),
    ("Bits", bits::ROWS),
    ("Threads and waves", threads::ROWS),
    ("Graphics stages", stages::ROWS),
    ("Tessellation factors", tessellation::ROWS),
    ("Buffers", buffers::ROWS),
    ("Textures", textures::ROWS),
    ("Rays", rays::ROWS),
];

const CONSTANTS: &[(&str, u32)] = &[
    ("RAY_FLAG_NONE", 0),
    ("RAY_FLAG_FORCE_OPAQUE", 0x01),
    ("RAY_FLAG_FORCE_NON_OPAQUE", 0x02),
    ("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x04),
    ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x08),
    ("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10),
    ("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20),
    ("RAY_FLAG_CULL_OPAQUE", 0x40),
    ("RAY_FLAG_CULL_NON_OPAQUE", 0x80),
    ("RAY_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("RAY_FLAG_FORCE_OMM_2_STATE", 0x400),
    ("RAYQUERY_FLAG_NONE", 0),
    ("RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 0x1),
    ("HIT_KIND_NONE", 0),
    ("HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE),
    ("HIT_KIND_TRIANGLE_BACK_FACE", 0xFF),
    ("COMMITTED_NOTHING", 0),
    ("COMMITTED_TRIANGLE_HIT", 1),
    ("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2),
    ("CANDIDATE_NON_OPAQUE_TRIANGLE", 0),
    ("CANDIDATE_PROCEDURAL_PRIMITIVE", 1),
    ("STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 1),
    ("STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 2),
    ("STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 1),
    ("STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 2),
    ("STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 4),
    ("RAYTRACING_PIPELINE_FLAG_NONE", 0),
    ("RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS", 0x400),
    ("SAMPLER_FEEDBACK_MIN_MIP", 0),
    ("SAMPLER_FEEDBACK_MIP_REGION_USED", 1),
    ("UAV_MEMORY", 1),
    ("GROUP_SHARED_MEMORY", 2),
    ("NODE_INPUT_MEMORY", 4),
    ("NODE_OUTPUT_MEMORY", 8),
    ("ALL_MEMORY", 15),
    ("GROUP_SYNC", 1),
    ("GROUP_SCOPE", 2),
    ("DEVICE_SCOPE", 4),
];

/// A row, under one of its names.
#[derive(Clone, Copy)]
pub struct Callee {
    pub name: &'static str,
    pub row: &'static Row,
    pub prototype: &'static Prototype,
}

static PARSED: LazyLock<Vec<(&Row, Prototype)>> = LazyLock::new(|| {
    let rows = TABLES.iter().flat_map(|(_, rows)| rows.iter());
    rows.filter_map(|row| Some((row, Prototype::parse(row.prototype)?))).collect()
});

static BY_NAME: LazyLock<FxHashMap<&str, Vec<Callee>>> = LazyLock::new(|| {
    let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (row, prototype) in PARSED.iter() {
        for name in prototype.names.split('|') {
            by_name.entry(name).or_default().push(Callee { name, row, prototype });
        }
    }
    by_name
});

/// The functions of a name, or the methods that an object has of it.
pub fn callees(name: &str, object: Option<&Type>) -> Vec<Callee> {
    let applies = |callee: &&Callee| match (callee.row.receivers, object) {
        (None, None) => true,
        (Some(row::Receivers(_, fits)), Some(Type::Object(object))) => fits(object),
        _ => false,
    };
    BY_NAME.get(name).into_iter().flatten().filter(applies).copied().collect()
}

pub fn has_function(name: &str) -> bool {
    !callees(name, None).is_empty()
}

pub fn constant(name: &str) -> Option<u32> {
    CONSTANTS.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
}
