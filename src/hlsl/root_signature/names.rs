//! The named values of root signatures, with Direct3D's numbers. Letter case does not matter.

use super::LOCAL_FLAG;
use crate::dxil::root_signature::VISIBILITIES;

pub const DESCRIPTORS_VOLATILE: u32 = 0x1;
pub const DATA_VOLATILE: u32 = 0x2;

fn without_prefix<'a>(word: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = word.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

fn value_of(word: &str, table: &[(&str, u32)]) -> Option<u32> {
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
}

/// For names that are numbered in order from 0.
fn index_of(word: &str, prefix: &str, names: &[&str]) -> Option<u32> {
    let rest = without_prefix(word, prefix)?;
    names.iter().position(|name| name.eq_ignore_ascii_case(rest)).map(|index| index as u32)
}

pub fn root_flag(word: &str) -> Option<u32> {
    let denies = |name| word.eq_ignore_ascii_case(&format!("DENY_{name}_SHADER_ROOT_ACCESS"));
    let denied = VISIBILITIES[1..].iter().find(|(name, ..)| denies(name));
    let others = [
        ("ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 0x1),
        ("ALLOW_STREAM_OUTPUT", 0x40),
        ("LOCAL_ROOT_SIGNATURE", LOCAL_FLAG),
        ("CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", 0x400),
        ("SAMPLER_HEAP_DIRECTLY_INDEXED", 0x800),
    ];
    denied.map(|&(.., flag)| flag).or_else(|| value_of(word, &others))
}

pub fn data_flag(word: &str) -> Option<u32> {
    let flags = [
        ("DATA_VOLATILE", DATA_VOLATILE),
        ("DATA_STATIC_WHILE_SET_AT_EXECUTE", 0x4),
        ("DATA_STATIC", 0x8),
    ];
    value_of(word, &flags)
}

pub fn range_flag(word: &str) -> Option<u32> {
    let flags = [
        ("DESCRIPTORS_VOLATILE", DESCRIPTORS_VOLATILE),
        ("DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", 0x10000),
    ];
    value_of(word, &flags).or_else(|| data_flag(word))
}

pub fn visibility(word: &str) -> Option<u32> {
    index_of(word, "SHADER_VISIBILITY_", &VISIBILITIES.map(|(name, ..)| name))
}

pub fn filter(word: &str) -> Option<u32> {
    let reductions = [("COMPARISON_", 0x80), ("MINIMUM_", 0x100), ("MAXIMUM_", 0x180), ("", 0)];
    let kinds = [
        ("MIN_MAG_MIP_POINT", 0x0),
        ("MIN_MAG_POINT_MIP_LINEAR", 0x1),
        ("MIN_POINT_MAG_LINEAR_MIP_POINT", 0x4),
        ("MIN_POINT_MAG_MIP_LINEAR", 0x5),
        ("MIN_LINEAR_MAG_MIP_POINT", 0x10),
        ("MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11),
        ("MIN_MAG_LINEAR_MIP_POINT", 0x14),
        ("MIN_MAG_MIP_LINEAR", 0x15),
        ("ANISOTROPIC", 0x55),
    ];
    let rest = without_prefix(word, "FILTER_")?;
    let reduced = |(prefix, bits)| Some(bits | value_of(without_prefix(rest, prefix)?, &kinds)?);
    reductions.into_iter().find_map(reduced)
}

pub fn address_mode(word: &str) -> Option<u32> {
    let modes = ["WRAP", "MIRROR", "CLAMP", "BORDER", "MIRROR_ONCE"];
    Some(1 + index_of(word, "TEXTURE_ADDRESS_", &modes)?)
}

pub fn comparison(word: &str) -> Option<u32> {
    let functions = [
        "NONE",
        "NEVER",
        "LESS",
        "EQUAL",
        "LESS_EQUAL",
        "GREATER",
        "NOT_EQUAL",
        "GREATER_EQUAL",
        "ALWAYS",
    ];
    index_of(word, "COMPARISON_", &functions)
}

pub fn border_color(word: &str) -> Option<u32> {
    let colors = [
        "TRANSPARENT_BLACK",
        "OPAQUE_BLACK",
        "OPAQUE_WHITE",
        "OPAQUE_BLACK_UINT",
        "OPAQUE_WHITE_UINT",
    ];
    index_of(word, "STATIC_BORDER_COLOR_", &colors)
}
