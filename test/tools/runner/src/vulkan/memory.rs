//! Buffers that the host can read and write.

use super::job::Job;
use anyhow::Result;
use ash::vk::{self, BufferUsageFlags as Usage};
use std::slice;

/// Constant buffers come in units of this many bytes.
const UNIT: usize = 256;

const USAGES: [Usage; 12] = [
    Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR,
    Usage::ACCELERATION_STRUCTURE_STORAGE_KHR,
    Usage::SHADER_BINDING_TABLE_KHR,
    Usage::SHADER_DEVICE_ADDRESS,
    Usage::STORAGE_BUFFER,
    Usage::STORAGE_TEXEL_BUFFER,
    Usage::TRANSFER_DST,
    Usage::TRANSFER_SRC,
    Usage::TRANSFORM_FEEDBACK_BUFFER_EXT,
    Usage::UNIFORM_BUFFER,
    Usage::UNIFORM_TEXEL_BUFFER,
    Usage::VERTEX_BUFFER,
];

#[derive(Clone, Copy)]
pub struct Upload {
    pub buffer: vk::Buffer,
    pub address: vk::DeviceAddress,
    pub length: u64,
    mapped: *const u8,
}

impl Upload {
    pub fn bytes(&self) -> Vec<u8> {
        unsafe { slice::from_raw_parts(self.mapped, self.length as usize) }.to_vec()
    }
}

impl<'a> Job<'a> {
    /// Zeroed memory. Lavapipe's first memory type is visible to the host, and coherent.
    pub fn allocate(&mut self, size: u64) -> Result<(vk::DeviceMemory, &'a mut [u8])> {
        let mut flags =
            vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default().allocation_size(size).push_next(&mut flags);
        let memory = create!(self, allocate_memory, free_memory, info);
        unsafe {
            let mapped = self.device.core.map_memory(memory, 0, size, Default::default())?;
            mapped.cast::<u8>().write_bytes(0, size as usize);
            Ok((memory, slice::from_raw_parts_mut(mapped.cast(), size as usize)))
        }
    }

    /// `T` must have no padding.
    pub fn upload<T: Copy>(&mut self, items: &[T]) -> Result<Upload> {
        let length = size_of_val(items);
        let size = length.max(1).next_multiple_of(UNIT) as u64;
        let usage = USAGES.into_iter().fold(Usage::empty(), |all, usage| all | usage);
        let info = vk::BufferCreateInfo::default().size(size).usage(usage);
        let buffer = create!(self, create_buffer, destroy_buffer, info);
        let (memory, mapped) = self.allocate(size)?;
        let core = &self.device.core;
        unsafe {
            mapped[..length].copy_from_slice(slice::from_raw_parts(items.as_ptr().cast(), length));
            core.bind_buffer_memory(buffer, memory, 0)?;
            let info = vk::BufferDeviceAddressInfo::default().buffer(buffer);
            let address = core.get_buffer_device_address(&info);
            Ok(Upload { buffer, address, length: length as u64, mapped: mapped.as_ptr() })
        }
    }
}
