//! The input and the targets of a render pipeline. Numbers are indices of the pipeline's buffers.

use super::format::Format;
use ash::vk;

#[derive(Default)]
pub struct Draw {
    pub vertices: Option<usize>,
    pub attributes: Vec<Attribute>,
    /// By default, as many as the vertex buffer holds.
    pub vertex_count: Option<u32>,
    pub topology: vk::PrimitiveTopology,
    pub patch_points: u32,
    pub targets: Vec<usize>,
    /// Without one, depth is tested against a target that is cleared to 1.
    pub depth_target: Option<usize>,
    pub depth_test: vk::CompareOp,
    /// Gets the output registers of each vertex that leaves the last shader, in place of drawing.
    pub capture: Option<usize>,
}

pub struct Attribute {
    /// Such as `POSITION` or `TEXCOORD1`.
    pub semantic: String,
    pub format: Format,
    pub channels: usize,
    pub offset: usize,
}

impl Draw {
    /// Vertices have no padding after their last attribute.
    pub fn stride(&self) -> usize {
        let end = |it: &Attribute| it.offset + it.format.size * it.channels;
        self.attributes.iter().map(end).max().unwrap_or(0)
    }
}
