//! Opens lavapipe with all that Direct3D's shaders need.

use anyhow::{Context, Result};
use ash::{ext, khr, vk};
use std::{env, ffi::CStr, path::PathBuf};

const EXTENSIONS: [&CStr; 11] = [
    c"VK_EXT_mesh_shader",
    c"VK_EXT_robustness2",
    c"VK_EXT_shader_image_atomic_int64",
    c"VK_EXT_transform_feedback",
    c"VK_KHR_acceleration_structure",
    c"VK_KHR_compute_shader_derivatives",
    c"VK_KHR_deferred_host_operations",
    c"VK_KHR_ray_query",
    c"VK_KHR_ray_tracing_pipeline",
    c"VK_KHR_shader_maximal_reconvergence",
    c"VK_KHR_shader_quad_control",
];

pub struct Device {
    _library: ash::Entry,
    pub(super) core: ash::Device,
    pub(super) capture: ext::transform_feedback::Device,
    pub(super) mesh: ext::mesh_shader::Device,
    pub(super) scenes: khr::acceleration_structure::Device,
    pub(super) rays: khr::ray_tracing_pipeline::Device,
    /// The bytes of a record in a shader table.
    pub(super) handle_size: usize,
    pub wave_size: u32,
}

impl Device {
    /// Opens the lavapipe that is installed under `$LAVAPIPE`, with waves of 8 unless Mesa's
    /// `LP_NATIVE_VECTOR_WIDTH` says otherwise.
    pub fn open() -> Result<Self> {
        let prefix = env::var_os("LAVAPIPE").context("LAVAPIPE is not set: use scripts/lavapipe");
        let prefix = PathBuf::from(prefix?);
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
            let core = with_all_features(&instance, physical)?;

            let mut ray_limits = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default();
            let mut limits = vk::PhysicalDeviceProperties2::default().push_next(&mut ray_limits);
            instance.get_physical_device_properties2(physical, &mut limits);
            Ok(Self {
                _library: library,
                capture: ext::transform_feedback::Device::new(&instance, &core),
                mesh: ext::mesh_shader::Device::new(&instance, &core),
                scenes: khr::acceleration_structure::Device::new(&instance, &core),
                rays: khr::ray_tracing_pipeline::Device::new(&instance, &core),
                core,
                handle_size: ray_limits.shader_group_handle_size as usize,
                wave_size: width.parse::<u32>()? / u32::BITS,
            })
        }
    }
}

fn with_all_features(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
) -> Result<ash::Device> {
    let mut v11 = vk::PhysicalDeviceVulkan11Features::default();
    let mut v12 = vk::PhysicalDeviceVulkan12Features::default();
    let mut v13 = vk::PhysicalDeviceVulkan13Features::default();
    let mut robust = vk::PhysicalDeviceRobustness2FeaturesEXT::default();
    let mut atomics = vk::PhysicalDeviceShaderImageAtomicInt64FeaturesEXT::default();
    let mut reconverge = vk::PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR::default();
    let mut quads = vk::PhysicalDeviceShaderQuadControlFeaturesKHR::default();
    let mut derivatives = vk::PhysicalDeviceComputeShaderDerivativesFeaturesNV::default();
    let mut capture = vk::PhysicalDeviceTransformFeedbackFeaturesEXT::default();
    let mut mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT::default();
    let mut scenes = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default();
    let mut queries = vk::PhysicalDeviceRayQueryFeaturesKHR::default();
    let mut rays = vk::PhysicalDeviceRayTracingPipelineFeaturesKHR::default();
    let mut features = vk::PhysicalDeviceFeatures2::default()
        .push_next(&mut v11)
        .push_next(&mut v12)
        .push_next(&mut v13)
        .push_next(&mut robust)
        .push_next(&mut atomics)
        .push_next(&mut reconverge)
        .push_next(&mut quads)
        .push_next(&mut derivatives)
        .push_next(&mut capture)
        .push_next(&mut mesh)
        .push_next(&mut scenes)
        .push_next(&mut queries)
        .push_next(&mut rays);
    unsafe { instance.get_physical_device_features2(physical, &mut features) };
    let extensions = EXTENSIONS.map(CStr::as_ptr);
    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&extensions)
        .push_next(&mut features);
    Ok(unsafe { instance.create_device(physical, &info, None)? })
}
