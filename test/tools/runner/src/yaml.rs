//! Reads a pipeline in the format of llvm/offload-test-suite.

use crate::format::{Format, Rule};
use crate::pipeline::{Buffer, Check, Pipeline};
use anyhow::{Context, Result, bail};
use libyaml_safer::{EventData, Parser};
use std::str::FromStr;

/// Scalars stay text, so `-0` and 64-bit values keep their meaning.
enum Yaml {
    Scalar(String),
    Sequence(Vec<Yaml>),
    /// Keys and values in turn.
    Mapping(Vec<Yaml>),
}

/// Reads nodes up to the end of the enclosing one.
fn nodes(parser: &mut Parser<&[u8]>) -> Result<Vec<Yaml>> {
    let mut found = Vec::new();
    loop {
        found.push(match parser.parse()?.data {
            EventData::Scalar { value, .. } => Yaml::Scalar(value),
            EventData::SequenceStart { .. } => Yaml::Sequence(nodes(parser)?),
            EventData::MappingStart { .. } => Yaml::Mapping(nodes(parser)?),
            EventData::StreamStart { .. } | EventData::DocumentStart { .. } => continue,
            _ => return Ok(found),
        });
    }
}

pub fn parse(text: &str) -> Result<Pipeline> {
    let mut parser = Parser::new();
    parser.set_input(text.as_bytes());
    let root = &nodes(&mut parser)?.pop().context("the file is empty")?;

    let mut pipeline = Pipeline { groups: [1; 3], ..Pipeline::default() };
    if let Some(dispatch) = child(root, "DispatchParameters") {
        for (group, count) in pipeline.groups.iter_mut().zip(list(dispatch, "DispatchGroupCount")) {
            *group = scalar(count).parse()?;
        }
    }
    pipeline.buffers = list(root, "Buffers").iter().map(buffer).collect::<Result<_>>()?;
    for resource in list(root, "DescriptorSets").iter().flat_map(|set| list(set, "Resources")) {
        let binding = child(resource, "DirectXBinding").context("a resource has no register")?;
        let buffer = pipeline.find(&field::<String>(resource, "Name")?)?;
        let kind: String = field(resource, "Kind")?;
        pipeline.bind(buffer, &kind, field(binding, "Space")?, field(binding, "Register")?)?;
    }
    for result in list(root, "Results") {
        let rule = match field::<String>(result, "Rule")?.as_str() {
            "BufferExact" => Rule::Exact,
            "BufferFloatEpsilon" => Rule::Absolute(field(result, "Epsilon")?),
            "BufferFloatULP" => Rule::Ulps(field(result, "ULPT")?),
            other => bail!("unknown rule {other}"),
        };
        let named = |key: &str| pipeline.find(&field::<String>(result, key)?);
        let (buffer, Buffer { format, slots, .. }) =
            (named("Actual")?, &pipeline.buffers[named("Expected")?]);
        pipeline.checks.push(Check { buffer, format: *format, rule, expected: slots.concat() });
    }
    Ok(pipeline)
}

fn buffer(node: &Yaml) -> Result<Buffer> {
    let format = Format::named(&field::<String>(node, "Format")?)?;
    let number = |key: &str| child(node, key).map_or(Ok(1), |_| field::<usize>(node, key));
    let row = |values: &[Yaml]| format.encode(values.iter().map(scalar));
    let slots = match list(node, "Data") {
        [] => {
            let value = format.encode([child(node, "FillValue").map_or("0", scalar)])?;
            let bytes = value.into_iter().cycle().take(field(node, "FillSize")?).collect();
            vec![bytes; number("ArraySize")?]
        }
        rows @ [Yaml::Sequence(_), ..] => {
            rows.iter().map(|values| row(items(values))).collect::<Result<_>>()?
        }
        values => vec![row(values)?],
    };
    Ok(Buffer { name: field(node, "Name")?, format, channels: number("Channels")?, slots })
}

fn scalar(node: &Yaml) -> &str {
    if let Yaml::Scalar(text) = node { text } else { "" }
}

fn items(node: &Yaml) -> &[Yaml] {
    if let Yaml::Sequence(items) = node { items } else { &[] }
}

fn child<'a>(node: &'a Yaml, key: &str) -> Option<&'a Yaml> {
    let Yaml::Mapping(entries) = node else {
        return None;
    };
    entries.chunks(2).find(|entry| scalar(&entry[0]) == key)?.get(1)
}

fn list<'a>(node: &'a Yaml, key: &str) -> &'a [Yaml] {
    child(node, key).map_or(&[], items)
}

fn field<T: FromStr>(node: &Yaml, key: &str) -> Result<T> {
    let value = child(node, key).and_then(|value| scalar(value).parse().ok());
    value.with_context(|| format!("missing or bad {key}"))
}
