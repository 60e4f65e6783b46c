//! DXIL to SPIR-V, through dxil-spirv. All of the calls into that library are here.

use crate::pipeline::Register;
use anyhow::{Result, ensure};
use ash::vk::DescriptorType;
use dxil_spirv_sys::*;
use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

/// A range of registers that the shader declares. Its index is its Vulkan binding.
pub struct Range {
    pub first: Register,
    /// `u32::MAX` if unbounded.
    pub size: u32,
    pub descriptor: DescriptorType,
    /// Whether this holds the hidden counters of the range, not its data.
    pub counter: bool,
}

#[derive(Default)]
pub struct Shader {
    pub spirv: Vec<u32>,
    pub ranges: Vec<Range>,
    log: String,
}

impl Shader {
    fn declare(
        &mut self,
        class: char,
        d3d: &dxil_spv_d3d_binding,
        counter: bool,
    ) -> dxil_spv_vulkan_binding {
        let typed =
            !counter && d3d.kind == dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TYPED_BUFFER;
        let descriptor = match (class, typed) {
            ('b', _) => DescriptorType::UNIFORM_BUFFER,
            ('t', true) => DescriptorType::UNIFORM_TEXEL_BUFFER,
            (_, true) => DescriptorType::STORAGE_TEXEL_BUFFER,
            _ => DescriptorType::STORAGE_BUFFER,
        };
        let mut vulkan =
            dxil_spv_vulkan_binding { binding: self.ranges.len() as u32, ..Default::default() };
        if descriptor == DescriptorType::STORAGE_BUFFER {
            vulkan.descriptor_type =
                dxil_spv_vulkan_descriptor_type_DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO;
        }
        let first = Register { class, space: d3d.register_space, number: d3d.register_index };
        self.ranges.push(Range { first, size: d3d.range_size, descriptor, counter });
        vulkan
    }

    /// Whether the shader has 64-bit atomics on typed buffers: `OpCapability Int64ImageEXT`.
    pub fn has_wide_texels(&self) -> bool {
        self.spirv.windows(2).any(|words| words == [2 << 16 | 17, 5016])
    }
}

// SAFETY, for each callback: `shader` is the one that `translate` registered and does not touch
// meanwhile, and the library passes valid pointers for the rest.
unsafe extern "C" fn srv(
    shader: *mut c_void,
    d3d: *const dxil_spv_d3d_binding,
    out: *mut dxil_spv_srv_vulkan_binding,
) -> u8 {
    unsafe { (*out).buffer_binding = (*shader.cast::<Shader>()).declare('t', &*d3d, false) };
    1
}

unsafe extern "C" fn uav(
    shader: *mut c_void,
    d3d: *const dxil_spv_uav_d3d_binding,
    out: *mut dxil_spv_uav_vulkan_binding,
) -> u8 {
    let (shader, d3d, out) = unsafe { (&mut *shader.cast::<Shader>(), &*d3d, &mut *out) };
    out.buffer_binding = shader.declare('u', &d3d.d3d_binding, false);
    if d3d.has_counter != 0 {
        out.counter_binding = shader.declare('u', &d3d.d3d_binding, true);
    }
    1
}

unsafe extern "C" fn cbv(
    shader: *mut c_void,
    d3d: *const dxil_spv_d3d_binding,
    out: *mut dxil_spv_cbv_vulkan_binding,
) -> u8 {
    unsafe {
        (*out).vulkan.uniform_binding = (*shader.cast::<Shader>()).declare('b', &*d3d, false)
    };
    1
}

unsafe extern "C" fn log(shader: *mut c_void, _: dxil_spv_log_level, text: *const c_char) {
    unsafe { (*shader.cast::<Shader>()).log += &CStr::from_ptr(text).to_string_lossy() };
}

pub fn translate(container: &[u8], wave_size: u32) -> Result<Shader> {
    let mut shader = Shader::default();
    let data = (&raw mut shader).cast::<c_void>();
    let (mut blob, mut converter) = (ptr::null_mut(), ptr::null_mut());
    let mut code = dxil_spv_compiled_spirv::default();
    // SAFETY: each object is used only after its creation succeeded, and the code is copied
    // before its converter is freed.
    unsafe {
        dxil_spv_set_thread_log_callback(Some(log), data);
        dxil_spv_begin_thread_allocator_context();
        if dxil_spv_parse_dxil_blob(container.as_ptr().cast(), container.len(), &mut blob) == 0 {
            if dxil_spv_create_converter(blob, &mut converter) == 0 {
                dxil_spv_converter_set_srv_remapper(converter, Some(srv), data);
                dxil_spv_converter_set_uav_remapper(converter, Some(uav), data);
                dxil_spv_converter_set_cbv_remapper(converter, Some(cbv), data);
                set_options(converter, wave_size);
                if dxil_spv_converter_run(converter) == 0
                    && dxil_spv_converter_get_compiled_spirv(converter, &mut code) == 0
                {
                    shader.spirv = slice::from_raw_parts(code.data.cast(), code.size / 4).to_vec();
                }
                dxil_spv_converter_free(converter);
            }
            dxil_spv_parsed_blob_free(blob);
        }
        dxil_spv_end_thread_allocator_context();
        dxil_spv_set_thread_log_callback(None, ptr::null_mut());
    }
    ensure!(!shader.spirv.is_empty(), "dxil-spirv refused the container: {}", shader.log.trim());
    keep_special_values(&mut shader.spirv);
    Ok(shader)
}

/// Adds `SignedZeroInfNanPreserve`, without which lavapipe folds `x - x` to 0 even in precise code.
fn keep_special_values(spirv: &mut Vec<u32>) {
    let (header, entry_point, execution_mode, capability) = (5, 15, 16, 17);
    let mut at = header;
    while spirv[at] & 0xffff != entry_point {
        at += spirv[at] as usize >> 16;
    }
    let (main, end) = (spirv[at + 2], at + (spirv[at] as usize >> 16));
    spirv.splice(
        end..end,
        [16, 32, 64].map(|bits| [4 << 16 | execution_mode, main, 4461, bits]).concat(),
    );
    spirv.splice(header..header, [2 << 16 | capability, 4466]);
}

/// Tells a live converter what lavapipe can do, and asks for Direct3D's exact behaviour.
unsafe fn set_options(converter: dxil_spv_converter, wave_size: u32) {
    macro_rules! option {
        ($tag:ident, $name:ident { $($field:ident: $value:expr),* }) => {
            let option = $name { base: dxil_spv_option_base { type_: $tag }, $($field: $value),* };
            // SAFETY: the tag names the option's type, which starts with its base.
            unsafe { dxil_spv_converter_add_option(converter, (&raw const option).cast()) };
        };
    }
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_SSBO_ALIGNMENT,
        dxil_spv_option_ssbo_alignment { alignment: 1 }
    );
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_TYPED_UAV_READ_WITHOUT_FORMAT,
        dxil_spv_option_typed_uav_read_without_format { supported: 1 }
    );
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_SCALAR_BLOCK_LAYOUT,
        dxil_spv_option_scalar_block_layout { supported: 1, supports_per_component_robustness: 1 }
    );
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_SUBGROUP_PROPERTIES,
        dxil_spv_option_subgroup_properties { minimum_size: wave_size, maximum_size: wave_size }
    );
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_DENORM_PRESERVE_SUPPORT,
        dxil_spv_option_denorm_preserve_support {
            supports_float16_denorm_preserve: 1,
            supports_float64_denorm_preserve: 1
        }
    );
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES,
        dxil_spv_option_compute_shader_derivatives { supports_nv: 0, supports_khr: 1 }
    );
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_PRECISE_CONTROL,
        dxil_spv_option_precise_control { force_precise: 1, propagate_precise: 0 }
    );
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_QUAD_CONTROL_RECONVERGENCE,
        dxil_spv_option_quad_control_reconvergence {
            supports_quad_control: 1,
            supports_maximal_reconvergence: 1,
            force_maximal_reconvergence: 1
        }
    );
}
