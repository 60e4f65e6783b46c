//! The rules for each op that refers to an entry point's signatures or settings.

use super::require;
use crate::{
    analysis::{op_calls, signatures::accesses::Access},
    dxil::{
        op::Op,
        ops,
        shader::Entry,
        shader_model::Stage,
        signature::{Element, Interpolation, Scalar, semantic::Semantic},
        slot::Slot,
        stage::Properties,
    },
    llvm::{Type, Value},
};

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("only an entry point or a patch constant function can use {0}")]
    NotInEntry(&'static str),
    #[error("only a hull shader's patch constant function can use {0}")]
    OnlyForPatch(&'static str),
    #[error("a patch constant function cannot use {0}")]
    NotForPatch(&'static str),
    #[error("a mesh shader stores its outputs for a vertex or for a primitive, not with {0}")]
    NotForMesh(&'static str),
    #[error("the {0} must be a constant")]
    NotConstant(&'static str),
    #[error(
        "there is no such signature element: the id is {id}, and the entry point has {count} {side} elements"
    )]
    NoElement { id: u64, count: usize, side: &'static str },
    #[error("{what} {index} is outside {element}, which has {count}")]
    Outside { what: &'static str, index: i64, element: String, count: u32 },
    #[error("{0} holds {1}, not {2}")]
    Type(String, Scalar, Type),
    #[error("{0} is not interpolated, so it cannot be evaluated elsewhere in the pixel")]
    NotInterpolated(String),
    #[error("SV_Position cannot be evaluated elsewhere in the pixel")]
    Position,
    #[error("{0} is interpolated, so it cannot be read at a vertex")]
    Interpolated(String),
    #[error(
        "the shader has no stream {0}: it has no output there, and \"hlsl.streammask\" lacks it"
    )]
    Stream(u64),
}

fn is_evaluation(op: &Op) -> bool {
    [&ops::EVAL_CENTROID, &ops::EVAL_SAMPLE_INDEX, &ops::EVAL_SNAPPED].contains(&op)
}

fn names_stream(op: &Op) -> bool {
    [&ops::EMIT_STREAM, &ops::CUT_STREAM, &ops::EMIT_THEN_CUT_STREAM].contains(&op)
}

/// Whether the validator looks up the entry point of the function that uses the op.
pub fn needs_entry(op: &Op) -> bool {
    let others = [
        &ops::DOMAIN_LOCATION,
        &ops::OUTPUT_CONTROL_POINT_ID,
        &ops::COVERAGE,
        &ops::INNER_COVERAGE,
        &ops::VIEW_ID,
    ];
    op.class.position(Slot::Element).is_some() || names_stream(op) || others.contains(&op)
}

/// An index that is known only at run time passes.
fn check_index(
    what: &'static str,
    index: Value,
    count: u32,
    owner: impl ToString,
) -> Result<(), Problem> {
    match index.as_int() {
        Some(index) if !(0..count.into()).contains(&index) => {
            Err(Problem::Outside { what, index, element: owner.to_string(), count })
        }
        _ => Ok(()),
    }
}

fn check_interpolation(op: &Op, element: &Element) -> Result<(), Problem> {
    if is_evaluation(op) {
        require(element.semantic != Semantic::Position, Problem::Position)?;
        require(element.interpolation.varies(), Problem::NotInterpolated(element.to_string()))
    } else if op == &ops::ATTRIBUTE_AT_VERTEX {
        let is_constant = element.interpolation == Interpolation::Constant;
        require(is_constant, Problem::Interpolated(element.to_string()))
    } else {
        Ok(())
    }
}

fn check_access(op: &Op, access: Access, entry: &Entry) -> Result<(), Problem> {
    let elements = &entry.signatures[access.side];
    let id = access.id.as_uint().ok_or(Problem::NotConstant("id of a signature element"))?;
    let (count, side) = (elements.len(), access.side.name(entry.stage));
    let element = elements.get(id as usize).ok_or(Problem::NoElement { id, count, side })?;

    access.column.as_uint().ok_or(Problem::NotConstant("column of a signature element"))?;
    check_index("column", access.column, element.columns, element)?;
    check_index("row", access.row, element.rows(), element)?;
    let (scalar, ty) = (element.scalar, access.ty);
    if scalar.is_float() != ty.is_float() || scalar.bits() != ty.bits() {
        return Err(Problem::Type(element.to_string(), scalar, ty));
    }
    check_interpolation(op, element)
}

fn check_function(op: &Op, entry: &Entry, is_patch_function: bool) -> Result<(), Problem> {
    if op == &ops::STORE_PATCH_CONSTANT || op == &ops::LOAD_OUTPUT_CONTROL_POINT {
        require(is_patch_function, Problem::OnlyForPatch(op.name))
    } else if op == &ops::STORE_OUTPUT || op == &ops::OUTPUT_CONTROL_POINT_ID {
        require(entry.stage != Stage::Mesh, Problem::NotForMesh(op.name))?;
        require(!is_patch_function, Problem::NotForPatch(op.name))
    } else {
        Ok(())
    }
}

/// Checks the operands that count vertices, control points, streams or coordinates.
fn check_counts(op: &Op, call: Value, properties: &Properties) -> Result<(), Problem> {
    let Some(last) = op_calls::operands(call).pop() else { return Ok(()) };
    match properties {
        _ if op == &ops::LOAD_INPUT => match properties.input_vertices() {
            Some(count) => check_index("vertex", last, count, "the input primitive"),
            None => Ok(()),
        },
        Properties::Hull(hull) if op == &ops::LOAD_OUTPUT_CONTROL_POINT => {
            check_index("control point", last, hull.output_points, "the output patch")
        }
        Properties::Domain { domain, .. } if op == &ops::DOMAIN_LOCATION => {
            check_index("coordinate", last, domain.coordinates(), "the domain location")
        }
        Properties::Geometry(geometry) if names_stream(op) => {
            let stream = last.as_uint().ok_or(Problem::NotConstant("stream"))?;
            let later = geometry.stream_mask.checked_shr(stream as u32).unwrap_or(0);
            require(later & 1 == 1, Problem::Stream(stream))
        }
        _ => Ok(()),
    }
}

pub fn check(op: &Op, call: Value, entry: &Entry, is_patch_function: bool) -> Result<(), Problem> {
    check_function(op, entry, is_patch_function)?;
    Access::of(op, call).map_or(Ok(()), |access| check_access(op, access, entry))?;
    check_counts(op, call, &entry.properties)
}
