//! Runs a ray-tracing pipeline.

use super::descriptors::Descriptors;
use super::job::Job;
use crate::spec::rays::HitGroup;
use anyhow::Result;
use ash::vk::{self, RayTracingShaderGroupTypeKHR as GroupType, SHADER_UNUSED_KHR};

type Group = vk::RayTracingShaderGroupCreateInfoKHR<'static>;

impl Job<'_> {
    pub fn trace_rays(&mut self, descriptors: Descriptors) -> Result<()> {
        let (functions, table) = (&self.device.rays, &self.pipeline.shader_table);
        let sections: [Vec<Group>; 4] = [
            table.generation.iter().map(|name| self.single_shader(name)).collect(),
            table.misses.iter().map(|name| self.single_shader(name)).collect(),
            table.hit_groups.iter().map(|group| self.hit_group(group)).collect(),
            table.callables.iter().map(|name| self.single_shader(name)).collect(),
        ];
        let (stages, groups) = (self.shader_stages()?, sections.concat());
        let info = vk::RayTracingPipelineCreateInfoKHR::default()
            .stages(&stages)
            .groups(&groups)
            .max_pipeline_ray_recursion_depth(table.recursion_depth)
            .layout(descriptors.layout);
        let (now, no_cache) = (vk::DeferredOperationKHR::null(), vk::PipelineCache::null());
        let created =
            unsafe { functions.create_ray_tracing_pipelines(now, no_cache, &[info], None) };
        let pipeline = self.keep_pipeline(created)?;

        let mut regions = Vec::new();
        let mut first = 0;
        for section in &sections {
            regions.push(self.table_section(pipeline, first, section.len())?);
            first += section.len();
        }
        self.bind(vk::PipelineBindPoint::RAY_TRACING_KHR, pipeline, descriptors);
        let [generation, misses, hits, callables] = [0, 1, 2, 3].map(|index| &regions[index]);
        let [x, y, z] = self.pipeline.groups;
        unsafe {
            functions.cmd_trace_rays(self.commands, generation, misses, hits, callables, x, y, z)
        };
        Ok(())
    }

    fn shader_index(&self, name: Option<&str>) -> u32 {
        let found = self.program.shaders.iter().position(|shader| Some(&*shader.entry) == name);
        found.map_or(SHADER_UNUSED_KHR, |index| index as u32)
    }

    fn single_shader(&self, name: &str) -> Group {
        Group::default()
            .ty(GroupType::GENERAL)
            .general_shader(self.shader_index(Some(name)))
            .closest_hit_shader(SHADER_UNUSED_KHR)
            .any_hit_shader(SHADER_UNUSED_KHR)
            .intersection_shader(SHADER_UNUSED_KHR)
    }

    fn hit_group(&self, group: &HitGroup) -> Group {
        Group::default()
            .ty(match group.intersection {
                Some(_) => GroupType::PROCEDURAL_HIT_GROUP,
                None => GroupType::TRIANGLES_HIT_GROUP,
            })
            .general_shader(SHADER_UNUSED_KHR)
            .closest_hit_shader(self.shader_index(group.closest_hit.as_deref()))
            .any_hit_shader(self.shader_index(group.any_hit.as_deref()))
            .intersection_shader(self.shader_index(group.intersection.as_deref()))
    }

    /// The records of some of the pipeline's groups.
    fn table_section(
        &mut self,
        pipeline: vk::Pipeline,
        first: usize,
        count: usize,
    ) -> Result<vk::StridedDeviceAddressRegionKHR> {
        if count == 0 {
            return Ok(Default::default());
        }
        let (functions, stride) = (&self.device.rays, self.device.handle_size);
        let (first, size) = (first as u32, count * stride);
        let handles = unsafe {
            functions.get_ray_tracing_shader_group_handles(pipeline, first, count as u32, size)?
        };
        let device_address = self.upload(&handles)?.address;
        Ok(vk::StridedDeviceAddressRegionKHR {
            device_address,
            stride: stride as u64,
            size: size as u64,
        })
    }
}
