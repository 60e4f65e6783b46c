//! The settings that each stage has, and their names in IR and in DXIL's metadata.

use super::{node::Node, numbered::numbered, ray::RaySizes};

/// The function attributes that hold an entry point's settings. `docs/stages.md` explains them.
pub mod attribute {
    pub const STAGE: &str = "hlsl.shader";
    pub const THREADS: &str = "hlsl.numthreads";
    pub const WAVE_SIZE: &str = "hlsl.wavesize";
    pub const EARLY_DEPTH_STENCIL: &str = "hlsl.earlydepthstencil";
    pub const INPUT_PRIMITIVE: &str = "hlsl.inputprimitive";
    pub const OUTPUT_TOPOLOGY: &str = "hlsl.outputtopology";
    pub const MAX_VERTICES: &str = "hlsl.maxvertexcount";
    pub const MAX_PRIMITIVES: &str = "hlsl.maxprimitivecount";
    pub const INSTANCES: &str = "hlsl.instance";
    pub const STREAM_MASK: &str = "hlsl.streammask";
    pub const DOMAIN: &str = "hlsl.domain";
    pub const PARTITIONING: &str = "hlsl.partitioning";
    pub const INPUT_POINTS: &str = "hlsl.inputcontrolpoints";
    pub const OUTPUT_POINTS: &str = "hlsl.outputcontrolpoints";
    pub const PATCH_FUNCTION: &str = "hlsl.patchconstantfunc";
    pub const MAX_FACTOR: &str = "hlsl.maxtessfactor";
    pub const PAYLOAD_SIZE: &str = "hlsl.payloadsize";
}

/// The tags in the list of an entry point's properties, in `!dx.entryPoints`.
pub mod tag {
    pub const FLAGS: u32 = 0;
    pub const GEOMETRY: u32 = 1;
    pub const DOMAIN: u32 = 2;
    pub const HULL: u32 = 3;
    pub const THREADS: u32 = 4;
    pub const STAGE: u32 = 8;
    pub const MESH: u32 = 9;
    pub const AMPLIFICATION: u32 = 10;
    pub const WAVE_SIZE: u32 = 11;
    pub const ROOT_SIGNATURE: u32 = 12;
    pub const WAVE_RANGE: u32 = 23;
}

/// What an entry point says beyond its stage, its threads and its signatures.
pub enum Properties {
    /// The stage has no settings.
    None,
    /// The stage needs this attribute, which is absent. No container can be made.
    Missing(&'static str),
    Pixel {
        early_depth_stencil: bool,
    },
    Geometry(Geometry),
    Hull(Hull),
    Domain {
        domain: Domain,
        input_points: u32,
    },
    Mesh(Mesh),
    Amplification {
        payload_size: u32,
    },
    Ray(RaySizes),
    Node(Box<Node>),
}

impl Properties {
    /// The kind of patch, in the two stages of tessellation.
    pub fn domain(&self) -> Option<Domain> {
        match *self {
            Properties::Hull(Hull { domain, .. }) | Properties::Domain { domain, .. } => {
                Some(domain)
            }
            _ => None,
        }
    }

    /// How many vertices come in, in the stages that take several at once.
    pub fn input_vertices(&self) -> Option<u32> {
        match *self {
            Properties::Geometry(Geometry { input, .. }) => Some(input.vertices()),
            Properties::Hull(Hull { input_points, .. })
            | Properties::Domain { input_points, .. } => Some(input_points),
            _ => None,
        }
    }

    /// The name of a hull shader's second function.
    pub fn patch_function(&self) -> Option<&str> {
        match self {
            Properties::Hull(hull) => Some(&hull.patch_function),
            _ => None,
        }
    }
}

pub struct Geometry {
    pub input: InputPrimitive,
    pub output: StreamTopology,
    pub max_vertices: u32,
    /// A bit for each output stream that the shader has.
    pub stream_mask: u32,
    pub instances: u32,
}

pub struct Hull {
    /// The name of the function that computes the patch constants.
    pub patch_function: String,
    pub input_points: u32,
    pub output_points: u32,
    pub domain: Domain,
    pub partitioning: Partitioning,
    pub output: TessellatorOutput,
    pub max_factor: f32,
}

/// The greatest tessellation factor, which is also the default limit.
pub const GREATEST_FACTOR: f32 = 64.0;

pub struct Mesh {
    pub max_vertices: u32,
    pub max_primitives: u32,
    pub output: MeshTopology,
    pub payload_size: u32,
    /// The bytes of group-shared memory. Known once the code is lowered.
    pub shared_size: u32,
}

/// What a geometry shader takes.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum InputPrimitive {
    Simple(SimplePrimitive),
    /// With the number of control points.
    Patch(u32),
}

numbered!(SimplePrimitive {
    Undefined = 0 => "undefined",
    Point = 1 => "point",
    Line = 2 => "line",
    Triangle = 3 => "triangle",
    LineWithAdjacency = 6 => "lineadj",
    TriangleWithAdjacency = 7 => "triangleadj",
});

pub const MOST_CONTROL_POINTS: u32 = 32;

impl InputPrimitive {
    /// Patches are numbered after the last simple primitive.
    const BEFORE_PATCHES: u32 = SimplePrimitive::TriangleWithAdjacency as u32;

    pub fn all() -> impl Iterator<Item = InputPrimitive> {
        let simple = <SimplePrimitive as super::numbered::Numbered>::ALL.iter().copied();
        simple.map(Self::Simple).chain((1..=MOST_CONTROL_POINTS).map(Self::Patch))
    }

    pub fn number(self) -> u32 {
        match self {
            Self::Simple(primitive) => primitive as u32,
            Self::Patch(points) => Self::BEFORE_PATCHES + points,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Simple(primitive) => primitive.to_string(),
            Self::Patch(points) => format!("patch{points}"),
        }
    }

    pub fn vertices(self) -> u32 {
        match self {
            Self::Simple(SimplePrimitive::Undefined) => 0,
            Self::Simple(SimplePrimitive::Point) => 1,
            Self::Simple(SimplePrimitive::Line) => 2,
            Self::Simple(SimplePrimitive::Triangle) => 3,
            Self::Simple(SimplePrimitive::LineWithAdjacency) => 4,
            Self::Simple(SimplePrimitive::TriangleWithAdjacency) => 6,
            Self::Patch(points) => points,
        }
    }
}

numbered!(
    /// What a geometry shader emits: a list of points, or strips.
    StreamTopology {
        Point = 1 => "point",
        Line = 3 => "line",
        Triangle = 5 => "triangle",
    }
);

numbered!(Domain {
    Isoline = 1 => "isoline",
    Triangle = 2 => "tri",
    Quad = 3 => "quad",
});

impl Domain {
    /// The rows of `SV_TessFactor`.
    pub fn edge_factors(self) -> u32 {
        match self {
            Domain::Isoline => 2,
            Domain::Triangle => 3,
            Domain::Quad => 4,
        }
    }

    /// The rows of `SV_InsideTessFactor`.
    pub fn inside_factors(self) -> u32 {
        match self {
            Domain::Isoline => 0,
            Domain::Triangle => 1,
            Domain::Quad => 2,
        }
    }

    /// The components of the domain location that a shader may read.
    pub fn coordinates(self) -> u32 {
        if self == Domain::Quad { 2 } else { 3 }
    }
}

numbered!(Partitioning {
    Integer = 1 => "integer",
    PowerOfTwo = 2 => "pow2",
    FractionalOdd = 3 => "fractional_odd",
    FractionalEven = 4 => "fractional_even",
});

numbered!(TessellatorOutput {
    Point = 1 => "point",
    Line = 2 => "line",
    Clockwise = 3 => "triangle_cw",
    CounterClockwise = 4 => "triangle_ccw",
});

numbered!(MeshTopology {
    Undefined = 0 => "undefined",
    Line = 1 => "line",
    Triangle = 2 => "triangle",
});
