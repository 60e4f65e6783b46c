//! Registers, what a spec binds to them, and the ranges of them that shaders declare.

use anyhow::{Result, bail};

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    ReadOnly,
    Writable,
    Constants,
    Sampler,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Texture(Dimension),
    TypedBuffer,
    /// A byte-address or structured buffer.
    RawBuffer,
    Constants,
    Sampler,
    Scene,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dimension {
    Line,
    LineArray,
    Plane,
    PlaneArray,
    Volume,
    Cube,
    CubeArray,
}

/// The space that stands for a descriptor heap. Register numbers in it are heap indices.
pub const HEAP: u32 = u32::MAX;

pub const UNBOUNDED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub struct Register {
    pub class: Class,
    pub space: u32,
    pub number: u32,
}

/// An index into one of the pipeline's lists.
#[derive(Clone, Copy)]
pub enum Source {
    /// Without a buffer for the counter, it starts at 0.
    Buffer {
        data: usize,
        counter: Option<usize>,
    },
    Sampler(usize),
    Scene(usize),
}

pub struct Binding {
    /// The register of the source's first slot.
    pub first: Register,
    pub kind: Kind,
    pub source: Source,
}

/// A range of registers that a shader declares.
pub struct Range {
    pub first: Register,
    pub size: u32,
    pub kind: Kind,
    /// Whether this holds the hidden counters of the range, not its data.
    pub is_counters: bool,
}

impl Range {
    /// A shader has a range over the heap for each kind of resource that it takes from there.
    pub fn can_see(&self, binding: &Binding) -> bool {
        (binding.first.class, binding.first.space) == (self.first.class, self.first.space)
            && (self.first.space != HEAP || binding.kind == self.kind)
    }

    pub fn element_at(&self, number: u32) -> Option<usize> {
        let element = number.checked_sub(self.first.number)?;
        (element < self.size).then_some(element as usize)
    }
}

/// Reads the name of an HLSL resource type, such as `RWTexture2D`.
pub fn named(name: &str) -> Result<(Class, Kind)> {
    let (class, plain) = match name.strip_prefix("RW") {
        Some(plain) => (Class::Writable, plain),
        None => (Class::ReadOnly, name),
    };
    let kind = match plain {
        "ConstantBuffer" => return Ok((Class::Constants, Kind::Constants)),
        "Sampler" | "SamplerComparison" => return Ok((Class::Sampler, Kind::Sampler)),
        "AccelerationStructure" => Kind::Scene,
        "Buffer" => Kind::TypedBuffer,
        "StructuredBuffer" | "ByteAddressBuffer" => Kind::RawBuffer,
        "Texture1D" => Kind::Texture(Dimension::Line),
        "Texture1DArray" => Kind::Texture(Dimension::LineArray),
        "Texture2D" | "Texture2DMS" => Kind::Texture(Dimension::Plane),
        "Texture2DArray" | "Texture2DMSArray" => Kind::Texture(Dimension::PlaneArray),
        "Texture3D" => Kind::Texture(Dimension::Volume),
        "TextureCube" => Kind::Texture(Dimension::Cube),
        "TextureCubeArray" => Kind::Texture(Dimension::CubeArray),
        _ => bail!("resources of kind {name} are not supported"),
    };
    Ok((class, kind))
}
