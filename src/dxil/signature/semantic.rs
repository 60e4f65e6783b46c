//! System values, and what each is at each point of the pipeline.

use super::Point;
use crate::dxil::numbered::{Numbered, numbered};

numbered!(Semantic {
    Arbitrary = 0 => "arbitrary",
    VertexId = 1 => "SV_VertexID",
    InstanceId = 2 => "SV_InstanceID",
    Position = 3 => "SV_Position",
    RenderTargetIndex = 4 => "SV_RenderTargetArrayIndex",
    ViewportIndex = 5 => "SV_ViewportArrayIndex",
    ClipDistance = 6 => "SV_ClipDistance",
    CullDistance = 7 => "SV_CullDistance",
    OutputControlPointId = 8 => "SV_OutputControlPointID",
    DomainLocation = 9 => "SV_DomainLocation",
    PrimitiveId = 10 => "SV_PrimitiveID",
    GeometryInstanceId = 11 => "SV_GSInstanceID",
    SampleIndex = 12 => "SV_SampleIndex",
    IsFrontFace = 13 => "SV_IsFrontFace",
    Coverage = 14 => "SV_Coverage",
    InnerCoverage = 15 => "SV_InnerCoverage",
    Target = 16 => "SV_Target",
    Depth = 17 => "SV_Depth",
    DepthLessEqual = 18 => "SV_DepthLessEqual",
    DepthGreaterEqual = 19 => "SV_DepthGreaterEqual",
    StencilRef = 20 => "SV_StencilRef",
    DispatchThreadId = 21 => "SV_DispatchThreadID",
    GroupId = 22 => "SV_GroupID",
    GroupIndex = 23 => "SV_GroupIndex",
    GroupThreadId = 24 => "SV_GroupThreadID",
    TessFactor = 25 => "SV_TessFactor",
    InsideTessFactor = 26 => "SV_InsideTessFactor",
    ViewId = 27 => "SV_ViewID",
    Barycentrics = 28 => "SV_Barycentrics",
    ShadingRate = 29 => "SV_ShadingRate",
    CullPrimitive = 30 => "SV_CullPrimitive",
    StartVertexLocation = 31 => "SV_StartVertexLocation",
    StartInstanceLocation = 32 => "SV_StartInstanceLocation",
});

/// How an element is packed.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    /// It only passes from shader to shader.
    Arbitrary,
    /// The fixed parts of the pipeline read or write it.
    System,
    /// The pipeline makes it up if the stage before does not write it.
    Generated,
    ClipOrCull,
    TessFactor,
    /// Its row is the number of a render target.
    Target,
    /// It is listed, but has no row.
    Unpacked,
}

impl Semantic {
    /// What a name spells. `None` for a name with the reserved prefix that is no system value.
    pub fn spelled(name: &str) -> Option<Semantic> {
        let is_reserved = name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("SV_"));
        if is_reserved { Semantic::from_name(name) } else { Some(Semantic::Arbitrary) }
    }

    pub fn is_depth(self) -> bool {
        matches!(self, Self::Depth | Self::DepthLessEqual | Self::DepthGreaterEqual)
    }

    /// `None` if a signature at this point cannot hold it. Many such values have an op instead.
    pub fn role(self, point: Point) -> Option<Role> {
        use Point::*;
        use Semantic::*;
        let carries_vertices =
            matches!(point, Vertex | GeometryInput | GeometryOutput | PixelInput);
        Some(match (self, point) {
            (Target, PixelOutput) => Role::Target,
            (Coverage | Depth | DepthLessEqual | DepthGreaterEqual | StencilRef, PixelOutput) => {
                Role::Unpacked
            }
            (_, PixelOutput) => return None,
            (Arbitrary, _) => Role::Arbitrary,

            (VertexId | InstanceId, Assembler) => Role::System,
            (InstanceId, _) if carries_vertices => Role::Arbitrary,

            // These mean nothing until there is a vertex to rasterize.
            (
                Position | ClipDistance | CullDistance | RenderTargetIndex | ViewportIndex,
                Assembler | Patch,
            ) => Role::Arbitrary,
            (Position, _) if carries_vertices || point == MeshVertex => Role::System,
            (ClipDistance | CullDistance, _) if carries_vertices || point == MeshVertex => {
                Role::ClipOrCull
            }
            (RenderTargetIndex | ViewportIndex | ShadingRate, _)
                if carries_vertices || point == MeshPrimitive =>
            {
                Role::System
            }

            (PrimitiveId, MeshPrimitive) => Role::System,
            (PrimitiveId | IsFrontFace, GeometryOutput | PixelInput) => Role::Generated,
            (TessFactor | InsideTessFactor, Patch) => Role::TessFactor,
            (PrimitiveId, GeometryInput)
            | (SampleIndex | Barycentrics, PixelInput)
            | (CullPrimitive, MeshPrimitive) => Role::Unpacked,
            _ => return None,
        })
    }
}
