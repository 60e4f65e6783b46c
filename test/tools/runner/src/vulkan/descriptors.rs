//! Binds each register that the shaders declare. One with nothing bound gets a null descriptor.

use super::formats::texel_format;
use super::images::LAYOUT;
use super::job::Job;
use super::memory::Upload;
use crate::spec::Bound;
use crate::spec::resource::{Class, Kind, Range, Source, UNBOUNDED};
use crate::spec::sampler::Sampler;
use crate::spirv;
use anyhow::{Result, bail};
use ash::vk::{self, DescriptorType};

const ALL_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::ALL;

/// Where each array of scenes starts in its binding.
const ROOT_CONSTANTS: [u8; 4] = [0; 4];

#[derive(Clone, Copy)]
pub struct Descriptors {
    pub layout: vk::PipelineLayout,
    set: vk::DescriptorSet,
}

/// The descriptors of one range. Vulkan reads the list that suits their type.
struct Elements {
    buffers: Vec<vk::DescriptorBufferInfo>,
    texels: Vec<vk::BufferView>,
    images: Vec<vk::DescriptorImageInfo>,
    scenes: Vec<vk::AccelerationStructureKHR>,
}

fn descriptor_type(range: &Range) -> DescriptorType {
    match (range.kind, range.first.class) {
        (Kind::Texture(_), Class::Writable) => DescriptorType::STORAGE_IMAGE,
        (Kind::Texture(_), _) => DescriptorType::SAMPLED_IMAGE,
        (Kind::TypedBuffer, Class::Writable) => DescriptorType::STORAGE_TEXEL_BUFFER,
        (Kind::TypedBuffer, _) => DescriptorType::UNIFORM_TEXEL_BUFFER,
        (Kind::RawBuffer, _) => DescriptorType::STORAGE_BUFFER,
        (Kind::Constants, _) => DescriptorType::UNIFORM_BUFFER,
        (Kind::Sampler, _) => DescriptorType::SAMPLER,
        (Kind::Scene, _) => DescriptorType::ACCELERATION_STRUCTURE_KHR,
    }
}

impl Job<'_> {
    pub fn bind_resources(&mut self) -> Result<Descriptors> {
        let (mut bindings, mut sizes) = (Vec::new(), Vec::new());
        for (index, range) in (0..).zip(&self.program.ranges) {
            let (ty, descriptor_count) = (descriptor_type(range), self.element_count(range) as u32);
            sizes.push(vk::DescriptorPoolSize { ty, descriptor_count });
            let binding = vk::DescriptorSetLayoutBinding::default()
                .binding(index)
                .descriptor_type(ty)
                .descriptor_count(descriptor_count)
                .stage_flags(ALL_STAGES);
            bindings.push(binding);
        }
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let layouts =
            [create!(self, create_descriptor_set_layout, destroy_descriptor_set_layout, info)];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = create!(self, create_descriptor_pool, destroy_descriptor_pool, info);
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        let set = unsafe { self.device.core.allocate_descriptor_sets(&info)?[0] };

        let scenes = self.build_scenes()?;
        for (index, range) in (0..).zip(&self.program.ranges) {
            let elements = self.elements(range, &scenes)?;
            let mut scenes = vk::WriteDescriptorSetAccelerationStructureKHR::default()
                .acceleration_structures(&elements.scenes);
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(index)
                .descriptor_type(descriptor_type(range))
                .buffer_info(&elements.buffers)
                .texel_buffer_view(&elements.texels)
                .image_info(&elements.images)
                .push_next(&mut scenes);
            unsafe { self.device.core.update_descriptor_sets(&[write], &[]) };
        }
        let size = ROOT_CONSTANTS.len() as u32;
        let constants = [vk::PushConstantRange { stage_flags: ALL_STAGES, offset: 0, size }];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&layouts)
            .push_constant_ranges(&constants);
        let layout = create!(self, create_pipeline_layout, destroy_pipeline_layout, info);
        Ok(Descriptors { layout, set })
    }

    /// Readies a pipeline to run, after all that was uploaded for it.
    pub fn bind(&self, point: vk::PipelineBindPoint, pipeline: vk::Pipeline, with: Descriptors) {
        self.barrier();
        let core = &self.device.core;
        unsafe {
            core.cmd_bind_pipeline(self.commands, point, pipeline);
            core.cmd_push_constants(self.commands, with.layout, ALL_STAGES, 0, &ROOT_CONSTANTS);
            core.cmd_bind_descriptor_sets(self.commands, point, with.layout, 0, &[with.set], &[]);
        }
    }

    fn element_count(&self, range: &Range) -> usize {
        if range.size != UNBOUNDED {
            return range.size as usize;
        }
        self.pipeline.bound_in(range).iter().map(|bound| bound.element + 1).max().unwrap_or(1)
    }

    fn elements(
        &mut self,
        range: &Range,
        scenes: &[Vec<vk::AccelerationStructureKHR>],
    ) -> Result<Elements> {
        let count = self.element_count(range);
        let mut all = Elements {
            buffers: vec![vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE); count],
            texels: vec![vk::BufferView::null(); count],
            images: vec![vk::DescriptorImageInfo::default().image_layout(LAYOUT); count],
            scenes: vec![vk::AccelerationStructureKHR::null(); count],
        };
        if range.kind == Kind::Sampler {
            // Vulkan has no null sampler.
            let plain = create!(self, create_sampler, destroy_sampler, Default::default());
            all.images.iter_mut().for_each(|element| element.sampler = plain);
        }
        let is_writable = range.first.class == Class::Writable;
        for Bound { element, source, slot } in self.pipeline.bound_in(range) {
            match (range.kind, source) {
                (Kind::Constants, Source::Buffer { data, .. }) => {
                    all.buffers[element].buffer = self.uploads[data][slot].buffer;
                }
                (Kind::RawBuffer, Source::Buffer { data, counter }) => {
                    let Upload { buffer, length, .. } = match (range.is_counters, counter) {
                        (false, _) => self.uploads[data][slot],
                        (true, Some(counter)) if slot < self.uploads[counter].len() => {
                            self.uploads[counter][slot]
                        }
                        (true, _) => self.upload(&[0u32])?,
                    };
                    all.buffers[element] =
                        vk::DescriptorBufferInfo { buffer, offset: 0, range: length };
                }
                (Kind::TypedBuffer, Source::Buffer { data, .. }) => {
                    all.texels[element] = self.texel_view(data, slot, is_writable)?;
                }
                (Kind::Texture(dimension), Source::Buffer { data, .. }) => {
                    let image = self.image(data, slot, dimension)?;
                    let mips = if is_writable { 1 } else { image.texture.mips };
                    all.images[element].image_view = self.view(image, dimension, mips)?;
                }
                (Kind::Sampler, Source::Sampler(index)) => {
                    all.images[element].sampler = self.sampler(&self.pipeline.samplers[index])?;
                }
                (Kind::Scene, Source::Scene(index)) => all.scenes[element] = scenes[index][slot],
                _ => bail!(
                    "the shader expects another kind of resource at register {} of space {}",
                    range.first.number + element as u32,
                    range.first.space
                ),
            }
        }
        Ok(all)
    }

    fn texel_view(
        &mut self,
        data: usize,
        slot: usize,
        is_writable: bool,
    ) -> Result<vk::BufferView> {
        let mut shaders = self.program.shaders.iter();
        let wide = is_writable && shaders.any(|shader| spirv::has_wide_texels(&shader.spirv));
        let (buffer, upload) = (&self.pipeline.buffers[data], self.uploads[data][slot]);
        let info = vk::BufferViewCreateInfo::default()
            .buffer(upload.buffer)
            .format(texel_format(buffer.format, buffer.channels, wide)?)
            .range(upload.length);
        Ok(create!(self, create_buffer_view, destroy_buffer_view, info))
    }

    fn sampler(&mut self, sampler: &Sampler) -> Result<vk::Sampler> {
        let [u, v, w] = sampler.address;
        let mut reduction =
            vk::SamplerReductionModeCreateInfo::default().reduction_mode(sampler.reduction);
        let info = vk::SamplerCreateInfo::default()
            .min_filter(sampler.min)
            .mag_filter(sampler.mag)
            .mipmap_mode(sampler.mip)
            .address_mode_u(u)
            .address_mode_v(v)
            .address_mode_w(w)
            .border_color(sampler.border)
            .compare_enable(sampler.comparison.is_some())
            .compare_op(sampler.comparison.unwrap_or_default())
            .anisotropy_enable(sampler.anisotropy.is_some())
            .max_anisotropy(sampler.anisotropy.unwrap_or(1.0))
            .mip_lod_bias(sampler.lod_bias)
            .min_lod(sampler.min_lod)
            .max_lod(sampler.max_lod)
            .push_next(&mut reduction);
        Ok(create!(self, create_sampler, destroy_sampler, info))
    }
}
