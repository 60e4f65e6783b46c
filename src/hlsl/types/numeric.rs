//! Scalars, vectors and matrices, and how one shape becomes another.

use std::fmt;

use super::{Modifiers, Scalar};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shape {
    Scalar,
    Vector(u32),
    Matrix { rows: u32, columns: u32 },
}

#[derive(Clone, Copy)]
pub struct Numeric {
    pub scalar: Scalar,
    pub shape: Shape,
    /// The order of a matrix, `snorm` and `unorm`. They matter in resources and signatures, and make
    /// no different type.
    pub modifiers: Modifiers,
}

impl PartialEq for Numeric {
    fn eq(&self, other: &Numeric) -> bool {
        (self.scalar, self.shape) == (other.scalar, other.shape)
    }
}

impl Shape {
    /// A vector is one row.
    pub fn rows(self) -> u32 {
        if let Shape::Matrix { rows, .. } = self { rows } else { 1 }
    }

    pub fn columns(self) -> u32 {
        match self {
            Shape::Scalar => 1,
            Shape::Vector(columns) | Shape::Matrix { columns, .. } => columns,
        }
    }

    pub fn lanes(self) -> u32 {
        self.rows() * self.columns()
    }

    pub fn is_matrix(self) -> bool {
        matches!(self, Shape::Matrix { .. })
    }

    /// The lane that each lane of another shape is taken from, by a splat, a cut, or a change between
    /// a vector and a matrix. `None` if there is no such conversion.
    pub fn lanes_for(self, target: Shape) -> Option<Vec<u32>> {
        let is_line = |shape: Shape| shape.rows() == 1 || shape.columns() == 1;
        let in_order = (0..target.lanes()).collect();
        if self.lanes() == 1 || target.lanes() == 1 {
            Some(vec![0; target.lanes() as usize])
        } else if self.is_matrix() && target.is_matrix() {
            let fits = target.rows() <= self.rows() && target.columns() <= self.columns();
            let source = |lane| lane / target.columns() * self.columns() + lane % target.columns();
            fits.then(|| (0..target.lanes()).map(source).collect())
        } else if is_line(self) && is_line(target) {
            (target.lanes() <= self.lanes()).then_some(in_order)
        } else {
            (target.lanes() == self.lanes()).then_some(in_order)
        }
    }

    /// The shape that an operator on the two computes in: the larger if the smaller can become it.
    pub fn common(self, other: Shape) -> Option<Shape> {
        let (large, small) =
            if self.lanes() >= other.lanes() { (self, other) } else { (other, self) };
        match small.lanes_for(large) {
            Some(_) => Some(large),
            None => large.lanes_for(small).map(|_| small),
        }
    }
}

impl Numeric {
    pub fn new(scalar: Scalar, shape: Shape) -> Numeric {
        Numeric { scalar, shape, modifiers: Modifiers::empty() }
    }

    pub fn lanes(self) -> u32 {
        self.shape.lanes()
    }

    pub fn with_scalar(self, scalar: Scalar) -> Numeric {
        Numeric { scalar, ..self }
    }

    /// Whether it is stored a column after another.
    pub fn is_column_major(self) -> bool {
        self.shape.is_matrix() && !self.modifiers.contains(Modifiers::ROW_MAJOR)
    }

    /// Turns a row and a column into the number of a stored vector and the lane in it.
    pub fn in_stored_order<T>(self, row: T, column: T) -> (T, T) {
        if self.is_column_major() { (column, row) } else { (row, column) }
    }

    /// How many vectors it is stored as, and their lanes.
    pub fn stored_vectors(self) -> (u32, u32) {
        self.in_stored_order(self.shape.rows(), self.shape.columns())
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.shape {
            Shape::Scalar => self.scalar.fmt(f),
            Shape::Vector(lanes) => write!(f, "{}{lanes}", self.scalar),
            Shape::Matrix { rows, columns } => write!(f, "{}{rows}x{columns}", self.scalar),
        }
    }
}
