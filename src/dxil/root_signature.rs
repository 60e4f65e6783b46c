//! Root signatures, and the rules for their registers.

use std::{collections::BTreeSet, fmt};

use super::{
    resource::{Binding, Class, overlaps},
    shader::Record,
    shader_model::Stage,
};

pub const NEWEST_VERSION: u32 = 3;

pub struct RootSignature {
    /// 1, 2 and 3 stand for Direct3D's 1.0, 1.1 and 1.2.
    pub version: u32,
    pub flags: u32,
    pub parameters: Vec<Parameter>,
    pub samplers: Vec<StaticSampler>,
}

pub struct Parameter {
    pub kind: ParameterKind,
    /// An index into [`VISIBILITIES`].
    pub visibility: u32,
    /// Only a table has other than one.
    pub ranges: Vec<Range>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ParameterKind {
    Table,
    /// With the number of 32-bit values.
    Constants(u32),
    Descriptor,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Range {
    pub class: Class,
    pub binding: Binding,
    /// From the start of the table. `u32::MAX` appends.
    pub offset: u32,
    pub flags: u32,
}

pub struct StaticSampler {
    /// From the filter to the greatest level of detail, as the container stores them.
    pub state: [u32; 10],
    /// Holds the register and the flags.
    pub range: Range,
    pub visibility: u32,
}

/// Each visibility's name and stage, and the root flag that denies the stage access.
pub const VISIBILITIES: [(&str, Stage, u32); 8] = [
    ("All", Stage::Compute, 0),
    ("Vertex", Stage::Vertex, 0x2),
    ("Hull", Stage::Hull, 0x4),
    ("Domain", Stage::Domain, 0x8),
    ("Geometry", Stage::Geometry, 0x10),
    ("Pixel", Stage::Pixel, 0x20),
    ("Amplification", Stage::Amplification, 0x100),
    ("Mesh", Stage::Mesh, 0x200),
];

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Problem {
    #[error(
        "Samplers cannot be mixed with other resource types in a descriptor table, \
         {0}(location={1})"
    )]
    Mixed(Class, usize),
    #[error("Overflow for shader register range: {0}.")]
    RegisterOverflow(Range),
    #[error("Offset overflow for descriptor range: {0}.")]
    OffsetOverflow(Range),
    #[error("Range {0} cannot be appended after an unbounded range")]
    AfterUnbounded(Range),
    #[error("resource {0:#} overlaps with resource {1:#}")]
    Overlap(Range, Range),
    #[error("{0} register {lower} in space {space} does not have a binding in the Root Signature",
        lower = .1.lower, space = .1.space)]
    Unbound(Class, Binding),
    #[error(
        "{0} at register {lower} and space {space} is bound to a texture or typed buffer. \
         A root descriptor takes only a raw or structured buffer",
        lower = .1.lower, space = .1.space
    )]
    Typed(Class, Binding),
    #[error("UAV at register {} and space {} has a counter, which a root descriptor cannot hold",
        .0.lower, .0.space)]
    Counter(Binding),
    #[error(
        "Shader has root bindings but root signature uses a DENY flag to disallow \
         root binding access to the shader stage."
    )]
    Denied,
}

/// The first register, or with `{:#}` all of them.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Range { class, binding: binding @ Binding { space, lower, .. }, .. } = *self;
        match f.alternate() {
            true => write!(f, "{class} (space={space}, registers=[{lower}, {}])", binding.upper()),
            false => write!(f, "{class}(register={lower}, space={space})"),
        }
    }
}

fn check_table(ranges: &[Range], location: usize) -> Result<(), Problem> {
    let is_sampler = |range: &Range| range.class == Class::Sampler;
    if let Some(other) = ranges.iter().rfind(|range| !is_sampler(range))
        && ranges.iter().any(is_sampler)
    {
        return Err(Problem::Mixed(other.class, location));
    }
    let mut next = Some(0);
    for &range in ranges {
        let start = if range.offset == u32::MAX { next } else { Some(u64::from(range.offset)) };
        let start = start.ok_or(Problem::AfterUnbounded(range))?;
        let size = (range.binding.size != Binding::UNBOUNDED).then_some(range.binding.size);
        let overflows = |start: u64| start + u64::from(size.unwrap_or(1)) > 1 << 32;
        if overflows(range.binding.lower.into()) {
            return Err(Problem::RegisterOverflow(range));
        }
        if overflows(start) {
            return Err(Problem::OffsetOverflow(range));
        }
        next = size.map(|size| start + u64::from(size));
    }
    Ok(())
}

impl RootSignature {
    /// The first fault of each descriptor table.
    pub fn table_problems(&self) -> impl Iterator<Item = Problem> {
        let tables = self.parameters.iter().filter(|p| p.kind == ParameterKind::Table);
        tables.enumerate().filter_map(|(at, table)| check_table(&table.ranges, at).err())
    }

    /// The ranges that one visibility sees, in order. `true` marks a root descriptor.
    fn visible(&self, visibility: usize) -> Vec<(Range, bool)> {
        let sees = |own: u32| own == 0 || own as usize == visibility;
        let parameters = self.parameters.iter().filter(|p| sees(p.visibility));
        let samplers = self.samplers.iter().filter(|sampler| sees(sampler.visibility));
        let mut ranges: Vec<_> = parameters
            .flat_map(|p| {
                p.ranges.iter().map(|&range| (range, p.kind == ParameterKind::Descriptor))
            })
            .chain(samplers.map(|sampler| (sampler.range, false)))
            .collect();
        ranges.sort();
        ranges
    }

    /// The registers that some stage sees twice.
    pub fn overlaps(&self) -> BTreeSet<Problem> {
        let mut problems = BTreeSet::new();
        for ranges in (0..VISIBILITIES.len()).map(|visibility| self.visible(visibility)) {
            let pairs = overlaps(&ranges, |(range, _)| (range.class, range.binding));
            problems.extend(pairs.map(|(first, second)| Problem::Overlap(second.0, first.0)));
        }
        problems
    }

    /// Checks that a stage can reach a shader's resources, and gives the index of each it cannot.
    pub fn unreachable(&self, stage: Stage, resources: &[Record]) -> Vec<(usize, Problem)> {
        let visibility = VISIBILITIES.iter().position(|known| known.1 == stage).unwrap_or(0);
        let ranges = self.visible(visibility);
        let problem = |&Record { binding, description, has_counter, .. }: &Record| {
            let (class, Binding { space, lower, size }) = (description.class, binding);
            // An unbounded array needs only its first register.
            let last = if size == Binding::UNBOUNDED { lower } else { binding.upper() };
            let start = |range: &Range| (range.class, range.binding.space, range.binding.lower);
            let before = ranges.partition_point(|(range, _)| start(range) <= (class, space, lower));
            let cover = ranges[..before].last().filter(|(range, _)| {
                range.class == class
                    && range.binding.space == space
                    && range.binding.upper() >= last
            });
            match cover {
                None => Some(Problem::Unbound(class, binding)),
                Some((_, true)) if description.kind.is_typed() => {
                    Some(Problem::Typed(class, binding))
                }
                Some((_, true)) if has_counter => Some(Problem::Counter(binding)),
                _ => (self.flags & VISIBILITIES[visibility].2 != 0).then_some(Problem::Denied),
            }
        };
        resources.iter().enumerate().filter_map(|(at, one)| Some((at, problem(one)?))).collect()
    }
}
