//! The translator's options.

use dxil_spirv_sys::*;

/// Tells a live converter what lavapipe can do, and asks for Direct3D's exact behaviour.
pub unsafe fn set(converter: dxil_spv_converter, wave_size: u32) {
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
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_SHADER_DEMOTE_TO_HELPER,
        dxil_spv_option_shader_demote_to_helper { supported: 1 }
    );
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_RASTERIZER_SAMPLE_COUNT,
        dxil_spv_option_rasterizer_sample_count { sample_count: 1, spec_constant: 0 }
    );
    option!(
        dxil_spv_option_DXIL_SPV_OPTION_SHADER_RAY_TRACING_PRIMITIVE_CULLING,
        dxil_spv_option_shader_ray_tracing_primitive_culling { supported: 1 }
    );
}
