//! The macros that DXC defines before it reads a shader.

use crate::{
    dxil::shader_model::Stage,
    input::{Options, Version},
};

/// The release of DXC whose language this is.
const DXC_VERSION: [(&str, u32); 4] =
    [("MAJOR", 1), ("MINOR", 9), ("RELEASE", 2607), ("COMMITS", 0)];

pub fn predefined(options: &Options) -> String {
    use Stage::*;
    let version = match options.version {
        Version::V2016 => 2016,
        Version::V2017 => 2017,
        Version::V2018 => 2018,
        Version::V2021 => 2021,
        Version::V202x => 2029,
    };
    let mut text = String::new();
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
