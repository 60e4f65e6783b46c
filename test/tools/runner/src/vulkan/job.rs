//! The objects and the commands of one run.

use super::device::Device;
use super::images::Image;
use super::memory::Upload;
use crate::program::Program;
use crate::spec::Pipeline;
use anyhow::{Context, Result};
use ash::vk;
use std::collections::BTreeMap;

/// Creates an object that lives as long as the job.
macro_rules! create {
    ($job:ident, $create:ident, $destroy:ident, $info:expr) => {
        create!($job, core, $create, $destroy, $info)
    };
    ($job:ident, $functions:ident, $create:ident, $destroy:ident, $info:expr) => {{
        let functions = &$job.device.$functions;
        let object = unsafe { functions.$create(&$info, None)? };
        $job.cleanups.push(Box::new(move || unsafe { functions.$destroy(object, None) }));
        object
    }};
}

pub struct Job<'a> {
    pub device: &'a Device,
    pub program: &'a Program,
    pub pipeline: &'a Pipeline,
    pub commands: vk::CommandBuffer,
    /// Each slot of each of the pipeline's buffers.
    pub uploads: Vec<Vec<Upload>>,
    /// The images that were filled from those, by buffer and slot.
    pub images: BTreeMap<(usize, usize), Image>,
    pub cleanups: Vec<Box<dyn FnOnce() + 'a>>,
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.cleanups.drain(..).rev().for_each(|cleanup| cleanup());
    }
}

impl<'a> Job<'a> {
    /// Uploads the buffers, and starts to record commands.
    pub fn new(device: &'a Device, program: &'a Program, pipeline: &'a Pipeline) -> Result<Self> {
        let mut job = Self {
            device,
            program,
            pipeline,
            commands: vk::CommandBuffer::null(),
            uploads: Vec::new(),
            images: BTreeMap::new(),
            cleanups: Vec::new(),
        };
        let info = vk::CommandPoolCreateInfo::default();
        let pool = create!(job, create_command_pool, destroy_command_pool, info);
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool);
        unsafe {
            job.commands = device.core.allocate_command_buffers(&info.command_buffer_count(1))?[0];
            device.core.begin_command_buffer(job.commands, &Default::default())?;
        }
        for buffer in &pipeline.buffers {
            let slots =
                buffer.slots.iter().map(|bytes| job.upload(bytes)).collect::<Result<_>>()?;
            job.uploads.push(slots);
        }
        Ok(job)
    }

    /// Makes later commands wait for earlier ones.
    pub fn barrier(&self) {
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let memory = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)];
        let (core, flags) = (&self.device.core, vk::DependencyFlags::empty());
        unsafe { core.cmd_pipeline_barrier(self.commands, all, all, flags, &memory, &[], &[]) };
    }

    pub fn shader_stages(&mut self) -> Result<Vec<vk::PipelineShaderStageCreateInfo<'static>>> {
        let mut stages = Vec::new();
        for shader in &self.program.shaders {
            let info = vk::ShaderModuleCreateInfo::default().code(&shader.spirv);
            let module = create!(self, create_shader_module, destroy_shader_module, info);
            let stage = vk::PipelineShaderStageCreateInfo::default().name(c"main");
            stages.push(stage.stage(shader.stage).module(module));
        }
        Ok(stages)
    }

    /// Takes over the one pipeline that was just created.
    pub fn keep_pipeline(
        &mut self,
        created: Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> Result<vk::Pipeline> {
        let core = &self.device.core;
        let pipeline = created.map_err(|(_, error)| error).context("lavapipe refused a shader")?[0];
        self.cleanups.push(Box::new(move || unsafe { core.destroy_pipeline(pipeline, None) }));
        Ok(pipeline)
    }

    /// Runs the commands, and returns each slot of each buffer.
    pub fn finish(self) -> Result<Vec<Vec<Vec<u8>>>> {
        self.barrier();
        self.copy_images_back();
        let (core, commands) = (&self.device.core, [self.commands]);
        unsafe {
            core.end_command_buffer(self.commands)?;
            let queue = core.get_device_queue(0, 0);
            let submit = vk::SubmitInfo::default().command_buffers(&commands);
            core.queue_submit(queue, &[submit], vk::Fence::null())?;
            core.queue_wait_idle(queue)?;
        }
        Ok(self.uploads.iter().map(|slots| slots.iter().map(Upload::bytes).collect()).collect())
    }
}
