//! The flags of `dxc` that this program takes, one row each.

/// Whether a flag has a value, and the value's name in the help.
#[derive(Clone, Copy)]
pub enum Takes {
    Nothing,
    /// The next argument.
    Next(&'static str),
    /// The rest of the argument, or else the next.
    Rest(&'static str),
}

/// Who acts on a flag.
#[derive(Clone, Copy)]
pub enum For {
    /// This program.
    Driver,
    /// Clang, which spells it so. Any value is joined to that.
    Clang(&'static str),
    /// The HLSL front end, under the same name.
    FrontEnd,
    /// The backend, which spells it so.
    Backend(&'static str),
    /// Nobody: what it asks for always holds.
    Nobody,
    /// DXC's own optimiser. It changes no result, so it is accepted with a warning.
    Tuning,
}

pub struct Flag {
    /// Without the `-` or `/`. Where it has `-` or `_`, either will do.
    pub name: &'static str,
    pub takes: Takes,
    pub is_for: For,
    /// Empty for a flag that the help leaves to the manual.
    pub help: &'static str,
}

const fn flag(name: &'static str, takes: Takes, is_for: For, help: &'static str) -> Flag {
    Flag { name, takes, is_for, help }
}

use For::*;
use Takes::*;

#[rustfmt::skip]
pub const FLAGS: &[Flag] = &[
    flag("T", Rest("PROFILE"), Driver, "vs, ps, gs, hs, ds, cs, ms, as or lib, as in ps_6_6; rootsig_1_1"),
    flag("E", Rest("NAME"), Driver, "the entry point (main)"),
    flag("D", Rest("NAME[=VALUE]"), Clang("-D"), "defines a macro"),
    flag("I", Rest("FOLDER"), Clang("-I"), "adds to the include path"),

    flag("Fo", Rest("FILE"), Driver, "writes the signed container"),
    flag("Fc", Rest("FILE"), Driver, "writes a listing; with no output named, it is printed"),
    flag("Fh", Rest("FILE"), Driver, "writes the container as a C array"),
    flag("Vn", Rest("NAME"), Driver, "names that array (g_ and the entry point)"),
    flag("Fe", Rest("FILE"), Driver, "writes warnings and errors there too"),
    flag("Fd", Rest("FILE"), Driver, "writes the PDB; in FOLDER/, named after the hash"),
    flag("Fre", Next("FILE"), Driver, "writes the reflection"),
    flag("Frs", Next("FILE"), Driver, "writes the root signature"),
    flag("Fsh", Next("FILE"), Driver, "writes the shader's hash"),
    flag("M", Nothing, Driver, "prints the included files as a Make rule"),
    flag("MD", Nothing, Driver, "writes that rule beside the shader, as SHADER.d"),
    flag("MF", Rest("FILE"), Driver, "writes that rule"),
    flag("P", Nothing, Driver, "only preprocesses, to SHADER.i"),
    flag("Fi", Rest("FILE"), Driver, "names that file"),
    flag("fcgl", Nothing, Driver, "lists the front end's LLVM IR, before any pass"),
    flag("dumpbin", Nothing, Driver, "takes a container in place of a shader"),
    flag("Qstrip_rootsignature", Nothing, Driver, "leaves the root signature out of the container"),
    flag("Qstrip_reflect", Nothing, Backend("-dx-strip-reflection"), "leaves the reflection out"),
    flag("Qstrip_debug", Nothing, Backend("-dx-strip-debug"), "leaves debug information out"),
    flag("Qstrip_priv", Nothing, Driver, ""),

    flag("HV", Rest("VERSION"), Driver, "2016, 2017, 2018, 2021 (the default) or 202x"),
    flag("enable-16bit-types", Nothing, Clang("-enable-16bit-types"), "makes half 16 bits wide, and adds int16_t"),
    flag("Zpr", Nothing, Clang("-Zpr"), "lays matrices out by rows"),
    flag("Zpc", Nothing, Clang("-Zpc"), "lays matrices out by columns (the default)"),
    flag("Gec", Nothing, FrontEnd, "takes Direct3D 9's semantics, and writes to global constants"),
    flag("Gis", Nothing, Clang("-Gis"), "keeps to IEEE arithmetic"),
    flag("Gfa", Nothing, FrontEnd, "asks drivers to flatten branches"),
    flag("Gfp", Nothing, FrontEnd, "asks drivers to keep branches"),
    flag("denorm", Rest("MODE"), FrontEnd, "any, preserve or ftz, for 32-bit denormals"),
    flag("precise-output", Next("SEMANTIC"), FrontEnd, "makes an output precise"),
    flag("pack-optimized", Nothing, FrontEnd, "packs signatures tightly"),
    flag("pack-prefix-stable", Nothing, FrontEnd, ""),
    flag("enable-payload-qualifiers", Nothing, FrontEnd, "heeds payload access qualifiers in lib_6_6"),
    flag("disable-payload-qualifiers", Nothing, FrontEnd, "ignores them from lib_6_7"),

    flag("Od", Nothing, Clang("-Od"), "does not optimise"),
    flag("O0", Nothing, Clang("-O0"), ""),
    flag("O1", Nothing, Clang("-O1"), ""),
    flag("O2", Nothing, Clang("-O2"), ""),
    flag("O3", Nothing, Clang("-O3"), "optimises (the default), as -O1 and -O2 do"),
    flag("Zi", Nothing, Clang("-Zi"), "adds debug information"),
    flag("Zs", Nothing, Backend("-dx-Zs"), "puts only the sources and the flags in the PDB"),
    flag("Qembed_debug", Nothing, Backend("-dx-embed-debug"), "keeps debug information in the container"),
    flag("Qsource_in_debug_module", Nothing, Backend("-dx-source-in-debug-module"), ""),
    flag("Zss", Nothing, Backend("-dx-Zss"), "hashes the sources too"),
    flag("Zsb", Nothing, Nobody, "hashes only the code (the default)"),

    flag("all-resources-bound", Nothing, Clang("-all-resources-bound"), "promises that every resource is bound"),
    flag("res-may-alias", Nothing, Clang("-res-may-alias"), "says that UAVs may alias"),
    flag("auto-binding-space", Next("N"), FrontEnd, "the space of resources that name none"),
    flag("flegacy-resource-reservation", Nothing, FrontEnd, "keeps unused resources' registers free"),
    flag("rootsig-define", Next("MACRO"), Clang("-fdx-rootsignature-define="), "takes the root signature from a macro"),
    flag("force-rootsig-ver", Rest("PROFILE"), Clang("-fdx-rootsignature-version="), "rootsig_1_0 or rootsig_1_1"),
    flag("validator-version", Next("1.N"), FrontEnd, "writes for an older or newer validator"),
    flag("exports", Next("A;B,C=D"), FrontEnd, "a library's only exports, with any new names"),
    flag("export-shaders-only", Nothing, FrontEnd, "exports no plain function"),
    flag("default-linkage", Next("KIND"), FrontEnd, "external exports each function that is not static"),

    flag("WX", Nothing, Clang("-Xclang=-Werror"), "makes warnings errors"),
    flag("W", Rest("[no-]GROUP"), Clang("-Xclang=-W"), "turns a group of warnings on or off"),
    flag("no-warnings", Nothing, Clang("-Xclang=-w"), "shows no warning"),
    flag("H", Nothing, Clang("-Xclang=-H"), "shows each include"),
    flag("Vi", Nothing, Clang("-Xclang=-H"), ""),
    flag("fdiagnostics-format=", Rest("STYLE"), Clang("-fdiagnostics-format="), ""),

    flag("nologo", Nothing, Nobody, ""),
    flag("Ges", Nothing, Nobody, ""),
    flag("Qstrip_reflect_from_dxil", Nothing, Nobody, ""),
    flag("Vd", Nothing, Nobody, ""),
    flag("Qunused-arguments", Nothing, Nobody, ""),
    flag("disable-lifetime-markers", Nothing, Nobody, ""),
    flag("enable-lifetime-markers", Nothing, Tuning, ""),
    flag("force-zero-store-lifetimes", Nothing, Tuning, ""),
    flag("fdisable-loc-tracking", Nothing, Tuning, ""),
    flag("fnew-inlining-behavior", Nothing, Tuning, ""),
    flag("opt-enable", Next("NAME"), Tuning, ""),
    flag("opt-disable", Next("NAME"), Tuning, ""),

    flag("help", Nothing, Driver, "prints this"),
    flag("-help", Nothing, Driver, ""),
    flag("h", Nothing, Driver, ""),
    flag("?", Nothing, Driver, ""),
    flag("version", Nothing, Driver, "prints the version"),
    flag("-version", Nothing, Driver, ""),
];

pub fn usage() -> String {
    let mut text = String::from("usage: dxil-clang -T PROFILE [FLAG]... SHADER\n\n");
    for Flag { name, takes, help, .. } in FLAGS.iter().filter(|flag| !flag.help.is_empty()) {
        let value = if let Next(value) | Rest(value) = takes { value } else { "" };
        text += &format!("  {:31}{help}\n", format!("-{name} {value}"));
    }
    text + "\nFlags may start with / as well, and @FILE reads more. DXIL_CLANG names the clang to run."
}
