//! Reads what the runner itself needs from a container: signatures and static samplers.

use crate::spec::format::Number;
use crate::spec::resource::{Class, Register};
use crate::spec::sampler::Sampler;
use anyhow::{Context, Result, ensure};
use ash::vk;
use std::{ffi::CStr, fs};

pub struct Container {
    pub path: String,
    pub bytes: Vec<u8>,
}

/// One row of a signature.
#[derive(Clone)]
pub struct Element {
    pub semantic: String,
    pub index: u32,
    pub is_system_value: bool,
    pub number: Number,
    pub register: u32,
    /// The columns that it takes.
    pub mask: u8,
}

impl Element {
    /// Whether this is `NAME2`, say. An index of 0 may be left out.
    pub fn is_named(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case(&format!("{}{}", self.semantic, self.index))
            || self.index == 0 && name.eq_ignore_ascii_case(&self.semantic)
    }

    pub fn column(&self) -> u32 {
        self.mask.trailing_zeros()
    }
}

impl Container {
    pub fn read(path: &str) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {path}"))?;
        ensure!(bytes.starts_with(b"DXBC"), "{path} is not a container");
        Ok(Self { path: path.into(), bytes })
    }

    /// Empty if there is no such part.
    fn part(&self, tag: &[u8; 4]) -> Result<&[u8]> {
        const PART_COUNT: u32 = 28;
        let [count] = words(&self.bytes, PART_COUNT)?;
        for index in 1..=count {
            let [start] = words(&self.bytes, PART_COUNT + 4 * index)?;
            let header @ [found, size] = words(&self.bytes, start)?;
            if found.to_le_bytes() == *tag {
                let body = &self.bytes[start as usize + size_of_val(&header)..];
                return body.get(..size as usize).context("the container is cut short");
            }
        }
        Ok(&[])
    }

    pub fn inputs(&self) -> Result<Vec<Element>> {
        signature(self.part(b"ISG1")?)
    }

    pub fn outputs(&self) -> Result<Vec<Element>> {
        signature(self.part(b"OSG1")?)
    }

    pub fn static_samplers(&self) -> Result<Vec<(Register, Sampler)>> {
        const VERSION_1_2: u32 = 3;
        let part = self.part(b"RTS0")?;
        if part.is_empty() {
            return Ok(Vec::new());
        }
        let [version, _parameter_count, _parameters, count, start] = words(part, 0)?;
        let flags_size = if version >= VERSION_1_2 { size_of::<u32>() } else { 0 };
        let stride = (size_of::<StaticSampler>() + flags_size) as u32;
        (0..count).map(|index| Ok(static_sampler(words(part, start + index * stride)?))).collect()
    }
}

fn words<const N: usize>(bytes: &[u8], start: u32) -> Result<[u32; N]> {
    let (words, _) = bytes.get(start as usize..).unwrap_or_default().as_chunks();
    let words: &[_; N] = words.first_chunk().context("the container is cut short")?;
    Ok(words.map(u32::from_le_bytes))
}

fn signature(part: &[u8]) -> Result<Vec<Element>> {
    const ELEMENT_SIZE: u32 = 32;
    if part.is_empty() {
        return Ok(Vec::new());
    }
    let [count, start] = words(part, 0)?;
    (0..count).map(|index| element(part, start + index * ELEMENT_SIZE)).collect()
}

fn element(part: &[u8], start: u32) -> Result<Element> {
    const UNSIGNED_TYPES: [u32; 2] = [1, 4];
    const SIGNED_TYPES: [u32; 2] = [2, 5];
    let [_stream, name, index, system_value, component_type, register, masks] = words(part, start)?;
    let name = CStr::from_bytes_until_nul(part.get(name as usize..).unwrap_or_default())?;
    let number = if UNSIGNED_TYPES.contains(&component_type) {
        Number::Unsigned
    } else if SIGNED_TYPES.contains(&component_type) {
        Number::Signed
    } else {
        Number::Float
    };
    let (semantic, is_system_value) = (name.to_string_lossy().into(), system_value != 0);
    Ok(Element { semantic, index, is_system_value, number, register, mask: masks as u8 })
}

type StaticSampler = [u32; 13];

fn static_sampler(fields: StaticSampler) -> (Register, Sampler) {
    const MIP_LINEAR: u32 = 0x1;
    const MAG_LINEAR: u32 = 0x4;
    const MIN_LINEAR: u32 = 0x10;
    const ANISOTROPIC: u32 = 0x40;
    const REDUCTION: u32 = 0x180;
    const COMPARISON: u32 = 0x80;
    const MINIMUM: u32 = 0x100;
    const MAXIMUM: u32 = 0x180;
    let [filter, u, v, w, bias, anisotropy, comparison, border, min_lod, max_lod, number, space, _] =
        fields;
    // Vulkan lists these choices in Direct3D's order. Direct3D counts some of them from 1.
    let linear = |bit: u32| i32::from(filter & bit != 0);
    let from_one = |choice: u32| choice as i32 - 1;
    let sampler = Sampler {
        min: vk::Filter::from_raw(linear(MIN_LINEAR)),
        mag: vk::Filter::from_raw(linear(MAG_LINEAR)),
        mip: vk::SamplerMipmapMode::from_raw(linear(MIP_LINEAR)),
        reduction: match filter & REDUCTION {
            MINIMUM => vk::SamplerReductionMode::MIN,
            MAXIMUM => vk::SamplerReductionMode::MAX,
            _ => vk::SamplerReductionMode::WEIGHTED_AVERAGE,
        },
        address: [u, v, w].map(|mode| vk::SamplerAddressMode::from_raw(from_one(mode))),
        border: match border {
            0 => vk::BorderColor::FLOAT_TRANSPARENT_BLACK,
            1 => vk::BorderColor::FLOAT_OPAQUE_BLACK,
            2 => vk::BorderColor::FLOAT_OPAQUE_WHITE,
            3 => vk::BorderColor::INT_OPAQUE_BLACK,
            _ => vk::BorderColor::INT_OPAQUE_WHITE,
        },
        comparison: (filter & REDUCTION == COMPARISON)
            .then_some(vk::CompareOp::from_raw(from_one(comparison))),
        anisotropy: (filter & ANISOTROPIC != 0).then_some(anisotropy as f32),
        lod_bias: f32::from_bits(bias),
        min_lod: f32::from_bits(min_lod),
        max_lod: f32::from_bits(max_lod),
    };
    (Register { class: Class::Sampler, space, number }, sampler)
}
