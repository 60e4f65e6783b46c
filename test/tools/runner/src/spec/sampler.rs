//! How a texture is sampled.

use ash::vk;

pub struct Sampler {
    pub min: vk::Filter,
    pub mag: vk::Filter,
    pub mip: vk::SamplerMipmapMode,
    pub reduction: vk::SamplerReductionMode,
    pub address: [vk::SamplerAddressMode; 3],
    pub border: vk::BorderColor,
    pub comparison: Option<vk::CompareOp>,
    pub anisotropy: Option<f32>,
    pub lod_bias: f32,
    pub min_lod: f32,
    pub max_lod: f32,
}
