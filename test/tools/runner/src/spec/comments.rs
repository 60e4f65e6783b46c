//! Reads a pipeline from a shader's own comments, which start with `;` or `//`.
//!
//! ```text
//! ; BUFFER t0 Buffer channels=4 int32: 1 2 3 4
//! ; BUFFER u0 RWStructuredBuffer stride=4 space=0 count=4 float32: 0
//! ; GROUPS 2 1 1
//! ; EXPECT u0 float32 abs=0.001: 1 2 3 4
//! ```
//!
//! A buffer is named by its register. `count=` repeats the values up to that many. `width=` and
//! `height=` make it a texture or an image. Without `GROUPS`, one group is run.

use super::Pipeline;
use super::buffer::{Buffer, Texture};
use super::check::Check;
use super::format::{Format, Rule};
use super::resource::{self, Binding, Register, Source};
use anyhow::{Context, Result, bail, ensure};
use std::str::FromStr;

pub fn parse(text: &str) -> Result<Pipeline> {
    let mut pipeline = Pipeline { groups: [1; 3], ..Pipeline::default() };
    for (number, line) in text.lines().enumerate() {
        if let Some(comment) = line.strip_prefix("; ").or(line.strip_prefix("// ")) {
            directive(&mut pipeline, comment).with_context(|| format!("line {}", number + 1))?;
        }
    }
    ensure!(!pipeline.buffers.is_empty(), "there is no BUFFER line");
    Ok(pipeline)
}

fn directive(pipeline: &mut Pipeline, comment: &str) -> Result<()> {
    let (head, values) = comment.split_once(':').unwrap_or((comment, ""));
    let (options, words): (Vec<_>, Vec<_>) = head.split_whitespace().partition(|w| w.contains('='));
    let values = values.split_whitespace();
    match words[..] {
        ["BUFFER", name, kind, format] => {
            let format = Format::named(format)?;
            let count = option(&options, "count")?.unwrap_or(values.clone().count());
            let slots = vec![format.encode(values.cycle().take(count))?];
            let channels = option(&options, "channels")?.unwrap_or(1);
            let number = name.get(1..).context("bad register")?.parse()?;
            let space = option(&options, "space")?.unwrap_or(0);
            let (class, kind) = resource::named(kind)?;
            let first = Register { class, space, number };
            let source = Source::Buffer { data: pipeline.buffers.len(), counter: None };
            pipeline.bindings.push(Binding { first, kind, source });
            let size = option(&options, "width")?.zip(option(&options, "height")?);
            let texture = size.map(|(width, height)| Texture::plane([width, height, 1]));
            let name = name.into();
            pipeline.buffers.push(Buffer { name, format, channels, slots, texture });
        }
        ["EXPECT", name, format] => {
            let format = Format::named(format)?;
            let rule = option(&options, "abs")?.map_or(Rule::Exact, Rule::Absolute);
            let (buffer, expected) = (pipeline.find(name)?, format.encode(values)?);
            pipeline.checks.push(Check { buffer, format, rule, expected });
        }
        ["GROUPS", x, y, z] => pipeline.groups = [x.parse()?, y.parse()?, z.parse()?],
        [word @ ("BUFFER" | "EXPECT" | "GROUPS"), ..] => bail!("malformed {word} line"),
        _ => {}
    }
    Ok(())
}

fn option<T: FromStr>(options: &[&str], name: &str) -> Result<Option<T>> {
    let text = options.iter().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    text.map(|text| text.parse().ok().with_context(|| format!("bad {name}={text}"))).transpose()
}
