//! Shader flags, and the optional device features that follow from them.

pub const DISABLE_OPTIMIZATIONS: u64 = 1 << 0;
pub const NO_REFACTORING: u64 = 1 << 1;
pub const DOUBLES: u64 = 1 << 2;
pub const EARLY_DEPTH_STENCIL: u64 = 1 << 3;
pub const RAW_BUFFERS: u64 = 1 << 4;
pub const LOW_PRECISION: u64 = 1 << 5;
pub const DOUBLE_EXTENSIONS: u64 = 1 << 6;
pub const ALL_RESOURCES_BOUND: u64 = 1 << 8;
pub const TILED_RESOURCES: u64 = 1 << 12;
pub const TYPED_UAV_FORMATS: u64 = 1 << 13;
pub const MANY_UAVS: u64 = 1 << 15;
pub const UAVS_AT_EVERY_STAGE: u64 = 1 << 16;
pub const ORDERED_VIEWS: u64 = 1 << 18;
pub const WAVE_OPS: u64 = 1 << 19;
pub const INT64: u64 = 1 << 20;
pub const NATIVE_LOW_PRECISION: u64 = 1 << 23;
pub const TYPED_ATOMIC64: u64 = 1 << 27;
pub const SHARED_ATOMIC64: u64 = 1 << 28;
pub const RESOURCE_HEAP: u64 = 1 << 30;
pub const HEAP_ATOMIC64: u64 = 1 << 32;
pub const NO_ALIASING: u64 = 1 << 33;
pub const ADVANCED_TEXTURE_OPS: u64 = 1 << 34;
pub const WRITABLE_MSAA: u64 = 1 << 35;
pub const USES_DERIVATIVES: u64 = 1 << 39;
pub const REQUIRES_GROUP: u64 = 1 << 40;

/// Functions have these flags, and modules never do.
pub const PER_FUNCTION: u64 = USES_DERIVATIVES | REQUIRES_GROUP;

/// These follow from all the resources together, so a library lists them for no function.
pub const PER_MODULE: u64 = MANY_UAVS | UAVS_AT_EVERY_STAGE | ORDERED_VIEWS;

/// Something that not every device can do.
pub struct Feature {
    /// Its place in the SFI0 part.
    pub bit: u32,
    /// The flags that together ask for it.
    flags: u64,
    /// The first shader model, 6.`since`, that has it.
    pub since: u32,
    pub name: &'static str,
}

const fn feature(bit: u32, flags: u64, since: u32, name: &'static str) -> Feature {
    Feature { bit, flags, since, name }
}

const FEATURES: &[Feature] = &[
    feature(0, DOUBLES, 0, "Double-precision floating point"),
    feature(2, UAVS_AT_EVERY_STAGE, 0, "UAVs at every shader stage"),
    feature(3, MANY_UAVS, 0, "64 UAV slots"),
    feature(4, LOW_PRECISION, 0, "Minimum-precision data types"),
    feature(5, DOUBLE_EXTENSIONS, 0, "Double-precision extensions for 11.1"),
    feature(8, TILED_RESOURCES, 0, "Tiled resources"),
    feature(11, TYPED_UAV_FORMATS, 0, "Typed UAV Load Additional Formats"),
    feature(12, ORDERED_VIEWS, 0, "Raster Ordered UAVs"),
    feature(14, WAVE_OPS, 0, "Wave level operations"),
    feature(15, INT64, 0, "64-Bit integer"),
    feature(18, LOW_PRECISION | NATIVE_LOW_PRECISION, 2, "Native low-precision data types"),
    feature(22, TYPED_ATOMIC64, 6, "64-bit Atomics on Typed Resources"),
    feature(23, SHARED_ATOMIC64, 6, "64-bit Atomics on Group Shared"),
    feature(28, HEAP_ATOMIC64, 6, "64-bit Atomics on Heap Resources"),
    feature(29, ADVANCED_TEXTURE_OPS, 7, "Advanced Texture Ops"),
    feature(30, WRITABLE_MSAA, 7, "Writeable MSAA Textures"),
    feature(40, USES_DERIVATIVES, 0, "Derivatives"),
    feature(41, REQUIRES_GROUP, 0, "A thread group"),
];

/// The flags that ask for no feature.
pub const OPTIONS: &[(u64, &str)] = &[
    (DISABLE_OPTIMIZATIONS, "Disable shader optimizations"),
    (RAW_BUFFERS, "Raw and structured buffers"),
    (LOW_PRECISION, "Low-precision data types present"),
    (ALL_RESOURCES_BOUND, "All resources bound for the duration of shader execution"),
    (NATIVE_LOW_PRECISION, "Enable native low-precision data types"),
    (NO_ALIASING, "Any UAV may not alias any other UAV"),
];

pub fn features(flags: u64) -> impl Iterator<Item = &'static Feature> {
    // Native 16-bit types take the place of minimum precision.
    let replaced = if flags & NATIVE_LOW_PRECISION == 0 { 0 } else { LOW_PRECISION };
    FEATURES.iter().filter(move |f| flags & f.flags == f.flags && f.flags != replaced)
}

pub fn feature_bits(flags: u64) -> u64 {
    features(flags).map(|feature| 1 << feature.bit).sum()
}
