//! Draws vertices or mesh groups to the render targets.

use super::descriptors::Descriptors;
use super::images::{Image, LAYOUT};
use super::job::Job;
use crate::spec::resource::Dimension;
use anyhow::{Context, Result, ensure};
use ash::vk;

pub struct Targets {
    pub colors: Vec<Image>,
    pub depth: Image,
    pub area: vk::Rect2D,
}

impl Job<'_> {
    pub fn draw(&mut self, descriptors: Descriptors) -> Result<()> {
        let targets = self.targets()?;
        let pipeline = self.render_pipeline(descriptors.layout, &targets)?;
        self.bind(vk::PipelineBindPoint::GRAPHICS, pipeline, descriptors);

        let colors = targets.colors.iter().map(|image| self.attachment(*image));
        let colors = colors.collect::<Result<Vec<_>>>()?;
        let mut depth = self.attachment(targets.depth)?;
        if self.pipeline.draw.depth_target.is_none() {
            depth.load_op = vk::AttachmentLoadOp::CLEAR;
            depth.clear_value.depth_stencil = vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 };
        }
        let info = vk::RenderingInfo::default()
            .render_area(targets.area)
            .layer_count(1)
            .color_attachments(&colors)
            .depth_attachment(&depth);
        unsafe { self.device.core.cmd_begin_rendering(self.commands, &info) };
        if self.program.has(vk::ShaderStageFlags::MESH_EXT) {
            let [x, y, z] = self.pipeline.groups;
            unsafe { self.device.mesh.cmd_draw_mesh_tasks(self.commands, x, y, z) };
        } else {
            self.draw_vertices()?;
        }
        unsafe { self.device.core.cmd_end_rendering(self.commands) };
        Ok(())
    }

    fn targets(&mut self) -> Result<Targets> {
        let draw = &self.pipeline.draw;
        let mut image = |buffer: usize| self.image(buffer, 0, Dimension::Plane);
        let colors =
            draw.targets.iter().map(|buffer| image(*buffer)).collect::<Result<Vec<_>>>()?;
        let depth = match draw.depth_target {
            Some(buffer) => image(buffer)?,
            None => self.scratch_depth(colors.first().map_or([1; 3], |it| it.texture.size))?,
        };
        let size @ [width, height, _] = depth.texture.size;
        ensure!(depth.texture.is_depth, "the format of a DepthTarget is Depth32");
        ensure!(colors.iter().all(|it| it.texture.size == size), "the targets differ in size");
        Ok(Targets { colors, depth, area: vk::Extent2D { width, height }.into() })
    }

    fn attachment(&mut self, image: Image) -> Result<vk::RenderingAttachmentInfo<'static>> {
        Ok(vk::RenderingAttachmentInfo::default()
            .image_view(self.view(image, Dimension::Plane, 1)?)
            .image_layout(LAYOUT)
            .load_op(vk::AttachmentLoadOp::LOAD)
            .store_op(vk::AttachmentStoreOp::STORE))
    }

    fn draw_vertices(&self) -> Result<()> {
        let (core, commands, draw) = (&self.device.core, self.commands, &self.pipeline.draw);
        let vertices = draw.vertices.map(|buffer| self.uploads[buffer][0]);
        let held = vertices.and_then(|it| (it.length as u32).checked_div(draw.stride() as u32));
        let count = draw.vertex_count.or(held).context("no VertexBuffer and no VertexCount")?;
        let capture = self.device.capture.fp();
        let (no_counters, from_start) = (std::ptr::null(), [0]);
        unsafe {
            if let Some(vertices) = vertices {
                core.cmd_bind_vertex_buffers(commands, 0, &[vertices.buffer], &from_start);
            }
            if let Some(buffer) = draw.capture {
                let to = self.uploads[buffer][0];
                let bind = capture.cmd_bind_transform_feedback_buffers_ext;
                bind(commands, 0, 1, &to.buffer, from_start.as_ptr(), &to.length);
                (capture.cmd_begin_transform_feedback_ext)(commands, 0, 0, no_counters, &0);
            }
            core.cmd_draw(commands, count, 1, 0, 0);
            if draw.capture.is_some() {
                (capture.cmd_end_transform_feedback_ext)(commands, 0, 0, no_counters, &0);
            }
        }
        Ok(())
    }
}
