//! One run on lavapipe. All of the calls into Vulkan are in this folder.
//!
//! Every `unsafe` block here rests on the same facts: there is one thread, each handle comes from
//! this device, and a `Job` frees its objects only after the queue is idle.

#[macro_use]
mod job;

mod compute;
mod descriptors;
mod device;
mod draw;
mod formats;
mod images;
mod memory;
mod rays;
mod render_pipeline;
mod scenes;

use crate::program::Program;
use crate::spec::Pipeline;
use anyhow::{Result, ensure};
use ash::vk::ShaderStageFlags as Stage;
pub use device::Device;
use job::Job;

/// Runs the program, and leaves the results in the pipeline's buffers.
pub fn run(device: &Device, program: &Program, pipeline: &mut Pipeline) -> Result<()> {
    let mut job = Job::new(device, program, pipeline)?;
    let descriptors = job.bind_resources()?;
    if program.has(Stage::COMPUTE) {
        ensure!(program.shaders.len() == 1, "a compute shader runs alone");
        job.dispatch(descriptors)?;
    } else if program.has(Stage::RAYGEN_KHR) {
        job.trace_rays(descriptors)?;
    } else {
        job.draw(descriptors)?;
    }
    let results = job.finish()?;
    for (buffer, slots) in pipeline.buffers.iter_mut().zip(results) {
        buffer.slots = slots;
    }
    Ok(())
}
