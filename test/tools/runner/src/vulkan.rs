//! One dispatch on lavapipe. All of the calls into Vulkan are here.
//!
//! Every `unsafe` block rests on the same facts: there is one thread, each handle comes from this
//! device, and a `Job` frees its objects only after the queue is idle.

use crate::format::Number;
use crate::pipeline::{Buffer, Pipeline};
use crate::translate::{Range, Shader};
use anyhow::{Context, Result, bail};
use ash::vk::{self, DescriptorType};
use std::{env, path::PathBuf, slice};

pub struct Device {
    _library: ash::Entry,
    device: ash::Device,
    pub wave_size: u32,
}

impl Device {
    /// Opens the lavapipe that is installed under `$LAVAPIPE`, with waves of 8 unless Mesa's
    /// `LP_NATIVE_VECTOR_WIDTH` says otherwise.
    pub fn open() -> Result<Self> {
        let prefix = PathBuf::from(
            env::var_os("LAVAPIPE").context("LAVAPIPE is not set: use scripts/lavapipe")?,
        );
        let width = env::var("LP_NATIVE_VECTOR_WIDTH").unwrap_or("256".into());
        unsafe {
            env::set_var("VK_DRIVER_FILES", prefix.join("share/vulkan/icd.d"));
            env::set_var("LP_NATIVE_VECTOR_WIDTH", &width);
            env::set_var("MESA_SHADER_CACHE_DISABLE", "true");
            let library = ash::Entry::load_from(prefix.join("lib/libvulkan.so.1"))?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let info = vk::InstanceCreateInfo::default().application_info(&application);
            let instance = library.create_instance(&info, None)?;
            let physical = *instance.enumerate_physical_devices()?.first().context("no device")?;

            let mut v11 = vk::PhysicalDeviceVulkan11Features::default();
            let mut v12 = vk::PhysicalDeviceVulkan12Features::default();
            let mut v13 = vk::PhysicalDeviceVulkan13Features::default();
            let mut robust = vk::PhysicalDeviceRobustness2FeaturesEXT::default();
            let mut atomics = vk::PhysicalDeviceShaderImageAtomicInt64FeaturesEXT::default();
            let mut reconverge = vk::PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR::default();
            let mut quads = vk::PhysicalDeviceShaderQuadControlFeaturesKHR::default();
            let mut derivatives = vk::PhysicalDeviceComputeShaderDerivativesFeaturesNV::default();
            let mut features = vk::PhysicalDeviceFeatures2::default()
                .push_next(&mut v11)
                .push_next(&mut v12)
                .push_next(&mut v13)
                .push_next(&mut robust)
                .push_next(&mut atomics)
                .push_next(&mut reconverge)
                .push_next(&mut quads)
                .push_next(&mut derivatives);
            instance.get_physical_device_features2(physical, &mut features);
            let extensions = [
                c"VK_EXT_robustness2",
                c"VK_EXT_shader_image_atomic_int64",
                c"VK_KHR_shader_maximal_reconvergence",
                c"VK_KHR_shader_quad_control",
                c"VK_KHR_compute_shader_derivatives",
            ]
            .map(|name| name.as_ptr());
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .enabled_extension_names(&extensions)
                .push_next(&mut features);
            let device = instance.create_device(physical, &info, None)?;
            Ok(Self { _library: library, device, wave_size: width.parse::<u32>()? / 32 })
        }
    }

    /// Runs the shader, and leaves the results in the pipeline's buffers.
    pub fn dispatch(&self, shader: &Shader, pipeline: &mut Pipeline) -> Result<()> {
        let mut job = Job { device: &self.device, cleanups: Vec::new() };
        let upload = |buffer: &Buffer| buffer.slots.iter().map(|bytes| job.upload(bytes)).collect();
        let uploads: Vec<Vec<Upload>> =
            pipeline.buffers.iter().map(upload).collect::<Result<_>>()?;
        let (layout, set) = job.descriptors(shader, pipeline, &uploads)?;
        job.run(shader, layout, set, pipeline.groups)?;
        let slots = pipeline.buffers.iter_mut().flat_map(|buffer| &mut buffer.slots);
        for (slot, upload) in slots.zip(uploads.iter().flatten()) {
            let length = slot.len();
            slot.copy_from_slice(unsafe { slice::from_raw_parts(upload.mapped, length) });
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Upload {
    buffer: vk::Buffer,
    mapped: *mut u8,
    length: u64,
}

/// The objects of one dispatch.
struct Job<'a> {
    device: &'a ash::Device,
    cleanups: Vec<Box<dyn FnOnce() + 'a>>,
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.cleanups.drain(..).rev().for_each(|cleanup| cleanup());
    }
}

/// Creates an object that lives as long as the job.
macro_rules! create {
    ($job:ident, $create:ident, $destroy:ident, $info:expr) => {{
        let device = $job.device;
        let object = unsafe { device.$create(&$info, None)? };
        $job.cleanups.push(Box::new(move || unsafe { device.$destroy(object, None) }));
        object
    }};
}

impl Job<'_> {
    fn upload(&mut self, bytes: &[u8]) -> Result<Upload> {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::STORAGE_BUFFER
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_TEXEL_BUFFER
            | Usage::UNIFORM_TEXEL_BUFFER;
        // Constant buffers come in units of 256 bytes.
        let size = bytes.len().max(1).next_multiple_of(256) as u64;
        let buffer = create!(
            self,
            create_buffer,
            destroy_buffer,
            vk::BufferCreateInfo::default().size(size).usage(usage)
        );
        // Lavapipe's first memory type is visible to the host, and coherent.
        let memory = create!(
            self,
            allocate_memory,
            free_memory,
            vk::MemoryAllocateInfo::default().allocation_size(size)
        );
        unsafe {
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            let mapped = self.device.map_memory(memory, 0, size, Default::default())?.cast::<u8>();
            mapped.write_bytes(0, size as usize);
            mapped.copy_from(bytes.as_ptr(), bytes.len());
            Ok(Upload { buffer, mapped, length: bytes.len() as u64 })
        }
    }

    /// Binds each register that the shader declares. One with no buffer gets a null descriptor.
    fn descriptors(
        &mut self,
        shader: &Shader,
        pipeline: &Pipeline,
        uploads: &[Vec<Upload>],
    ) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let slots = |range: &Range| -> Vec<_> {
            pipeline.slots_from(range.first).filter(|slot| slot.0 < range.size).collect()
        };
        let (mut bindings, mut sizes) = (Vec::new(), Vec::new());
        for (index, range) in (0..).zip(&shader.ranges) {
            let bound = slots(range).iter().map(|slot| slot.0 + 1).max().unwrap_or(1);
            let count = if range.size == u32::MAX { bound } else { range.size };
            sizes.push(vk::DescriptorPoolSize { ty: range.descriptor, descriptor_count: count });
            bindings.push(
                vk::DescriptorSetLayoutBinding::default()
                    .binding(index)
                    .descriptor_type(range.descriptor)
                    .descriptor_count(count)
                    .stage_flags(vk::ShaderStageFlags::COMPUTE),
            );
        }
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let layouts =
            [create!(self, create_descriptor_set_layout, destroy_descriptor_set_layout, info)];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = create!(self, create_descriptor_pool, destroy_descriptor_pool, info);
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        let set = unsafe { self.device.allocate_descriptor_sets(&info)?[0] };

        for (range, binding) in shader.ranges.iter().zip(bindings) {
            let mut views = vec![vk::BufferView::null(); binding.descriptor_count as usize];
            let mut buffers =
                vec![vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE); views.len()];
            for (element, buffer, slot) in slots(range) {
                let upload =
                    if range.counter { self.upload(&[0; 4])? } else { uploads[buffer][slot] };
                let whole = &mut buffers[element as usize];
                whole.buffer = upload.buffer;
                match range.descriptor {
                    DescriptorType::UNIFORM_BUFFER => {}
                    DescriptorType::STORAGE_BUFFER => whole.range = upload.length,
                    _ => {
                        let wide = range.first.class == 'u' && shader.has_wide_texels();
                        let format = texel_format(&pipeline.buffers[buffer], wide)?;
                        let info = vk::BufferViewCreateInfo::default()
                            .buffer(upload.buffer)
                            .format(format)
                            .range(upload.length);
                        views[element as usize] =
                            create!(self, create_buffer_view, destroy_buffer_view, info);
                    }
                }
            }
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(binding.binding)
                .descriptor_type(range.descriptor)
                .buffer_info(&buffers)
                .texel_buffer_view(&views);
            unsafe { self.device.update_descriptor_sets(&[write], &[]) };
        }
        Ok((layouts[0], set))
    }

    fn run(
        &mut self,
        shader: &Shader,
        layout: vk::DescriptorSetLayout,
        set: vk::DescriptorSet,
        [x, y, z]: [u32; 3],
    ) -> Result<()> {
        let (device, layouts, compute) = (self.device, [layout], vk::PipelineBindPoint::COMPUTE);
        let info = vk::ShaderModuleCreateInfo::default().code(&shader.spirv);
        let module = create!(self, create_shader_module, destroy_shader_module, info);
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts);
        let layout = create!(self, create_pipeline_layout, destroy_pipeline_layout, info);
        let pool = create!(
            self,
            create_command_pool,
            destroy_command_pool,
            vk::CommandPoolCreateInfo::default()
        );
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(module)
            .name(c"main");
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
        unsafe {
            let created = device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
            let pipeline =
                created.map_err(|(_, error)| error).context("lavapipe refused the shader")?[0];
            self.cleanups.push(Box::new(move || device.destroy_pipeline(pipeline, None)));
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            device.cmd_bind_pipeline(commands[0], compute, pipeline);
            device.cmd_bind_descriptor_sets(commands[0], compute, layout, 0, &[set], &[]);
            device.cmd_dispatch(commands[0], x, y, z);
            device.end_command_buffer(commands[0])?;
            let (queue, submit) = (
                device.get_device_queue(0, 0),
                vk::SubmitInfo::default().command_buffers(&commands),
            );
            device.queue_submit(queue, &[submit], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }
}

/// A 64-bit lane is two 32-bit channels, unless it is `wide`, for atomics.
fn texel_format(buffer: &Buffer, wide: bool) -> Result<vk::Format> {
    // Vulkan numbers each group of formats in the order unsigned, signed, float.
    let kind = match buffer.format.number {
        Number::Unsigned | Number::Hex => 0,
        Number::Signed => 1,
        Number::Float => 2,
    };
    let unsigned = match (buffer.format.size, buffer.channels) {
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
        _ => bail!("{} has too many channels for a typed buffer", buffer.name),
    };
    Ok(vk::Format::from_raw(unsigned.as_raw() + kind))
}
