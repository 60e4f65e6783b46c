//! `Bindings`: the input and the targets of a render pipeline.

use super::node::Node;
use super::{COMPARISONS, optional_buffer_in};
use crate::spec::Pipeline;
use crate::spec::draw::{Attribute, Draw};
use crate::spec::format::Format;
use anyhow::Result;
use ash::vk::PrimitiveTopology;

const TOPOLOGIES: &[(&str, PrimitiveTopology)] = &[
    ("TriangleList", PrimitiveTopology::TRIANGLE_LIST),
    ("TriangleStrip", PrimitiveTopology::TRIANGLE_STRIP),
    ("LineList", PrimitiveTopology::LINE_LIST),
    ("PointList", PrimitiveTopology::POINT_LIST),
    ("PatchList", PrimitiveTopology::PATCH_LIST),
];

pub fn draw(root: &Node, pipeline: &Pipeline) -> Result<Draw> {
    let node = root.section("Bindings");
    let buffer = |key: &str| optional_buffer_in(node, key, pipeline);
    let mut targets = node.each("RenderTargets", |name| pipeline.find(name.text()))?;
    targets.extend(buffer("RenderTarget")?);
    Ok(Draw {
        vertices: buffer("VertexBuffer")?,
        attributes: node.each("VertexAttributes", attribute)?,
        vertex_count: root.section("DispatchParameters").optional("VertexCount")?,
        topology: node.choice("Topology", TOPOLOGIES)?,
        patch_points: node.optional("PatchControlPoints")?.unwrap_or(0),
        targets,
        depth_target: buffer("DepthTarget")?,
        depth_test: node.choice("DepthTest", COMPARISONS)?,
        capture: buffer("Capture")?,
    })
}

fn attribute(node: &Node) -> Result<Attribute> {
    Ok(Attribute {
        semantic: node.field("Name")?,
        format: Format::named(&node.field::<String>("Format")?)?,
        channels: node.field("Channels")?,
        offset: node.field("Offset")?,
    })
}
