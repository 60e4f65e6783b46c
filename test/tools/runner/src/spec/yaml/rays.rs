//! `AccelerationStructures`, `HitGroups` and `ShaderBindingTable`.

use super::node::Node;
use super::{buffer_in, optional_buffer_in};
use crate::spec::Pipeline;
use crate::spec::rays::{
    Bottom, Geometry, HitGroup, Instance, Scenes, ShaderTable, Shape, Top, Transform,
};
use anyhow::{Context, Result};
use ash::vk::GeometryInstanceFlagsKHR as Flags;

const IDENTITY: Transform = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0.];

const INSTANCE_FLAGS: &[(&str, Flags)] = &[
    ("TriangleCullDisable", Flags::TRIANGLE_FACING_CULL_DISABLE),
    ("TriangleFrontCounterclockwise", Flags::TRIANGLE_FLIP_FACING),
    ("ForceOpaque", Flags::FORCE_OPAQUE),
    ("ForceNonOpaque", Flags::FORCE_NO_OPAQUE),
];

pub fn scenes(node: &Node, pipeline: &Pipeline) -> Result<Scenes> {
    let bottoms = node.each("BLAS", |node| bottom(node, pipeline))?;
    let tops = node.each("TLAS", |node| top(node, &bottoms))?;
    Ok(Scenes { bottoms, tops })
}

fn bottom(node: &Node, pipeline: &Pipeline) -> Result<Bottom> {
    let mut geometries = node.each("Triangles", |node| triangles(node, pipeline))?;
    geometries.extend(node.each("AABBs", |node| boxes(node, pipeline))?);
    Ok(Bottom { name: node.field("Name")?, geometries })
}

fn triangles(node: &Node, pipeline: &Pipeline) -> Result<Geometry> {
    node.choice("VertexFormat", &[("RGB32Float", ())])?;
    let indices = optional_buffer_in(node, "IndexBuffer", pipeline)?;
    Ok(Geometry {
        buffer: buffer_in(node, "VertexBuffer", pipeline)?,
        stride: node.field("VertexStride")?,
        count: node.field("VertexCount")?,
        shape: Shape::Triangles { indices, transform: transform(node)? },
        is_opaque: node.optional("Opaque")?.unwrap_or(true),
    })
}

fn boxes(node: &Node, pipeline: &Pipeline) -> Result<Geometry> {
    Ok(Geometry {
        buffer: buffer_in(node, "AABBBuffer", pipeline)?,
        stride: node.field("AABBStride")?,
        count: node.field("AABBCount")?,
        shape: Shape::Boxes,
        is_opaque: node.optional("Opaque")?.unwrap_or(true),
    })
}

fn transform(node: &Node) -> Result<Transform> {
    let numbers = node.each("Transform", Node::value)?;
    if numbers.is_empty() {
        return Ok(IDENTITY);
    }
    numbers.try_into().ok().context("a Transform has 12 numbers")
}

fn top(node: &Node, bottoms: &[Bottom]) -> Result<Top> {
    let scene = |nodes: &[Node]| nodes.iter().map(|node| instance(node, bottoms)).collect();
    let slots = match node.list("Instances") {
        lists @ [Node::Sequence(_), ..] => {
            lists.iter().map(|list| scene(list.items())).collect::<Result<_>>()?
        }
        instances => vec![scene(instances)?],
    };
    Ok(Top { name: node.field("Name")?, slots })
}

fn instance(node: &Node, bottoms: &[Bottom]) -> Result<Instance> {
    let name: String = node.field("BLAS")?;
    let bottom = bottoms.iter().position(|bottom| bottom.name == name);
    let flags = node.each("InstanceFlags", |flag| flag.among(INSTANCE_FLAGS))?;
    Ok(Instance {
        bottom: bottom.with_context(|| format!("no BLAS is named {name}"))?,
        transform: transform(node)?,
        id: node.optional("InstanceID")?.unwrap_or(0),
        mask: node.optional("InstanceMask")?.unwrap_or(u8::MAX),
        hit_group_offset: node.optional("InstanceContributionToHitGroupIndex")?.unwrap_or(0),
        flags: flags.into_iter().fold(Flags::empty(), |all, flag| all | flag),
    })
}

pub fn shader_table(root: &Node) -> Result<ShaderTable> {
    let table = root.section("ShaderBindingTable");
    let name = |record: &Node| record.field::<String>("ShaderName");
    let limits = root.section("RayTracingPipelineConfig");
    Ok(ShaderTable {
        generation: table.child("RayGen").map(name).transpose()?,
        misses: table.each("Miss", name)?,
        hit_groups: table.each("HitGroup", |record| hit_group(root, &name(record)?))?,
        callables: table.each("Callable", name)?,
        recursion_depth: limits.optional("MaxTraceRecursionDepth")?.unwrap_or(1),
    })
}

fn hit_group(root: &Node, name: &str) -> Result<HitGroup> {
    let found = root.list("HitGroups").iter().find(|node| node.section("Name").text() == name);
    let node = found.with_context(|| format!("no hit group is named {name}"))?;
    Ok(HitGroup {
        closest_hit: node.optional("ClosestHit")?,
        any_hit: node.optional("AnyHit")?,
        intersection: node.optional("Intersection")?,
    })
}
