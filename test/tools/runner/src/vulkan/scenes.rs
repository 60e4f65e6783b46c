//! Builds the acceleration structures that rays are traced through.

use super::job::Job;
use crate::spec::rays::{Geometry, Instance, Shape};
use anyhow::{Result, ensure};
use ash::vk::{self, AccelerationStructureKHR as Structure, AccelerationStructureTypeKHR as Level};

/// What goes into a structure, and how many triangles, boxes or instances that is.
type Part = (vk::AccelerationStructureGeometryKHR<'static>, u32);

fn at(device_address: vk::DeviceAddress) -> vk::DeviceOrHostAddressConstKHR {
    vk::DeviceOrHostAddressConstKHR { device_address }
}

impl Job<'_> {
    /// Each slot of each top-level structure.
    pub fn build_scenes(&mut self) -> Result<Vec<Vec<Structure>>> {
        let scenes = &self.pipeline.scenes;
        let mut bottoms = Vec::new();
        for bottom in &scenes.bottoms {
            let parts = bottom.geometries.iter().map(|geometry| self.geometry(geometry));
            let parts = parts.collect::<Result<Vec<_>>>()?;
            bottoms.push(self.build(Level::BOTTOM_LEVEL, &parts)?);
        }
        let mut build_top = |instances: &Vec<Instance>| {
            let part = self.instances(instances, &bottoms)?;
            self.build(Level::TOP_LEVEL, &[part])
        };
        scenes.tops.iter().map(|top| top.slots.iter().map(&mut build_top).collect()).collect()
    }

    fn geometry(&mut self, geometry: &Geometry) -> Result<Part> {
        let Geometry { buffer, stride, count, .. } = *geometry;
        let (data, name) = (self.uploads[buffer][0], &self.pipeline.buffers[buffer].name);
        ensure!(u64::from(count) * stride <= data.length, "{name} holds fewer than {count} items");
        let mut part = vk::AccelerationStructureGeometryKHR::default();
        if geometry.is_opaque {
            part.flags = vk::GeometryFlagsKHR::OPAQUE;
        }
        let Shape::Triangles { indices, transform } = geometry.shape else {
            let boxes = vk::AccelerationStructureGeometryAabbsDataKHR::default();
            part.geometry.aabbs = boxes.data(at(data.address)).stride(stride);
            return Ok((part.geometry_type(vk::GeometryTypeKHR::AABBS), count));
        };
        let mut triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(at(data.address))
            .vertex_stride(stride)
            .max_vertex(count.saturating_sub(1))
            .index_type(vk::IndexType::NONE_KHR)
            .transform_data(at(self.upload(&transform)?.address));
        let mut corners = count;
        if let Some(indices) = indices {
            let (upload, size) =
                (self.uploads[indices][0], self.pipeline.buffers[indices].format.size);
            let index_type = if size == 2 { vk::IndexType::UINT16 } else { vk::IndexType::UINT32 };
            triangles = triangles.index_type(index_type).index_data(at(upload.address));
            corners = upload.length as u32 / size as u32;
        }
        part.geometry.triangles = triangles;
        Ok((part.geometry_type(vk::GeometryTypeKHR::TRIANGLES), corners / 3))
    }

    fn instances(&mut self, instances: &[Instance], bottoms: &[Structure]) -> Result<Part> {
        let record = |instance: &Instance| {
            let info = vk::AccelerationStructureDeviceAddressInfoKHR::default()
                .acceleration_structure(bottoms[instance.bottom]);
            let device_handle =
                unsafe { self.device.scenes.get_acceleration_structure_device_address(&info) };
            vk::AccelerationStructureInstanceKHR {
                transform: vk::TransformMatrixKHR { matrix: instance.transform },
                instance_custom_index_and_mask: vk::Packed24_8::new(instance.id, instance.mask),
                instance_shader_binding_table_record_offset_and_flags: vk::Packed24_8::new(
                    instance.hit_group_offset,
                    instance.flags.as_raw() as u8,
                ),
                acceleration_structure_reference: vk::AccelerationStructureReferenceKHR {
                    device_handle,
                },
            }
        };
        let records: Vec<_> = instances.iter().map(record).collect();
        let mut part = vk::AccelerationStructureGeometryKHR::default();
        part.geometry.instances = vk::AccelerationStructureGeometryInstancesDataKHR::default()
            .data(at(self.upload(&records)?.address));
        Ok((part.geometry_type(vk::GeometryTypeKHR::INSTANCES), records.len() as u32))
    }

    fn build(&mut self, level: Level, parts: &[Part]) -> Result<Structure> {
        let functions = &self.device.scenes;
        let (geometries, counts): (Vec<_>, Vec<_>) = parts.iter().copied().unzip();
        let mut build = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .geometries(&geometries);
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        let on_device = vk::AccelerationStructureBuildTypeKHR::DEVICE;
        unsafe {
            functions
                .get_acceleration_structure_build_sizes(on_device, &build, &counts, &mut sizes);
        }
        let storage = self.upload(&vec![0u8; sizes.acceleration_structure_size as usize])?;
        let scratch = self.upload(&vec![0u8; sizes.build_scratch_size as usize])?;
        let info = vk::AccelerationStructureCreateInfoKHR::default()
            .ty(level)
            .buffer(storage.buffer)
            .size(storage.length);
        let structure = create!(
            self,
            scenes,
            create_acceleration_structure,
            destroy_acceleration_structure,
            info
        );
        build.dst_acceleration_structure = structure;
        build.scratch_data.device_address = scratch.address;
        let whole =
            |count| vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
        let ranges: Vec<_> = counts.into_iter().map(whole).collect();
        unsafe { functions.cmd_build_acceleration_structures(self.commands, &[build], &[&ranges]) };
        self.barrier();
        Ok(structure)
    }
}
