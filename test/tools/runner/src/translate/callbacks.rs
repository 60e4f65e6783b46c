//! Answers the translator's questions: where each resource is bound, and where each output goes.
//!
//! SAFETY, for each callback: its first argument is what was registered with it, which nothing else
//! touches while the converter runs, and the library passes valid pointers for the rest.

use super::{Stage, Translator};
use crate::spec::resource::{Class, Dimension, HEAP, Kind, Range, Register};
use dxil_spirv_sys::*;
use std::ffi::{CStr, c_char, c_void};

const DONE: u8 = 1;

const REGISTER_SIZE: u32 = 16;

/// Needs a live converter, which must not outlive the translator.
pub unsafe fn set(converter: dxil_spv_converter, stage: Stage, translator: *mut Translator) {
    let data = translator.cast();
    unsafe {
        dxil_spv_converter_set_root_constant_word_count(converter, 1);
        dxil_spv_converter_set_srv_remapper(converter, Some(read_only), data);
        dxil_spv_converter_set_uav_remapper(converter, Some(writable), data);
        dxil_spv_converter_set_cbv_remapper(converter, Some(constants), data);
        dxil_spv_converter_set_sampler_remapper(converter, Some(sampler), data);
        dxil_spv_converter_set_stream_output_remapper(converter, Some(capture), data);
        if stage == Stage::MESH_EXT {
            dxil_spv_converter_set_stage_output_remapper(converter, Some(mesh_output), data);
        } else if stage == Stage::FRAGMENT && !(*translator).mesh_outputs.is_empty() {
            dxil_spv_converter_set_stage_input_remapper(converter, Some(pixel_input), data);
        }
    }
}

#[allow(non_upper_case_globals)]
fn kind_of(kind: dxil_spv_resource_kind) -> Kind {
    Kind::Texture(match kind {
        dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TYPED_BUFFER
        | dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TBUFFER => return Kind::TypedBuffer,
        dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_RAW_BUFFER
        | dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_STRUCTURED_BUFFER => {
            return Kind::RawBuffer;
        }
        dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE => {
            return Kind::Scene;
        }
        dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TEXTURE_1D => Dimension::Line,
        dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TEXTURE_1D_ARRAY => Dimension::LineArray,
        dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TEXTURE_2D_ARRAY
        | dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TEXTURE_2D_MS_ARRAY => {
            Dimension::PlaneArray
        }
        dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TEXTURE_3D => Dimension::Volume,
        dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TEXTURE_CUBE => Dimension::Cube,
        dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TEXTURE_CUBE_ARRAY => Dimension::CubeArray,
        _ => Dimension::Plane,
    })
}

impl Translator {
    /// Gives a range the next Vulkan binding.
    fn declare(
        &mut self,
        class: Class,
        d3d: &dxil_spv_d3d_binding,
        is_counters: bool,
    ) -> dxil_spv_vulkan_binding {
        let kind = match class {
            Class::Constants => Kind::Constants,
            Class::Sampler => Kind::Sampler,
            Class::ReadOnly | Class::Writable => kind_of(d3d.kind),
        };
        let (space, binding) = (d3d.register_space, self.ranges.len() as u32);
        let mut vulkan = dxil_spv_vulkan_binding { binding, ..Default::default() };
        // The translator has arrays of scenes only as tables in a heap. It takes the table's start
        // from a root constant, which is 0.
        let is_table = kind == Kind::Scene && d3d.range_size != 1;
        vulkan.bindless.use_heap = u8::from(space == HEAP || is_table);
        if kind == Kind::RawBuffer {
            vulkan.descriptor_type =
                dxil_spv_vulkan_descriptor_type_DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO;
        }
        let number = if space == HEAP { 0 } else { d3d.register_index };
        let first = Register { class, space, number };
        self.ranges.push(Range { first, size: d3d.range_size, kind, is_counters });
        vulkan
    }
}

unsafe fn translator<'a>(data: *mut c_void) -> &'a mut Translator {
    unsafe { &mut *data.cast() }
}

unsafe fn semantic(name: *const c_char, index: u32) -> (String, u32) {
    (unsafe { CStr::from_ptr(name) }.to_string_lossy().to_uppercase(), index)
}

unsafe extern "C" fn read_only(
    data: *mut c_void,
    d3d: *const dxil_spv_d3d_binding,
    out: *mut dxil_spv_srv_vulkan_binding,
) -> u8 {
    unsafe { (*out).buffer_binding = translator(data).declare(Class::ReadOnly, &*d3d, false) };
    DONE
}

unsafe extern "C" fn writable(
    data: *mut c_void,
    d3d: *const dxil_spv_uav_d3d_binding,
    out: *mut dxil_spv_uav_vulkan_binding,
) -> u8 {
    let (translator, d3d, out) = unsafe { (translator(data), &*d3d, &mut *out) };
    out.buffer_binding = translator.declare(Class::Writable, &d3d.d3d_binding, false);
    if d3d.has_counter != 0 {
        out.counter_binding = translator.declare(Class::Writable, &d3d.d3d_binding, true);
    }
    DONE
}

unsafe extern "C" fn constants(
    data: *mut c_void,
    d3d: *const dxil_spv_d3d_binding,
    out: *mut dxil_spv_cbv_vulkan_binding,
) -> u8 {
    unsafe {
        (*out).vulkan.uniform_binding = translator(data).declare(Class::Constants, &*d3d, false);
    }
    DONE
}

unsafe extern "C" fn sampler(
    data: *mut c_void,
    d3d: *const dxil_spv_d3d_binding,
    out: *mut dxil_spv_vulkan_binding,
) -> u8 {
    unsafe { *out = translator(data).declare(Class::Sampler, &*d3d, false) };
    DONE
}

/// Captured outputs lie as their registers do.
unsafe extern "C" fn capture(
    data: *mut c_void,
    d3d: *const dxil_spv_d3d_stream_output,
    out: *mut dxil_spv_vulkan_stream_output,
) -> u8 {
    let (captured, out) = unsafe { (&translator(data).captured, &mut *out) };
    let (name, index) = unsafe { semantic((*d3d).semantic, (*d3d).semantic_index) };
    if let Some(element) = captured.iter().find(|it| it.is_named(&format!("{name}{index}"))) {
        let registers = captured.iter().map(|it| it.register + 1).max().unwrap_or(0);
        out.offset = element.register * REGISTER_SIZE + element.column() * 4;
        out.stride = registers * REGISTER_SIZE;
        out.enable = 1;
    }
    DONE
}

unsafe extern "C" fn mesh_output(
    data: *mut c_void,
    d3d: *const dxil_spv_d3d_shader_stage_io,
    place: *mut dxil_spv_vulkan_shader_stage_io,
) -> u8 {
    unsafe {
        let semantic = semantic((*d3d).semantic, (*d3d).semantic_index);
        translator(data).mesh_outputs.insert(semantic, *place);
    }
    DONE
}

unsafe extern "C" fn pixel_input(
    data: *mut c_void,
    d3d: *const dxil_spv_d3d_shader_stage_io,
    place: *mut dxil_spv_vulkan_shader_stage_io,
) -> u8 {
    unsafe {
        let semantic = semantic((*d3d).semantic, (*d3d).semantic_index);
        if let Some(output) = translator(data).mesh_outputs.get(&semantic) {
            *place = *output;
        }
    }
    DONE
}

pub unsafe extern "C" fn log(log: *mut c_void, _: dxil_spv_log_level, text: *const c_char) {
    unsafe { *log.cast::<String>() += &CStr::from_ptr(text).to_string_lossy() };
}
