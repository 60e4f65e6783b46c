//! Reads a pipeline in the format of llvm/offload-test-suite. docs/running.md lists the keys.

mod draw;
mod node;
mod rays;
mod resources;

use super::Pipeline;
use super::check::Check;
use super::format::Rule;
use anyhow::{Result, bail};
use ash::vk::CompareOp;
use node::Node;

const COMPARISONS: &[(&str, CompareOp)] = &[
    ("Less", CompareOp::LESS),
    ("LessEqual", CompareOp::LESS_OR_EQUAL),
    ("Greater", CompareOp::GREATER),
    ("GreaterEqual", CompareOp::GREATER_OR_EQUAL),
    ("Equal", CompareOp::EQUAL),
    ("NotEqual", CompareOp::NOT_EQUAL),
    ("Always", CompareOp::ALWAYS),
    ("Never", CompareOp::NEVER),
];

pub fn parse(text: &str) -> Result<Pipeline> {
    let root = Node::parse(text)?;
    let mut pipeline = Pipeline { groups: [1; 3], ..Pipeline::default() };
    let counts = root.section("DispatchParameters").list("DispatchGroupCount");
    for (group, count) in pipeline.groups.iter_mut().zip(counts) {
        *group = count.value()?;
    }
    pipeline.buffers = root.each("Buffers", resources::buffer)?;
    pipeline.samplers = root.each("Samplers", resources::sampler)?;
    pipeline.scenes = rays::scenes(root.section("AccelerationStructures"), &pipeline)?;
    for set in root.list("DescriptorSets") {
        let bindings = set.each("Resources", |node| resources::binding(node, &root, &pipeline))?;
        pipeline.bindings.extend(bindings);
    }
    pipeline.draw = draw::draw(&root, &pipeline)?;
    pipeline.shader_table = rays::shader_table(&root)?;
    pipeline.checks = root.each("Results", |node| check(node, &pipeline))?;
    Ok(pipeline)
}

fn check(node: &Node, pipeline: &Pipeline) -> Result<Check> {
    let rule = match node.field::<String>("Rule")?.as_str() {
        "BufferExact" => Rule::Exact,
        "BufferFloatEpsilon" => Rule::Absolute(node.field("Epsilon")?),
        "BufferFloatULP" => Rule::Ulps(node.field("ULPT")?),
        other => bail!("unknown rule {other}"),
    };
    let expected = &pipeline.buffers[buffer_in(node, "Expected", pipeline)?];
    let buffer = buffer_in(node, "Actual", pipeline)?;
    Ok(Check { buffer, format: expected.format, rule, expected: expected.slots.concat() })
}

/// The buffer that a field names.
fn buffer_in(node: &Node, key: &str, pipeline: &Pipeline) -> Result<usize> {
    pipeline.find(&node.field::<String>(key)?)
}

fn optional_buffer_in(node: &Node, key: &str, pipeline: &Pipeline) -> Result<Option<usize>> {
    node.child(key).map(|name| pipeline.find(name.text())).transpose()
}
