//! The types of an op's operands and results, and the parts that they play.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Scalar {
    I1,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
}

impl Scalar {
    pub fn bits(self) -> u32 {
        match self {
            Scalar::I1 => 1,
            Scalar::I8 => 8,
            Scalar::I16 | Scalar::F16 => 16,
            Scalar::I32 | Scalar::F32 => 32,
            Scalar::I64 | Scalar::F64 => 64,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Scalar::F16 | Scalar::F32 | Scalar::F64)
    }
}

/// As in the name of an op's function: `f32`.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.is_float() { 'f' } else { 'i' }, self.bits())
    }
}

/// The resources that an operand may be a handle of.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Need {
    Any,
    /// Anything that has a size.
    View,
    Buffer,
    TypedBuffer,
    /// A raw or structured buffer.
    RawBuffer,
    Constants,
    /// A texture whose texels have integer coordinates.
    Texels,
    /// The same with one sample in a texel.
    PlainTexels,
    Multisampled,
    /// A read-only texture with one sample in a texel.
    Sampled,
    /// The same, of floats and not 3D.
    Compared,
    /// A read-only 2D or cube texture.
    Gathered,
    Feedback,
    AccelerationStructure,
    Sampler,
    ComparisonSampler,
    /// A plain sampler, or from shader model 6.8 either kind.
    LevelSampler,
}

/// An operand, a run of operands, or a result.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Slot {
    Void,
    /// The type that the op is overloaded on.
    Overload,
    /// The lane type of that.
    Lane,
    /// As many of these as the overload has lanes.
    PerLane(Scalar),
    /// A pointer to the struct that the op is overloaded on, in this address space.
    Record(u32),
    Is(Scalar),
    /// A constant, with its name for messages and its greatest value.
    Constant(Scalar, &'static str, u32),
    /// The struct `dx.types.NAME`.
    Struct(&'static str, &'static [Scalar]),
    /// The struct `dx.types.NAME` around a pointer, which only ops look into.
    Opaque(&'static str),

    /// Four values of the overload type, or one vector, and a status.
    Fetched,
    /// The 16 bytes of a constant-buffer row, as values of the overload type.
    Row,
    /// Four values of the overload type.
    Four,

    Handle(Need),
    Writable(Need),
    /// An element of a buffer, or a byte of a raw one.
    Index,
    /// The byte in an element of a structured buffer.
    ElementOffset,
    /// The three integer coordinates of a texel, or an index and an element offset.
    Place,
    /// The four coordinates of a sample, of which the last in use may pick from an array.
    Coordinates,
    /// Three coordinates, none of which picks from an array.
    Direction,
    /// So many texel offsets.
    Offsets(usize),
    GradientX,
    GradientY,
    /// A mip level, or a sample of a multisampled texture.
    Level,
    LevelOfDetail,
    Bias,
    /// What a comparison sampler compares with.
    Reference,
    /// The least level of detail.
    Clamp,
    /// The four values of a store.
    Values,
    /// A bit for each value that is loaded or stored.
    Mask,
    Alignment,
    /// What a compare-and-exchange expects to find.
    Expected,

    /// An element of a signature, and a row and a column in it.
    Element,
    ElementRow,
    Column,
    /// The vertex that an input is of, in the stages that have several.
    Vertex,
    /// An argument of an intrinsic that its op has no use for.
    Unused,
}

impl Slot {
    /// How many operands it stands for.
    pub fn width(self) -> usize {
        match self {
            Slot::Place | Slot::Direction | Slot::GradientX | Slot::GradientY => 3,
            Slot::Coordinates | Slot::Values => 4,
            Slot::Offsets(count) => count,
            _ => 1,
        }
    }

    /// The type of each of its operands, if that is always the same number type.
    pub fn scalar(self) -> Option<Scalar> {
        use Slot::*;
        match self {
            Is(scalar) | Constant(scalar, ..) => Some(scalar),
            Index | ElementOffset | Place | Offsets(_) | Level | Alignment => Some(Scalar::I32),
            Element | ElementRow | Vertex | Unused => Some(Scalar::I32),
            Coordinates | Direction | GradientX | GradientY => Some(Scalar::F32),
            LevelOfDetail | Bias | Reference | Clamp => Some(Scalar::F32),
            Mask | Column => Some(Scalar::I8),
            _ => None,
        }
    }

    /// Whether its operands have the type that the op is overloaded on.
    pub fn is_overloaded(self) -> bool {
        matches!(self, Slot::Overload | Slot::Values | Slot::Expected)
    }

    pub fn is_handle(self) -> bool {
        matches!(self, Slot::Handle(_) | Slot::Writable(_))
    }
}
