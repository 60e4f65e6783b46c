//! Vulkan's formats for the data of a spec.

use crate::spec::format::{Format, Number};
use anyhow::{Result, bail};
use ash::vk;

/// A 64-bit lane is two 32-bit channels, unless it is `wide`, for atomics.
pub fn texel_format(format: Format, channels: usize, wide: bool) -> Result<vk::Format> {
    // Vulkan numbers each group of formats in the order unsigned, signed, float.
    let kind = match format.number {
        Number::Unsigned | Number::Hex => 0,
        Number::Signed => 1,
        Number::Float => 2,
    };
    let unsigned = match (format.size, channels) {
        (8, 1) if wide => return Ok(vk::Format::R64_UINT),
        (8, 1) => return Ok(vk::Format::R32G32_UINT),
        (8, 2) => return Ok(vk::Format::R32G32B32A32_UINT),
        (4, 1) => vk::Format::R32_UINT,
        (4, 2) => vk::Format::R32G32_UINT,
        (4, 3) => vk::Format::R32G32B32_UINT,
        (4, 4) => vk::Format::R32G32B32A32_UINT,
        (2, 1) => vk::Format::R16_UINT,
        (2, 2) => vk::Format::R16G16_UINT,
        (2, 3) => vk::Format::R16G16B16_UINT,
        (2, 4) => vk::Format::R16G16B16A16_UINT,
        _ => bail!("no texel has {channels} channels of {format}"),
    };
    Ok(vk::Format::from_raw(unsigned.as_raw() + kind))
}
