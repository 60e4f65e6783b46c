//! The fixed-function state of a draw: Direct3D's coordinates, with no culling and no blending.

use super::draw::Targets;
use super::formats::texel_format;
use super::job::Job;
use crate::container::Element;
use anyhow::{Result, ensure};
use ash::vk::{self, ShaderStageFlags as Stage};

impl Job<'_> {
    pub fn render_pipeline(
        &mut self,
        layout: vk::PipelineLayout,
        targets: &Targets,
    ) -> Result<vk::Pipeline> {
        let draw = &self.pipeline.draw;
        self.check_stages()?;
        let stages = self.shader_stages()?;

        let buffers = [vk::VertexInputBindingDescription::default().stride(draw.stride() as u32)];
        let attributes = self.vertex_attributes()?;
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(draw.topology);
        let patches = vk::PipelineTessellationStateCreateInfo::default()
            .patch_control_points(draw.patch_points);

        // Direct3D's y axis points up.
        let (width, height) = (targets.area.extent.width as f32, targets.area.extent.height as f32);
        let viewports =
            [vk::Viewport::default().y(height).width(width).height(-height).max_depth(1.0)];
        let scissors = [targets.area];
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&viewports)
            .scissors(&scissors);
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .rasterizer_discard_enable(draw.capture.is_some())
            .front_face(vk::FrontFace::COUNTER_CLOCKWISE)
            .line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(draw.depth_test);

        let masks: Vec<_> =
            (0..targets.colors.len() as u32).map(|it| self.write_mask(it)).collect();
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&masks);
        let formats: Vec<_> = targets.colors.iter().map(|image| image.format).collect();
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&formats)
            .depth_attachment_format(targets.depth.format);

        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .layout(layout)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .tessellation_state(&patches)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .push_next(&mut rendering);
        let core = &self.device.core;
        let created = unsafe { core.create_graphics_pipelines(Default::default(), &[info], None) };
        self.keep_pipeline(created)
    }

    /// Lavapipe checks nothing, and crashes on stages that do not fit together.
    fn check_stages(&self) -> Result<()> {
        let has = |stage: Stage| self.program.has(stage);
        let draw = &self.pipeline.draw;
        let has_patches =
            draw.topology == vk::PrimitiveTopology::PATCH_LIST && draw.patch_points > 0;
        ensure!(
            has(Stage::VERTEX) != has(Stage::MESH_EXT),
            "a draw needs a vertex or a mesh shader"
        );
        ensure!(
            has(Stage::TESSELLATION_CONTROL) == has_patches
                && has(Stage::TESSELLATION_EVALUATION) == has_patches,
            "a hull shader, a domain shader, a PatchList and PatchControlPoints go together"
        );
        Ok(())
    }

    fn vertex_attributes(&self) -> Result<Vec<vk::VertexInputAttributeDescription>> {
        let mut described = Vec::new();
        for input in &self.program.inputs {
            let attribute = &self.pipeline.draw.attributes[input.attribute];
            described.push(vk::VertexInputAttributeDescription {
                location: input.location,
                binding: 0,
                format: texel_format(attribute.format, attribute.channels, false)?,
                offset: attribute.offset as u32,
            });
        }
        Ok(described)
    }

    /// The channels that the pixel shader does not declare keep their values.
    fn write_mask(&self, target: u32) -> vk::PipelineColorBlendAttachmentState {
        let name = format!("SV_Target{target}");
        let output = self.program.outputs.iter().find(|element| element.is_named(&name));
        let mask = output.map_or(0, |element: &Element| element.mask.into());
        vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::from_raw(mask))
    }
}
