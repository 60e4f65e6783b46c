//! DXIL to SPIR-V, through dxil-spirv. All of the calls into that library are in this folder.

mod callbacks;
mod options;

use crate::container::Container;
use crate::program::Shader;
use crate::spec::resource::Range;
use anyhow::{Context, Result, ensure};
use ash::vk::ShaderStageFlags as Stage;
use dxil_spirv_sys::*;
use std::collections::HashMap;
use std::ffi::{CStr, CString};
use std::{ptr, slice};

/// In dxil-spirv's order, which counts from 1.
const STAGES: [Stage; 14] = [
    Stage::VERTEX,
    Stage::TESSELLATION_CONTROL,
    Stage::TESSELLATION_EVALUATION,
    Stage::GEOMETRY,
    Stage::FRAGMENT,
    Stage::COMPUTE,
    Stage::INTERSECTION_KHR,
    Stage::CLOSEST_HIT_KHR,
    Stage::MISS_KHR,
    Stage::ANY_HIT_KHR,
    Stage::RAYGEN_KHR,
    Stage::CALLABLE_KHR,
    Stage::TASK_EXT,
    Stage::MESH_EXT,
];

/// Translates the shaders of one pipeline, in the order of their stages.
#[derive(Default)]
pub struct Translator {
    wave_size: u32,
    /// The ranges of all the shaders. The index of each is its Vulkan binding.
    pub ranges: Vec<Range>,
    /// The outputs that the next shader writes to the capture buffer.
    pub captured: Vec<crate::container::Element>,
    /// Where the mesh shader put each semantic. Other stages link by register.
    mesh_outputs: HashMap<(String, u32), dxil_spv_vulkan_shader_stage_io>,
    /// Where the hull shader put its patch constants.
    patch_location: u32,
    log: String,
}

impl Translator {
    pub fn new(wave_size: u32) -> Self {
        Self { wave_size, ..Self::default() }
    }

    /// `entry` picks a shader from a library.
    pub fn translate(&mut self, container: &Container, entry: Option<&str>) -> Result<Shader> {
        let name = entry.map(CString::new).transpose()?;
        let (bytes, mut blob) = (&container.bytes, ptr::null_mut());
        let mut translated = None;
        // SAFETY: the blob is used only after it was parsed, and the log is taken away at the end.
        unsafe {
            dxil_spv_set_thread_log_callback(Some(callbacks::log), (&raw mut self.log).cast());
            dxil_spv_begin_thread_allocator_context();
            if dxil_spv_parse_dxil_blob(bytes.as_ptr().cast(), bytes.len(), &mut blob) == 0 {
                translated = Some(self.convert(blob, name.as_deref()));
                dxil_spv_parsed_blob_free(blob);
            }
            dxil_spv_end_thread_allocator_context();
            dxil_spv_set_thread_log_callback(None, ptr::null_mut());
        }
        let refusal = || format!("dxil-spirv refused {}: {}", container.path, self.log.trim());
        let (stage, spirv) = translated.with_context(refusal)?.with_context(refusal)?;
        Ok(Shader { stage, entry: entry.unwrap_or_default().into(), spirv })
    }

    /// Needs a live blob.
    unsafe fn convert(
        &mut self,
        blob: dxil_spv_parsed_blob,
        entry: Option<&CStr>,
    ) -> Result<(Stage, Vec<u32>)> {
        let mut converter = ptr::null_mut();
        let mut code = dxil_spv_compiled_spirv::default();
        let mut spirv = Vec::new();
        // SAFETY: the converter is used only after its creation succeeded, and the code is copied
        // before it is freed.
        unsafe {
            let number = match entry {
                Some(name) => dxil_spv_parsed_blob_get_shader_stage_for_entry(blob, name.as_ptr()),
                None => dxil_spv_parsed_blob_get_shader_stage(blob),
            };
            let stage = number.checked_sub(1).and_then(|index| STAGES.get(index as usize));
            let stage = *stage.with_context(|| match entry {
                Some(name) => format!("no shader is named {name:?}"),
                None => "a library needs a ShaderBindingTable".into(),
            })?;
            ensure!(dxil_spv_create_converter(blob, &mut converter) == 0, "no converter");
            if let Some(name) = entry {
                dxil_spv_converter_set_entry_point(converter, name.as_ptr());
            }
            if stage == Stage::TESSELLATION_EVALUATION {
                dxil_spv_converter_set_patch_location_offset(converter, self.patch_location);
            }
            options::set(converter, self.wave_size);
            callbacks::set(converter, stage, self);
            if dxil_spv_converter_run(converter) == 0
                && dxil_spv_converter_get_compiled_spirv(converter, &mut code) == 0
            {
                spirv = slice::from_raw_parts(code.data.cast(), code.size / 4).to_vec();
                dxil_spv_converter_get_patch_location_offset(converter, &mut self.patch_location);
            }
            dxil_spv_converter_free(converter);
            ensure!(!spirv.is_empty(), "no SPIR-V came out");
            Ok((stage, spirv))
        }
    }
}
