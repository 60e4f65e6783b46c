//! Dispatches a compute shader.

use super::descriptors::Descriptors;
use super::job::Job;
use anyhow::Result;
use ash::vk;

impl Job<'_> {
    pub fn dispatch(&mut self, descriptors: Descriptors) -> Result<()> {
        let (core, [x, y, z]) = (&self.device.core, self.pipeline.groups);
        let stage = self.shader_stages()?[0];
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(descriptors.layout);
        let created = unsafe { core.create_compute_pipelines(Default::default(), &[info], None) };
        let pipeline = self.keep_pipeline(created)?;
        self.bind(vk::PipelineBindPoint::COMPUTE, pipeline, descriptors);
        unsafe { core.cmd_dispatch(self.commands, x, y, z) };
        Ok(())
    }
}
