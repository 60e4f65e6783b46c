//! Shader flags, and the optional device features that follow from them.

bitflags::bitflags! {
    /// The flags of a function or a module, numbered as in DXIL's metadata.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
    pub struct Flags: u64 {
        const DISABLE_OPTIMIZATIONS = 1 << 0;
        const NO_REFACTORING = 1 << 1;
        const DOUBLES = 1 << 2;
        const EARLY_DEPTH_STENCIL = 1 << 3;
        const RAW_BUFFERS = 1 << 4;
        const LOW_PRECISION = 1 << 5;
        const DOUBLE_EXTENSIONS = 1 << 6;
        const MSAD = 1 << 7;
        const ALL_RESOURCES_BOUND = 1 << 8;
        const EARLY_ARRAY_INDEX = 1 << 9;
        const INNER_COVERAGE = 1 << 10;
        const STENCIL_REF = 1 << 11;
        const TILED_RESOURCES = 1 << 12;
        const TYPED_UAV_FORMATS = 1 << 13;
        const MANY_UAVS = 1 << 15;
        const UAVS_AT_EVERY_STAGE = 1 << 16;
        const ORDERED_VIEWS = 1 << 18;
        const WAVE_OPS = 1 << 19;
        const INT64 = 1 << 20;
        const VIEW_ID = 1 << 21;
        const BARYCENTRICS = 1 << 22;
        const NATIVE_LOW_PRECISION = 1 << 23;
        const SHADING_RATE = 1 << 24;
        const RAYTRACING_1_1 = 1 << 25;
        const SAMPLER_FEEDBACK = 1 << 26;
        const TYPED_ATOMIC64 = 1 << 27;
        const SHARED_ATOMIC64 = 1 << 28;
        const MESH_DERIVATIVES = 1 << 29;
        const RESOURCE_HEAP = 1 << 30;
        const SAMPLER_HEAP = 1 << 31;
        const HEAP_ATOMIC64 = 1 << 32;
        const NO_ALIASING = 1 << 33;
        const ADVANCED_TEXTURE_OPS = 1 << 34;
        const WRITABLE_MSAA = 1 << 35;
        const COMPARISON_GRADIENTS = 1 << 37;
        const EXTENDED_COMMAND_INFO = 1 << 38;
        const USES_DERIVATIVES = 1 << 39;
        const REQUIRES_GROUP = 1 << 40;
    }
}

/// Something that not every device can do.
pub struct Feature {
    /// Its place in the SFI0 part.
    pub bit: u32,
    /// The flags that together ask for it.
    pub flags: Flags,
    /// The first shader model, 6.`since`, that has it.
    pub since: u32,
    pub name: &'static str,
}

const fn feature(bit: u32, flags: Flags, since: u32, name: &'static str) -> Feature {
    Feature { bit, flags, since, name }
}

#[rustfmt::skip]
const FEATURES: &[Feature] = &[
    feature(0, Flags::DOUBLES, 0, "Double-precision floating point"),
    feature(2, Flags::UAVS_AT_EVERY_STAGE, 0, "UAVs at every shader stage"),
    feature(3, Flags::MANY_UAVS, 0, "64 UAV slots"),
    feature(4, Flags::LOW_PRECISION, 0, "Minimum-precision data types"),
    feature(5, Flags::DOUBLE_EXTENSIONS, 0, "Double-precision extensions for 11.1"),
    feature(6, Flags::MSAD, 0, "Shader extensions for 11.1"),
    feature(8, Flags::TILED_RESOURCES, 0, "Tiled resources"),
    feature(9, Flags::STENCIL_REF, 0, "PS Output Stencil Ref"),
    feature(10, Flags::INNER_COVERAGE, 0, "PS Inner Coverage"),
    feature(11, Flags::TYPED_UAV_FORMATS, 0, "Typed UAV Load Additional Formats"),
    feature(12, Flags::ORDERED_VIEWS, 0, "Raster Ordered UAVs"),
    feature(13, Flags::EARLY_ARRAY_INDEX, 0, "Array indices from any stage before the rasterizer"),
    feature(14, Flags::WAVE_OPS, 0, "Wave level operations"),
    feature(15, Flags::INT64, 0, "64-Bit integer"),
    feature(16, Flags::VIEW_ID, 1, "View Instancing"),
    feature(17, Flags::BARYCENTRICS, 1, "Barycentrics"),
    feature(18, Flags::LOW_PRECISION.union(Flags::NATIVE_LOW_PRECISION), 2, "Native low-precision data types"),
    feature(19, Flags::SHADING_RATE, 4, "Shading Rate"),
    feature(20, Flags::RAYTRACING_1_1, 5, "Raytracing tier 1.1 features"),
    feature(21, Flags::SAMPLER_FEEDBACK, 5, "Sampler feedback"),
    feature(22, Flags::TYPED_ATOMIC64, 6, "64-bit Atomics on Typed Resources"),
    feature(23, Flags::SHARED_ATOMIC64, 6, "64-bit Atomics on Group Shared"),
    feature(24, Flags::MESH_DERIVATIVES, 6, "Derivatives in mesh and amplification shaders"),
    feature(25, Flags::RESOURCE_HEAP, 6, "Resource descriptor heap indexing"),
    feature(26, Flags::SAMPLER_HEAP, 6, "Sampler descriptor heap indexing"),
    feature(28, Flags::HEAP_ATOMIC64, 6, "64-bit Atomics on Heap Resources"),
    feature(29, Flags::ADVANCED_TEXTURE_OPS, 7, "Advanced Texture Ops"),
    feature(30, Flags::WRITABLE_MSAA, 7, "Writeable MSAA Textures"),
    feature(31, Flags::COMPARISON_GRADIENTS, 8, "SampleCmp with gradient or bias"),
    feature(32, Flags::EXTENDED_COMMAND_INFO, 8, "Extended command info"),
    feature(40, Flags::USES_DERIVATIVES, 0, "Derivatives"),
    feature(41, Flags::REQUIRES_GROUP, 0, "A thread group"),
];

/// The flags that ask for no feature.
pub const OPTIONS: &[(Flags, &str)] = &[
    (Flags::DISABLE_OPTIMIZATIONS, "Disable shader optimizations"),
    (Flags::RAW_BUFFERS, "Raw and structured buffers"),
    (Flags::LOW_PRECISION, "Low-precision data types present"),
    (Flags::ALL_RESOURCES_BOUND, "All resources bound for the duration of shader execution"),
    (Flags::NATIVE_LOW_PRECISION, "Enable native low-precision data types"),
    (Flags::NO_ALIASING, "Any UAV may not alias any other UAV"),
];

impl Flags {
    /// Functions have these flags, and modules never do.
    pub const PER_FUNCTION: Flags = Flags::USES_DERIVATIVES.union(Flags::REQUIRES_GROUP);

    /// These follow from all the resources together, so a library lists them for no function.
    pub const PER_MODULE: Flags =
        Flags::MANY_UAVS.union(Flags::UAVS_AT_EVERY_STAGE).union(Flags::ORDERED_VIEWS);

    /// These flags if the condition holds, and else none.
    pub fn when(self, condition: bool) -> Flags {
        if condition { self } else { Flags::empty() }
    }

    pub fn features(self) -> impl Iterator<Item = &'static Feature> {
        // Native 16-bit types take the place of minimum precision.
        let replaced = Flags::LOW_PRECISION.when(self.contains(Flags::NATIVE_LOW_PRECISION));
        FEATURES.iter().filter(move |f| self.contains(f.flags) && f.flags != replaced)
    }

    /// The features as the SFI0 part has them.
    pub fn feature_bits(self) -> u64 {
        self.features().map(|feature| 1 << feature.bit).sum()
    }
}
