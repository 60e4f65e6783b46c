//! Textures and render targets. Each is filled from its buffer, and copied back after the run.

use super::formats::texel_format;
use super::job::Job;
use super::memory::Upload;
use crate::spec::buffer::{Buffer, Texture};
use crate::spec::resource::Dimension;
use anyhow::{Context, Result, ensure};
use ash::vk::{self, ImageUsageFlags as Usage, ImageViewType};

/// The one layout that allows every use.
pub const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

#[derive(Clone, Copy)]
pub struct Image {
    image: vk::Image,
    pub format: vk::Format,
    pub texture: Texture,
}

impl Image {
    fn aspect(&self) -> vk::ImageAspectFlags {
        if self.texture.is_depth {
            vk::ImageAspectFlags::DEPTH
        } else {
            vk::ImageAspectFlags::COLOR
        }
    }

    fn mips(&self, count: u32) -> vk::ImageSubresourceRange {
        let range = vk::ImageSubresourceRange::default().aspect_mask(self.aspect());
        range.level_count(count).layer_count(self.texture.layers)
    }

    /// Where each mip lies in the buffer.
    fn regions(&self, texel_size: usize) -> Vec<vk::BufferImageCopy> {
        let layers = vk::ImageSubresourceLayers::default()
            .aspect_mask(self.aspect())
            .layer_count(self.texture.layers);
        let mut regions = Vec::new();
        let mut offset = 0;
        for mip in 0..self.texture.mips {
            let [width, height, depth] = self.texture.mip_size(mip);
            let region = vk::BufferImageCopy::default()
                .buffer_offset(offset as u64)
                .image_subresource(layers.mip_level(mip))
                .image_extent(vk::Extent3D { width, height, depth });
            regions.push(region);
            offset += self.texture.texels_in(mip) * texel_size;
        }
        regions
    }
}

impl Job<'_> {
    /// The image of one slot of a buffer.
    pub fn image(&mut self, index: usize, slot: usize, dimension: Dimension) -> Result<Image> {
        if let Some(image) = self.images.get(&(index, slot)) {
            return Ok(*image);
        }
        let buffer @ Buffer { name, .. } = &self.pipeline.buffers[index];
        let texture = buffer.texture.with_context(|| format!("{name} has no OutputProps"))?;
        let texels: usize = (0..texture.mips).map(|mip| texture.texels_in(mip)).sum();
        let (size, found) = (texels * buffer.texel_size(), buffer.slots[slot].len());
        ensure!(found >= size, "{name} has {found} bytes, and its OutputProps need {size}");
        let format = texel_format(buffer.format, buffer.channels, true)?;
        let (image, memory) = self.new_image(texture, format, dimension)?;
        if texture.samples > 1 {
            // Vulkan copies nothing to such an image, so the texels repeat in lavapipe's own order.
            let texels = buffer.slots[slot].iter().cycle();
            memory.iter_mut().zip(texels).for_each(|(to, from)| *to = *from);
        } else {
            let Upload { buffer: from, .. } = self.uploads[index][slot];
            let (core, regions) = (&self.device.core, image.regions(buffer.texel_size()));
            unsafe {
                core.cmd_copy_buffer_to_image(self.commands, from, image.image, LAYOUT, &regions)
            };
        }
        self.images.insert((index, slot), image);
        Ok(image)
    }

    pub fn copy_images_back(&self) {
        for (&(index, slot), image) in self.images.iter().filter(|(_, it)| it.texture.samples == 1)
        {
            let Upload { buffer: to, .. } = self.uploads[index][slot];
            let regions = image.regions(self.pipeline.buffers[index].texel_size());
            let core = &self.device.core;
            unsafe {
                core.cmd_copy_image_to_buffer(self.commands, image.image, LAYOUT, to, &regions)
            };
        }
    }

    /// A depth target that nobody reads afterwards.
    pub fn scratch_depth(&mut self, size: [u32; 3]) -> Result<Image> {
        let texture = Texture { is_depth: true, ..Texture::plane(size) };
        Ok(self.new_image(texture, vk::Format::D32_SFLOAT, Dimension::Plane)?.0)
    }

    fn new_image<'memory>(
        &mut self,
        texture: Texture,
        color_format: vk::Format,
        dimension: Dimension,
    ) -> Result<(Image, &'memory mut [u8])>
    where
        Self: 'memory,
    {
        let (format, usage) = if texture.is_depth {
            (vk::Format::D32_SFLOAT, Usage::DEPTH_STENCIL_ATTACHMENT)
        } else {
            (color_format, Usage::COLOR_ATTACHMENT | Usage::STORAGE)
        };
        let [width, height, depth] = texture.size;
        let mut info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width, height, depth })
            .mip_levels(texture.mips)
            .array_layers(texture.layers)
            .samples(vk::SampleCountFlags::from_raw(texture.samples))
            .usage(usage | Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        match dimension {
            Dimension::Line | Dimension::LineArray => info.image_type = vk::ImageType::TYPE_1D,
            Dimension::Plane | Dimension::PlaneArray => {}
            Dimension::Volume => info.image_type = vk::ImageType::TYPE_3D,
            Dimension::Cube | Dimension::CubeArray => {
                ensure!(texture.layers.is_multiple_of(6), "a cube has 6 ArraySlices");
                info.flags = vk::ImageCreateFlags::CUBE_COMPATIBLE;
            }
        }
        let image =
            Image { image: create!(self, create_image, destroy_image, info), format, texture };
        let core = &self.device.core;
        let size = unsafe { core.get_image_memory_requirements(image.image) }.size;
        let (memory, mapped) = self.allocate(size)?;
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let layout = [vk::ImageMemoryBarrier::default()
            .image(image.image)
            .new_layout(LAYOUT)
            .subresource_range(image.mips(texture.mips))];
        unsafe {
            core.bind_image_memory(image.image, memory, 0)?;
            core.cmd_pipeline_barrier(
                self.commands,
                all,
                all,
                Default::default(),
                &[],
                &[],
                &layout,
            );
        }
        Ok((image, mapped))
    }

    /// A view of the first `mips` mips.
    pub fn view(&mut self, image: Image, dimension: Dimension, mips: u32) -> Result<vk::ImageView> {
        let view_type = match dimension {
            Dimension::Line => ImageViewType::TYPE_1D,
            Dimension::LineArray => ImageViewType::TYPE_1D_ARRAY,
            Dimension::Plane => ImageViewType::TYPE_2D,
            Dimension::PlaneArray => ImageViewType::TYPE_2D_ARRAY,
            Dimension::Volume => ImageViewType::TYPE_3D,
            Dimension::Cube => ImageViewType::CUBE,
            Dimension::CubeArray => ImageViewType::CUBE_ARRAY,
        };
        let info = vk::ImageViewCreateInfo::default()
            .image(image.image)
            .view_type(view_type)
            .format(image.format)
            .subresource_range(image.mips(mips));
        Ok(create!(self, create_image_view, destroy_image_view, info))
    }
}
