//! The rules for the elements of a signature. Their places were checked as they were packed.

use rustc_hash::FxHashSet;

use super::require;
use crate::dxil::{
    shader::Entry,
    signature::{
        Element, Interpolation, Place, Point, Scalar, Side,
        packing::DISTANCE_ROWS,
        semantic::{Role, Semantic},
    },
};

const RENDER_TARGETS: u32 = 8;

#[derive(Debug, thiserror::Error)]
#[error("{side} element {index} ({name:?}): {fault}")]
pub struct Problem {
    side: &'static str,
    index: usize,
    name: String,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("its type is {0} with {1} columns, expected {2}")]
    Type(Scalar, u32, &'static str),
    #[error("its interpolation mode is {0}, expected {1}")]
    Interpolation(Interpolation, &'static str),
    #[error("this system value has one row")]
    Rows,
    #[error("its semantic index is {0}, expected at most {1}")]
    Index(u32, u32),
    #[error("the row of a render target is its semantic index, and its column is 0")]
    TargetPlace,
    #[error("another element has the same name and the same index, {0}")]
    Repeated(u32),
    #[error("a pixel shader writes one depth at most")]
    Depths,
    #[error("of two barycentrics, one has perspective and the other has not")]
    Barycentrics,
    #[error("clip and cull distances must fit in {DISTANCE_ROWS} rows")]
    Distances,
}

fn check_type(element: &Element) -> Result<(), Fault> {
    use Semantic::*;
    let &Element { scalar, columns, .. } = element;
    let is_float = scalar.is_float() && scalar.bits() <= 32;
    let is_one_of = |allowed: &[Scalar]| allowed.contains(&scalar) && columns == 1;
    let (fits, expected) = match element.semantic {
        Arbitrary => (true, ""),
        Position => (is_float && columns == 4, "float4"),
        Barycentrics => (is_float && columns == 3, "float3"),
        Depth | DepthLessEqual | DepthGreaterEqual => (is_float && columns == 1, "one float"),
        ClipDistance | CullDistance | TessFactor | InsideTessFactor => (is_float, "floats"),
        Target => (scalar.bits() <= 32, "components of at most 32 bits"),
        Coverage => (is_one_of(&[Scalar::U32]), "one uint"),
        IsFrontFace => (is_one_of(&[Scalar::U32, Scalar::I32]), "one uint"),
        CullPrimitive => (is_one_of(&[Scalar::Bool]), "one bool"),
        _ => (is_one_of(&[Scalar::U32, Scalar::U16]), "one uint"),
    };
    require(fits, Fault::Type(scalar, columns, expected))
}

fn check_interpolation(element: &Element, point: Point) -> Result<(), Fault> {
    let mode = element.interpolation;
    let (fits, expected) = if !point.has_interpolation() {
        (mode == Interpolation::Undefined, "none in this signature")
    } else if point == Point::MeshPrimitive {
        (mode == Interpolation::Constant, "nointerpolation for a primitive")
    } else if element.semantic == Semantic::Barycentrics {
        (mode.varies(), "one that varies")
    } else {
        (element.scalar.is_float() || !mode.varies(), "nointerpolation for an integer")
    };
    require(fits, Fault::Interpolation(mode, expected))
}

fn check_indices(element: &Element) -> Result<(), Fault> {
    let first = element.indices[0];
    let (may_be_array, greatest) = match element.role {
        Role::Arbitrary | Role::ClipOrCull => (true, u32::MAX),
        Role::TessFactor => (true, 0),
        Role::Target => (false, RENDER_TARGETS - 1),
        _ => (false, u32::from(element.semantic == Semantic::Barycentrics)),
    };
    require(may_be_array || element.rows() == 1, Fault::Rows)?;
    require(first <= greatest, Fault::Index(first, greatest))?;
    let is_at_index = element.place == Some(Place { row: first, column: 0 });
    require(is_at_index || element.role != Role::Target, Fault::TargetPlace)
}

/// What the elements so far have taken.
#[derive(Default)]
struct Taken {
    /// By stream, name and index.
    names: FxHashSet<(u32, String, u32)>,
    /// By stream and row.
    distance_rows: FxHashSet<(u32, u32)>,
    depth: bool,
    /// Whether each of the barycentrics lacks perspective.
    barycentrics: FxHashSet<bool>,
}

impl Taken {
    fn add(&mut self, element: &Element) -> Result<(), Fault> {
        let &Element { semantic, stream, interpolation, .. } = element;
        for &index in &element.indices {
            let is_new = self.names.insert((stream, element.name.to_uppercase(), index));
            require(is_new, Fault::Repeated(index))?;
        }
        if semantic.is_depth() {
            require(!std::mem::replace(&mut self.depth, true), Fault::Depths)?;
        } else if semantic == Semantic::Barycentrics {
            let is_flat = interpolation == interpolation.without_perspective();
            require(self.barycentrics.insert(is_flat), Fault::Barycentrics)?;
        } else if let (Role::ClipOrCull, Some(place)) = (element.role, element.place) {
            self.distance_rows.extend((0..element.rows()).map(|row| (stream, place.row + row)));
            let rows = self.distance_rows.iter().filter(|taken| taken.0 == stream).count();
            require(rows <= DISTANCE_ROWS as usize, Fault::Distances)?;
        }
        Ok(())
    }
}

fn check_element(element: &Element, point: Point, taken: &mut Taken) -> Result<(), Fault> {
    check_type(element)?;
    check_interpolation(element, point)?;
    check_indices(element)?;
    taken.add(element)
}

pub fn check(entry: &Entry) -> Result<(), Problem> {
    for side in Side::ALL {
        let Some(point) = Point::of(entry.stage, side) else { continue };
        let mut taken = Taken::default();
        for (index, element) in entry.signatures[side].iter().enumerate() {
            check_element(element, point, &mut taken).map_err(|fault| Problem {
                side: side.name(entry.stage),
                index,
                name: element.name.clone(),
                fault,
            })?;
        }
    }
    Ok(())
}
