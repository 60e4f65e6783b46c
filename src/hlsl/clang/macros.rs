//! The macros that DXC defines before it reads a shader.

use crate::{
    dxil::shader_model::Stage,
    input::{Options, Version},
};

/// The release of DXC whose language this is.
const DXC_VERSION: [(&str, u32); 4] =
    [("MAJOR", 1), ("MINOR", 9), ("RELEASE", 2607), ("COMMITS", 0)];

/// DXC has these from the clang 3.7 that it grew from, and headers that C++ shares test for them.
const INHERITED: [(&str, &str); 20] = [
    ("__llvm__", "1"),
    ("__clang__", "1"),
    ("__clang_major__", "3"),
    ("__clang_minor__", "7"),
    ("__clang_patchlevel__", "0"),
    ("__GNUC__", "4"),
    ("__GNUC_MINOR__", "2"),
    ("__GNUC_PATCHLEVEL__", "1"),
    ("__LITTLE_ENDIAN__", "1"),
    ("__BYTE_ORDER__", "1234"),
    ("__ORDER_LITTLE_ENDIAN__", "1234"),
    ("__ORDER_BIG_ENDIAN__", "4321"),
    ("__FLT_MAX__", "3.40282347e+38F"),
    ("__FLT_MIN__", "1.17549435e-38F"),
    ("__FLT_DENORM_MIN__", "1.40129846e-45F"),
    ("__FLT_EPSILON__", "1.19209290e-7F"),
    ("__DBL_MAX__", "1.7976931348623157e+308"),
    ("__DBL_MIN__", "2.2250738585072014e-308"),
    ("__DBL_DENORM_MIN__", "4.9406564584124654e-324"),
    ("__DBL_EPSILON__", "2.2204460492503131e-16"),
];

pub fn predefined(options: &Options) -> String {
    use Stage::*;
    let version = match options.version {
        Version::V2016 => 2016,
        Version::V2017 => 2017,
        Version::V2018 => 2018,
        Version::V2021 => 2021,
        Version::V202x => 2029,
    };
    let mut text = INHERITED.map(|(name, value)| format!("#define {name} {value}\n")).concat();
    let mut define = |name: &str, value: u32| text += &format!("#define {name} {value}\n");
    define("__hlsl_dx_compiler", 1);
    define("__HLSL_VERSION", version);
    if options.has_16bit_types {
        define("__HLSL_ENABLE_16_BIT", 1);
    }
    for (field, value) in DXC_VERSION {
        define(&format!("__DXC_VERSION_{field}"), value);
    }
    for stage in [Pixel, Vertex, Geometry, Hull, Domain, Compute, Library, Mesh, Amplification] {
        define(&format!("__SHADER_STAGE_{}", stage.to_string().to_uppercase()), stage as u32);
    }
    define("__SHADER_TARGET_STAGE", options.model.stage as u32);
    define("__SHADER_TARGET_MAJOR", 6);
    define("__SHADER_TARGET_MINOR", options.model.minor);
    text
}
