//! What to run shaders on, and what must come out. A SPEC file is read into a `Pipeline`.

pub mod buffer;
pub mod check;
mod comments;
pub mod draw;
pub mod format;
pub mod rays;
pub mod resource;
pub mod sampler;
mod yaml;

use anyhow::{Context, Result};
use buffer::Buffer;
use check::Check;
use resource::{Binding, Range, Source};
use std::fs;

#[derive(Default)]
pub struct Pipeline {
    pub buffers: Vec<Buffer>,
    pub samplers: Vec<sampler::Sampler>,
    pub scenes: rays::Scenes,
    pub bindings: Vec<Binding>,
    pub checks: Vec<Check>,
    /// How many thread groups, mesh groups or rays to start.
    pub groups: [u32; 3],
    pub draw: draw::Draw,
    pub shader_table: rays::ShaderTable,
}

/// One slot of a binding, as a shader's range sees it.
pub struct Bound {
    /// The distance from the range's first register.
    pub element: usize,
    pub source: Source,
    pub slot: usize,
}

impl Pipeline {
    pub fn read(path: &str) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {path}"))?;
        let parse = if path.ends_with(".yaml") { yaml::parse } else { comments::parse };
        parse(&String::from_utf8_lossy(&bytes)).with_context(|| format!("in {path}"))
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        let found = self.buffers.iter().position(|buffer| buffer.name == name);
        found.with_context(|| format!("no buffer is named {name}"))
    }

    /// All that is bound inside a range.
    pub fn bound_in(&self, range: &Range) -> Vec<Bound> {
        let mut found = Vec::new();
        for binding in self.bindings.iter().filter(|binding| range.can_see(binding)) {
            for slot in 0..self.slot_count(binding.source) {
                let number = binding.first.number + slot as u32;
                if let Some(element) = range.element_at(number) {
                    found.push(Bound { element, source: binding.source, slot });
                }
            }
        }
        found
    }

    fn slot_count(&self, source: Source) -> usize {
        match source {
            Source::Buffer { data, .. } => self.buffers[data].slots.len(),
            Source::Sampler(_) => 1,
            Source::Scene(scene) => self.scenes.tops[scene].slots.len(),
        }
    }

    /// The first difference of each check that fails.
    pub fn mismatches(&self) -> Vec<String> {
        let mismatch = |check: &Check| check.mismatch(&self.buffers[check.buffer]);
        self.checks.iter().filter_map(mismatch).collect()
    }
}
