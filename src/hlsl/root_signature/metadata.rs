//! A root signature as LLVM's metadata.

use crate::dxil::root_signature::{Parameter, ParameterKind, Range, RootSignature, StaticSampler};

fn word(value: u32) -> String {
    format!("i32 {}", value.cast_signed())
}

/// LLVM's text has the bits of the `double` with the same value.
fn float(bits: u32) -> String {
    format!("float {:#018X}", f64::from(f32::from_bits(bits)).to_bits())
}

fn node(name: &str, fields: impl IntoIterator<Item = String>) -> String {
    format!("!{{!\"{name}\", {}}}", fields.into_iter().collect::<Vec<_>>().join(", "))
}

fn range(&Range { class, binding, offset, flags }: &Range) -> String {
    node(&class.to_string(), [binding.size, binding.lower, binding.space, offset, flags].map(word))
}

fn parameter(&Parameter { kind, visibility, ref ranges }: &Parameter) -> String {
    let root = |name: &str, last| {
        let binding = ranges[0].binding;
        node(name, [visibility, binding.lower, binding.space, last].map(word))
    };
    match kind {
        ParameterKind::Constants(count) => root("RootConstants", count),
        ParameterKind::Descriptor => root(&format!("Root{}", ranges[0].class), ranges[0].flags),
        ParameterKind::Table => {
            node("DescriptorTable", [word(visibility)].into_iter().chain(ranges.iter().map(range)))
        }
    }
}

fn sampler(&StaticSampler { state, range, visibility }: &StaticSampler) -> String {
    let [filter, u, v, w, bias, anisotropy, comparison, border, least, most] = state;
    let fields = [
        &[filter, u, v, w].map(word)[..],
        &[float(bias)],
        &[anisotropy, comparison, border].map(word),
        &[least, most].map(float),
        &[range.binding.lower, range.binding.space, visibility, range.flags].map(word),
    ];
    node("StaticSampler", fields.concat())
}

/// The node of elements, written in place, as `!dx.rootsignatures` and subobjects take it.
pub fn metadata(signature: &RootSignature) -> String {
    let mut elements = vec![node("RootFlags", [word(signature.flags)])];
    elements.extend(signature.parameters.iter().map(parameter));
    elements.extend(signature.samplers.iter().map(sampler));
    format!("!{{{}}}", elements.join(", "))
}
