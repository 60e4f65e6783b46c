//! The packing that takes the fewest rows. Two stages then link only if their lists are the same.

use std::cmp::Reverse;

use super::{COLUMNS, Conflict, DISTANCE_ROWS, Element, Grid, Place, ROWS, Role, Shape};

/// The kinds of element, in the order in which they are placed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    WholeRows,
    Factors,
    Arbitrary,
    System,
    Distances,
    Generated,
}

fn turn(shape: Shape) -> Turn {
    match shape.role {
        Role::ClipOrCull => Turn::Distances,
        Role::Generated => Turn::Generated,
        Role::TessFactor if shape.rows > 1 => Turn::Factors,
        Role::Arbitrary | Role::System if shape.columns == COLUMNS => Turn::WholeRows,
        Role::Arbitrary => Turn::Arbitrary,
        _ => Turn::System,
    }
}

/// An array among the distances needs two neighbouring rows, which then take them all.
fn in_neighbouring_rows(grid: &Grid, shapes: &[Shape]) -> Option<Vec<Place>> {
    (0..=ROWS - DISTANCE_ROWS).find_map(|first| {
        let mut rows = Grid(grid.0[first as usize..][..DISTANCE_ROWS as usize].to_vec());
        let moved = |place: Place| Place { row: first + place.row, ..place };
        shapes.iter().map(|&shape| rows.put_first(shape).ok().map(moved)).collect()
    })
}

/// Distances are packed among themselves, and each of their rows then fills a gap.
fn in_any_rows(grid: &Grid, shapes: &[Shape]) -> Option<Vec<Place>> {
    let (mut own, mut trial) = (Grid::new(DISTANCE_ROWS), grid.clone());
    let inner: Vec<Place> =
        shapes.iter().map(|&it| own.put_first(it).ok()).collect::<Option<_>>()?;
    let mut starts = Vec::new();
    for row in own.0.iter().filter(|row| !row.is_empty()) {
        let columns = row.iter().map(|slice| slice.shape.columns).sum();
        starts.push(trial.put_first(Shape { columns, ..row[0].shape }).ok()?);
    }
    let moved = |place: Place| {
        let start = starts[place.row as usize];
        Place { column: start.column + place.column, ..start }
    };
    Some(inner.into_iter().map(moved).collect())
}

/// Places the elements of one stream, each of which comes with its index.
pub(super) fn pack(
    grid: &mut Grid,
    mut elements: Vec<(usize, &mut Element, Shape)>,
) -> Result<(), (usize, Conflict)> {
    elements.sort_by_key(|&(_, _, it)| {
        (turn(it), it.interpolation as u32, Reverse((it.rows, it.columns)))
    });
    for group in elements.chunk_by_mut(|a, b| turn(a.2) == turn(b.2)) {
        let shapes: Vec<Shape> = group.iter().map(|&(_, _, shape)| shape).collect();
        let planned = match turn(shapes[0]) {
            Turn::Distances if shapes.iter().any(|it| it.rows > 1) => {
                in_neighbouring_rows(grid, &shapes)
            }
            Turn::Distances => in_any_rows(grid, &shapes),
            _ => Some(Vec::new()),
        };
        let mut planned = planned.ok_or((group[0].0, Conflict::Distances))?.into_iter();
        for (index, element, shape) in group {
            let place = match planned.next() {
                Some(place) => grid.put(*shape, place),
                None => grid.put_first(*shape),
            };
            element.place = Some(place.map_err(|conflict| (*index, conflict))?);
        }
    }
    Ok(())
}
