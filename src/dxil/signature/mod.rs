//! Signatures: the values that pass from one graphics stage to the next, in rows of four columns.

pub mod dependence;
mod flags;
pub mod packing;
pub mod semantic;

use std::{fmt, ops};

use self::semantic::{Role, Semantic};
use super::{numbered::numbered, shader_model::Stage};

pub const ROWS: u32 = 32;
pub const COLUMNS: u32 = 4;
/// Only a geometry shader's output has more than one stream.
pub const STREAMS: u32 = 4;

/// The tags of what an element's node in DXIL's metadata holds only if it is not zero.
pub mod tag {
    pub const STREAM: u32 = 0;
    pub const INDEXED: u32 = 2;
    pub const USED: u32 = 3;
}

/// One of an entry point's three signatures.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Side {
    Input,
    Output,
    /// The values of a whole patch, or of each primitive of a mesh.
    Patch,
}

impl Side {
    /// In the order of metadata and the container.
    pub const ALL: [Side; 3] = [Side::Input, Side::Output, Side::Patch];

    pub fn is_read_by(self, stage: Stage) -> bool {
        self == Side::Input || self == Side::Patch && stage == Stage::Domain
    }

    pub fn name(self, stage: Stage) -> &'static str {
        match self {
            Side::Input => "input",
            Side::Output => "output",
            Side::Patch if stage == Stage::Mesh => "primitive output",
            Side::Patch => "patch constant",
        }
    }
}

/// Where in the pipeline a signature is. Signatures that follow the same rules share a member.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Point {
    /// From the input assembler to a vertex shader.
    Assembler,
    /// A vertex or control point that leaves or enters a vertex, hull or domain shader.
    Vertex,
    Patch,
    GeometryInput,
    GeometryOutput,
    MeshVertex,
    MeshPrimitive,
    PixelInput,
    PixelOutput,
}

impl Point {
    /// `None` if the stage has no such signature.
    pub fn of(stage: Stage, side: Side) -> Option<Point> {
        Some(match (stage, side) {
            (Stage::Vertex, Side::Input) => Point::Assembler,
            (Stage::Vertex, Side::Output) => Point::Vertex,
            (Stage::Hull | Stage::Domain, Side::Input | Side::Output) => Point::Vertex,
            (Stage::Hull | Stage::Domain, Side::Patch) => Point::Patch,
            (Stage::Geometry, Side::Input) => Point::GeometryInput,
            (Stage::Geometry, Side::Output) => Point::GeometryOutput,
            (Stage::Mesh, Side::Output) => Point::MeshVertex,
            (Stage::Mesh, Side::Patch) => Point::MeshPrimitive,
            (Stage::Pixel, Side::Input) => Point::PixelInput,
            (Stage::Pixel, Side::Output) => Point::PixelOutput,
            _ => return None,
        })
    }

    /// Whether values here are on their way to the rasterizer, or have come from it.
    pub fn has_interpolation(self) -> bool {
        !matches!(self, Point::Assembler | Point::Patch | Point::PixelOutput)
    }
}

numbered!(
    /// The type of an element's components.
    Scalar {
        Bool = 1 => "bool",
        I16 = 2 => "int16_t",
        U16 = 3 => "uint16_t",
        I32 = 4 => "int",
        U32 = 5 => "uint",
        I64 = 6 => "int64_t",
        U64 = 7 => "uint64_t",
        F16 = 8 => "half",
        F32 = 9 => "float",
        F64 = 10 => "double",
        SnormF16 = 11 => "snorm half",
        UnormF16 = 12 => "unorm half",
        SnormF32 = 13 => "snorm float",
        UnormF32 = 14 => "unorm float",
        SnormF64 = 15 => "snorm double",
        UnormF64 = 16 => "unorm double",
    }
);

impl Scalar {
    pub fn is_float(self) -> bool {
        use Scalar::*;
        !matches!(self, Bool | I16 | U16 | I32 | U32 | I64 | U64)
    }

    /// A `bool` is held in 32 bits.
    pub fn bits(self) -> u32 {
        use Scalar::*;
        match self {
            I16 | U16 | F16 | SnormF16 | UnormF16 => 16,
            Bool | I32 | U32 | F32 | SnormF32 | UnormF32 => 32,
            I64 | U64 | F64 | SnormF64 | UnormF64 => 64,
        }
    }
}

numbered!(Interpolation {
    Undefined = 0 => "undefined",
    Constant = 1 => "nointerpolation",
    Linear = 2 => "linear",
    Centroid = 3 => "centroid",
    NoPerspective = 4 => "noperspective",
    NoPerspectiveCentroid = 5 => "noperspective centroid",
    Sample = 6 => "sample",
    NoPerspectiveSample = 7 => "noperspective sample",
});

impl Interpolation {
    /// Whether the value varies across a primitive.
    pub fn varies(self) -> bool {
        !matches!(self, Self::Undefined | Self::Constant)
    }

    pub fn is_per_sample(self) -> bool {
        matches!(self, Self::Sample | Self::NoPerspectiveSample)
    }

    pub fn without_perspective(self) -> Interpolation {
        match self {
            Self::Linear => Self::NoPerspective,
            Self::Centroid => Self::NoPerspectiveCentroid,
            Self::Sample => Self::NoPerspectiveSample,
            other => other,
        }
    }
}

/// Where an element starts.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Place {
    pub row: u32,
    pub column: u32,
}

/// A scalar, vector or array with one semantic name. Ops name it by its index in the signature.
#[derive(Clone, Debug)]
pub struct Element {
    pub name: String,
    /// What the name means at this point of the pipeline, where some system values mean nothing.
    pub semantic: Semantic,
    pub role: Role,
    /// The semantic index of each row.
    pub indices: Vec<u32>,
    pub scalar: Scalar,
    pub columns: u32,
    pub interpolation: Interpolation,
    pub place: Option<Place>,
    pub stream: u32,
    /// A bit for each of its columns that the code reads or writes, counted from its first.
    pub used: u8,
    /// Likewise for the columns whose row the code picks at run time.
    pub indexed: u8,
}

impl Element {
    /// An arbitrary value with no place and no interpolation mode.
    pub fn new(name: &str, scalar: Scalar, indices: Vec<u32>, columns: u32) -> Element {
        Element {
            name: name.into(),
            semantic: Semantic::Arbitrary,
            role: Role::Arbitrary,
            indices,
            scalar,
            columns,
            interpolation: Interpolation::Undefined,
            place: None,
            stream: 0,
            used: 0,
            indexed: 0,
        }
    }

    pub fn rows(&self) -> u32 {
        self.indices.len() as u32
    }

    pub fn scalars(&self) -> u32 {
        self.rows() * self.columns
    }

    /// A bit for each of its columns, counted from its first.
    pub fn all_columns(&self) -> u8 {
        (1 << self.columns) - 1
    }

    /// The number of one of its components, where those of the signature are counted row by row.
    pub fn component(&self, row: u32, column: u32) -> Option<u32> {
        self.place.map(|start| (start.row + row) * COLUMNS + start.column + column)
    }

    /// The mode that HLSL gives an element with no modifier.
    pub fn default_interpolation(&self, point: Point) -> Interpolation {
        if !point.has_interpolation() {
            Interpolation::Undefined
        } else if point == Point::MeshPrimitive
            || !self.scalar.is_float()
            || self.scalar.bits() > 32
        {
            Interpolation::Constant
        } else {
            Interpolation::Linear
        }
    }
}

/// Its name and first index, as HLSL writes them.
impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.indices[..] {
            [first, ..] if first != 0 => write!(f, "{}{first}", self.name),
            _ => f.write_str(&self.name),
        }
    }
}

/// How many components a stream has, up to the last that holds something.
pub fn components_spanned(elements: &[Element], stream: u32) -> u32 {
    let in_stream = elements.iter().filter(|element| element.stream == stream);
    let last = in_stream.filter_map(|it| it.component(it.rows() - 1, it.columns - 1)).max();
    last.map_or(0, |last| last + 1)
}

pub fn rows_spanned(elements: &[Element], stream: u32) -> u32 {
    components_spanned(elements, stream).div_ceil(COLUMNS)
}

/// An entry point's signatures, indexed by [`Side`].
#[derive(Clone, Default)]
pub struct Signatures([Vec<Element>; 3]);

impl Signatures {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    pub fn find(&self, side: Side, semantic: Semantic) -> Option<&Element> {
        self[side].iter().find(|element| element.semantic == semantic)
    }

    pub fn has(&self, side: Side, semantic: Semantic) -> bool {
        self.find(side, semantic).is_some()
    }

    /// Whether a pixel shader with these inputs runs once for each sample.
    pub fn runs_per_sample(&self) -> bool {
        self.has(Side::Input, Semantic::SampleIndex)
            || self[Side::Input].iter().any(|element| element.interpolation.is_per_sample())
    }
}

impl ops::Index<Side> for Signatures {
    type Output = Vec<Element>;

    fn index(&self, side: Side) -> &Vec<Element> {
        &self.0[side as usize]
    }
}

impl ops::IndexMut<Side> for Signatures {
    fn index_mut(&mut self, side: Side) -> &mut Vec<Element> {
        &mut self.0[side as usize]
    }
}
