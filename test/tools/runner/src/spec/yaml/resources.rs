//! `Buffers`, `Samplers` and `DescriptorSets`.

use super::node::Node;
use super::{COMPARISONS, optional_buffer_in};
use crate::spec::Pipeline;
use crate::spec::buffer::{Buffer, Texture};
use crate::spec::format::Format;
use crate::spec::resource::{self, Binding, HEAP, Kind, Register, Source};
use crate::spec::sampler::Sampler;
use anyhow::{Context, Result, ensure};
use ash::vk::{self, Filter, SamplerAddressMode, SamplerMipmapMode};

const FILTERS: &[(&str, Filter)] = &[("Linear", Filter::LINEAR), ("Nearest", Filter::NEAREST)];

const MIP_FILTERS: &[(&str, SamplerMipmapMode)] =
    &[("Nearest", SamplerMipmapMode::NEAREST), ("Linear", SamplerMipmapMode::LINEAR)];

const ADDRESS_MODES: &[(&str, SamplerAddressMode)] = &[
    ("Clamp", SamplerAddressMode::CLAMP_TO_EDGE),
    ("Repeat", SamplerAddressMode::REPEAT),
    ("Mirror", SamplerAddressMode::MIRRORED_REPEAT),
    ("Border", SamplerAddressMode::CLAMP_TO_BORDER),
    ("MirrorOnce", SamplerAddressMode::MIRROR_CLAMP_TO_EDGE),
];

pub fn buffer(node: &Node) -> Result<Buffer> {
    let name = node.field("Name")?;
    let format_name: String = node.field("Format")?;
    let is_depth = format_name == "Depth32";
    let format = Format::named(if is_depth { "Float32" } else { &format_name })?;
    let row = |values: &[Node]| format.encode(values.iter().map(Node::text));
    let slots = match node.list("Data") {
        [] => {
            let value = format.encode([node.child("FillValue").map_or("0", Node::text)])?;
            let bytes = value.into_iter().cycle().take(node.field("FillSize")?).collect();
            vec![bytes; node.optional("ArraySize")?.unwrap_or(1)]
        }
        rows @ [Node::Sequence(_), ..] => {
            rows.iter().map(|values| row(values.items())).collect::<Result<_>>()?
        }
        values => vec![row(values)?],
    };
    let channels = node.optional("Channels")?.unwrap_or(1);
    let texture = node.child("OutputProps").map(|shape| texture(shape, is_depth)).transpose()?;
    Ok(Buffer { name, format, channels, slots, texture })
}

fn texture(node: &Node, is_depth: bool) -> Result<Texture> {
    let count = |key: &str| -> Result<u32> {
        let count = node.optional(key)?.unwrap_or(1);
        ensure!(count > 0, "{key} is 0");
        Ok(count)
    };
    Ok(Texture {
        size: [count("Width")?, count("Height")?, count("Depth")?],
        layers: count("ArraySlices")?,
        mips: count("MipLevels")?,
        samples: count("Samples")?,
        is_depth,
    })
}

pub fn sampler(node: &Node) -> Result<Sampler> {
    let compares = node.section("Kind").text() == "SamplerComparison";
    Ok(Sampler {
        min: node.choice("MinFilter", FILTERS)?,
        mag: node.choice("MagFilter", FILTERS)?,
        mip: node.choice("MipFilter", MIP_FILTERS)?,
        reduction: vk::SamplerReductionMode::WEIGHTED_AVERAGE,
        address: [node.choice("Address", ADDRESS_MODES)?; 3],
        border: vk::BorderColor::FLOAT_TRANSPARENT_BLACK,
        comparison: compares.then_some(node.choice("ComparisonOp", COMPARISONS)?),
        anisotropy: None,
        lod_bias: node.optional("MipLODBias")?.unwrap_or(0.0),
        min_lod: node.optional("MinLOD")?.unwrap_or(0.0),
        max_lod: node.optional("MaxLOD")?.unwrap_or(vk::LOD_CLAMP_NONE),
    })
}

pub fn binding(node: &Node, root: &Node, pipeline: &Pipeline) -> Result<Binding> {
    let name: String = node.field("Name")?;
    ensure!(node.child("TilesMapped").is_none(), "{name}: tiled resources are not supported");
    let (class, kind) = resource::named(&node.field::<String>("Kind")?)?;
    let first = match node.optional("HeapIndex")? {
        Some(number) => Register { class, space: HEAP, number },
        None => {
            let place = node.section("DirectXBinding");
            let space = place.optional("Space")?.unwrap_or(0);
            Register { class, space, number: place.field("Register")? }
        }
    };
    let source = match kind {
        Kind::Sampler => {
            let is_named = |sampler: &Node| sampler.section("Name").text() == name;
            let found = root.list("Samplers").iter().position(is_named);
            Source::Sampler(found.with_context(|| format!("no sampler is named {name}"))?)
        }
        Kind::Scene => {
            let found = pipeline.scenes.tops.iter().position(|top| top.name == name);
            Source::Scene(found.with_context(|| format!("no TLAS is named {name}"))?)
        }
        _ => {
            let counter = optional_buffer_in(node, "Counter", pipeline)?;
            Source::Buffer { data: pipeline.find(&name)?, counter }
        }
    };
    Ok(Binding { first, kind, source })
}
