//! Gives elements their rows and columns, and checks those that have them.
//!
//! Two stages link only if they agree on each place, so the result is that of DXC's default
//! packing: each element in turn takes the first place that the rules allow. An element's place
//! then depends only on those before it, and a stage may leave out the last ones.

mod tight;

use super::{COLUMNS, Element, Interpolation, Place, Point, ROWS, STREAMS, semantic::Role};

/// Clip and cull distances share this many rows at most.
pub const DISTANCE_ROWS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Conflict {
    #[error("it does not fit in the {ROWS} rows of {COLUMNS} columns that a signature has")]
    Outside,
    #[error("it overlaps another element")]
    Overlap,
    #[error("it shares a row with an element of another interpolation mode")]
    Interpolation,
    #[error("it shares a row with an element whose components have another width")]
    Width,
    #[error("an array cannot share rows with a system value, or reach past tessellation factors")]
    Array,
    #[error("a row holds arbitrary values first, then system values, then generated ones")]
    Order,
    #[error("clip and cull distances must fit in two rows, which are adjacent for an array")]
    Distances,
}

/// All of an element that decides where it may go.
#[derive(Clone, Copy)]
struct Shape {
    rows: u32,
    columns: u32,
    role: Role,
    interpolation: Interpolation,
    bits: u32,
}

impl Shape {
    fn of(element: &Element, has_native_16_bits: bool) -> Shape {
        let &Element { columns, role, interpolation, scalar, .. } = element;
        let is_narrow = has_native_16_bits && scalar.bits() == 16;
        let bits = if is_narrow { 16 } else { scalar.bits().max(32) };
        Shape { rows: element.rows(), columns, role, interpolation, bits }
    }

    /// Within a row, a lower rank stands to the left of a higher one.
    fn rank(self) -> u32 {
        match self.role {
            Role::Arbitrary => 0,
            Role::Generated => 2,
            _ => 1,
        }
    }
}

/// The part of an element that lies in one row.
#[derive(Clone, Copy)]
struct Slice {
    shape: Shape,
    column: u32,
    continues_above: bool,
    continues_below: bool,
}

impl Slice {
    /// Whether this element forbids the arrays in its row to reach where `other` does.
    fn confines(self, other: Slice) -> bool {
        let is_strict =
            matches!(self.shape.role, Role::System | Role::Generated | Role::TessFactor);
        let reaches_further = other.continues_above && !self.continues_above
            || other.continues_below && !self.continues_below;
        is_strict && reaches_further
    }

    fn check_beside(self, other: Slice) -> Result<(), Conflict> {
        let (left, right) = if self.column < other.column { (self, other) } else { (other, self) };
        let mode = other.shape.interpolation;
        if left.column + left.shape.columns > right.column {
            Err(Conflict::Overlap)
        } else if self.confines(other) || other.confines(self) {
            Err(Conflict::Array)
        } else if mode != Interpolation::Undefined && mode != self.shape.interpolation {
            Err(Conflict::Interpolation)
        } else if self.shape.bits != other.shape.bits {
            Err(Conflict::Width)
        } else if left.shape.rank() > right.shape.rank() {
            Err(Conflict::Order)
        } else {
            Ok(())
        }
    }
}

fn slices(shape: Shape, place: Place) -> impl Iterator<Item = (usize, Slice)> {
    (0..shape.rows).map(move |row| {
        let (continues_above, continues_below) = (row > 0, row + 1 < shape.rows);
        let slice = Slice { shape, column: place.column, continues_above, continues_below };
        ((place.row + row) as usize, slice)
    })
}

/// Rows, and what each holds.
#[derive(Clone)]
struct Grid(Vec<Vec<Slice>>);

impl Grid {
    fn new(rows: u32) -> Grid {
        Grid(vec![Vec::new(); rows as usize])
    }

    fn check(&self, shape: Shape, place: Place) -> Result<(), Conflict> {
        let ends_inside = place.row as usize + shape.rows as usize <= self.0.len()
            && place.column + shape.columns <= COLUMNS;
        if !ends_inside {
            return Err(Conflict::Outside);
        }
        slices(shape, place).try_for_each(|(row, slice)| {
            self.0[row].iter().try_for_each(|&other| slice.check_beside(other))
        })
    }

    fn put(&mut self, shape: Shape, place: Place) -> Result<Place, Conflict> {
        self.check(shape, place)?;
        slices(shape, place).for_each(|(row, slice)| self.0[row].push(slice));
        Ok(place)
    }

    fn first_free(&self, shape: Shape) -> Result<Place, Conflict> {
        // Arrays of factors take the last column, which leaves the others to arbitrary values.
        let is_factors = shape.role == Role::TessFactor && shape.rows > 1;
        let first_column = if is_factors { COLUMNS - 1 } else { 0 };
        (0..self.0.len() as u32)
            .flat_map(|row| (first_column..COLUMNS).map(move |column| Place { row, column }))
            .find(|&place| self.check(shape, place).is_ok())
            .ok_or(Conflict::Outside)
    }

    fn put_first(&mut self, shape: Shape) -> Result<Place, Conflict> {
        self.put(shape, self.first_free(shape)?)
    }
}

/// The rows of one stream.
#[derive(Clone)]
struct Stream {
    grid: Grid,
    /// Distances are packed among themselves, in rows that are kept whole for them.
    distances: Grid,
    distance_rows: Vec<u32>,
}

impl Stream {
    fn new() -> Stream {
        let (grid, distances) = (Grid::new(ROWS), Grid::new(DISTANCE_ROWS));
        Stream { grid, distances, distance_rows: Vec::new() }
    }

    fn put_distance(&mut self, shape: Shape) -> Result<Place, Conflict> {
        let inner = self.distances.put_first(shape).map_err(|_| Conflict::Distances)?;
        let missing = (inner.row + shape.rows).saturating_sub(self.distance_rows.len() as u32);
        if missing > 0 {
            let start = self.grid.put_first(Shape { rows: missing, columns: COLUMNS, ..shape })?;
            self.distance_rows.extend(start.row..start.row + missing);
        }
        if shape.rows > 1 && self.distance_rows[0] + 1 != self.distance_rows[1] {
            return Err(Conflict::Distances);
        }
        Ok(Place { row: self.distance_rows[inner.row as usize], column: inner.column })
    }

    /// The input assembler gives each element rows of its own.
    fn put_below(&mut self, shape: Shape) -> Result<Place, Conflict> {
        let row = self.grid.0.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        self.grid.put(shape, Place { row: row as u32, column: 0 })
    }

    fn put(&mut self, element: &Element, shape: Shape, point: Point) -> Result<Place, Conflict> {
        match (element.place, element.role) {
            (Some(place), _) => self.grid.put(shape, place),
            (None, Role::Target) => {
                self.grid.put(shape, Place { row: element.indices[0], column: 0 })
            }
            (None, Role::ClipOrCull) => self.put_distance(shape),
            (None, _) if point == Point::Assembler => self.put_below(shape),
            (None, _) => self.grid.put_first(shape),
        }
    }
}

/// Checks the elements that have a place, then places the others around them. An error has the
/// index of the element at fault.
pub fn pack(
    elements: &mut [Element],
    point: Point,
    has_native_16_bits: bool,
    is_tight: bool,
) -> Result<(), (usize, Conflict)> {
    let mut streams = vec![Stream::new(); STREAMS as usize];
    let mut deferred: [Vec<_>; STREAMS as usize] = Default::default();
    let packed = elements.iter_mut().enumerate().filter(|(_, it)| it.role != Role::Unpacked);
    let (placed, unplaced): (Vec<_>, Vec<_>) = packed.partition(|(_, it)| it.place.is_some());
    for (index, element) in placed.into_iter().chain(unplaced) {
        let (shape, stream) = (Shape::of(element, has_native_16_bits), element.stream as usize);
        let has_choice =
            element.place.is_none() && element.role != Role::Target && point != Point::Assembler;
        if is_tight && has_choice {
            deferred[stream].push((index, element, shape));
            continue;
        }
        let place = streams[stream].put(element, shape, point);
        element.place = Some(place.map_err(|conflict| (index, conflict))?);
    }
    streams
        .iter_mut()
        .zip(deferred)
        .try_for_each(|(stream, rest)| tight::pack(&mut stream.grid, rest))
}

/// Whether a pixel shader's inputs leave a component free, which the runtime needs for the view.
pub fn has_room_for_view_id(elements: &[Element], has_native_16_bits: bool) -> bool {
    let mut grid = Grid::new(ROWS);
    let all_fit = elements.iter().all(|element| {
        let shape = Shape::of(element, has_native_16_bits);
        element.place.is_none_or(|place| grid.put(shape, place).is_ok())
    });
    let (role, interpolation) = (Role::Generated, Interpolation::Constant);
    let view_id = Shape { rows: 1, columns: 1, role, interpolation, bits: 32 };
    all_fit && grid.first_free(view_id).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dxil::signature::{Scalar, semantic::Semantic};

    fn places(
        point: Point,
        rows: &[(&str, Scalar, u32, u32)],
    ) -> Result<Vec<(u32, u32)>, Conflict> {
        let element = |&(name, scalar, rows, columns): &(&str, Scalar, u32, u32)| {
            let mut element = Element::new(name, scalar, (0..rows).collect(), columns);
            element.role = Semantic::spelled(name).unwrap().role(point).unwrap();
            element.interpolation = element.default_interpolation(point);
            element
        };
        let mut elements: Vec<_> = rows.iter().map(element).collect();
        pack(&mut elements, point, false, false).map_err(|(_, conflict)| conflict)?;
        Ok(elements.iter().map(|it| it.place.unwrap()).map(|at| (at.row, at.column)).collect())
    }

    use Scalar::{F32, U32};

    #[test]
    fn fills_gaps_with_elements_of_the_same_mode() {
        let elements = [("A", F32, 1, 2), ("B", U32, 1, 1), ("C", F32, 1, 3), ("D", F32, 1, 2)];
        assert_eq!(places(Point::Vertex, &elements), Ok(vec![(0, 0), (1, 0), (2, 0), (0, 2)]));
        assert_eq!(places(Point::Assembler, &elements), Ok(vec![(0, 0), (1, 0), (2, 0), (3, 0)]));
    }

    #[test]
    fn keeps_system_values_right_of_arbitrary_ones_and_out_of_arrays() {
        let elements =
            [("SV_PrimitiveID", U32, 1, 1), ("A", U32, 2, 1), ("SV_IsFrontFace", U32, 1, 1)];
        assert_eq!(places(Point::PixelInput, &elements), Ok(vec![(0, 0), (1, 0), (0, 1)]));
    }

    #[test]
    fn keeps_whole_rows_for_distances() {
        let (clip, cull) = (("SV_ClipDistance", F32, 1, 3), ("SV_CullDistance", F32, 1, 1));
        let elements = [clip, ("A", F32, 1, 1), cull, cull];
        assert_eq!(places(Point::Vertex, &elements), Ok(vec![(0, 0), (1, 0), (0, 3), (2, 0)]));
        assert_eq!(places(Point::Vertex, &[clip, clip, clip]), Err(Conflict::Distances));
    }

    #[test]
    fn puts_factors_in_the_last_column() {
        let elements =
            [("SV_TessFactor", F32, 3, 1), ("SV_InsideTessFactor", F32, 1, 1), ("A", F32, 1, 3)];
        assert_eq!(places(Point::Patch, &elements), Ok(vec![(0, 3), (3, 0), (0, 0)]));
    }

    #[test]
    fn refuses_a_thirty_third_row() {
        let elements = [("A", F32, 32, 4), ("B", F32, 1, 1)];
        assert_eq!(places(Point::Vertex, &elements), Err(Conflict::Outside));
    }
}
