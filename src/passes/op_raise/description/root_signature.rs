//! Turns the bytes of a root signature into a node of `!dx.rootsignatures`.

use crate::{
    container::{self, file::Damage},
    dxil::root_signature::{Parameter, ParameterKind, Range, StaticSampler},
    llvm::{Context, Function, Metadata, Module},
};

/// Which words of a sampler's state are floats: the bias, and the least and greatest level.
const SAMPLER_FLOATS: [usize; 3] = [4, 8, 9];

fn word(cx: Context, value: u32) -> Metadata {
    cx.i32(value).as_metadata()
}

fn named(cx: Context, name: &str, fields: impl IntoIterator<Item = Metadata>) -> Metadata {
    let all = [cx.metadata_string(name)].into_iter().chain(fields);
    cx.node(&all.map(Some).collect::<Vec<_>>())
}

fn named_words(cx: Context, name: &str, words: &[u32]) -> Metadata {
    named(cx, name, words.iter().map(|&value| word(cx, value)))
}

fn parameter(cx: Context, &Parameter { kind, visibility, ref ranges }: &Parameter) -> Metadata {
    match kind {
        ParameterKind::Table => {
            let ranges = ranges.iter().map(|&Range { class, binding, offset, flags }| {
                let words = [binding.size, binding.lower, binding.space, offset, flags];
                named_words(cx, &class.to_string(), &words)
            });
            named(cx, "DescriptorTable", [word(cx, visibility)].into_iter().chain(ranges))
        }
        ParameterKind::Constants(count) => {
            let binding = ranges[0].binding;
            named_words(cx, "RootConstants", &[visibility, binding.lower, binding.space, count])
        }
        ParameterKind::Descriptor => {
            let Range { class, binding, flags, .. } = ranges[0];
            let words = [visibility, binding.lower, binding.space, flags];
            named_words(cx, &format!("Root{class}"), &words)
        }
    }
}

fn sampler(cx: Context, &StaticSampler { state, range, visibility }: &StaticSampler) -> Metadata {
    let state =
        state.into_iter().enumerate().map(|(index, bits)| match SAMPLER_FLOATS.contains(&index) {
            true => cx.float(32).const_float(f32::from_bits(bits).into()).as_metadata(),
            false => word(cx, bits),
        });
    let rest = [range.binding.lower, range.binding.space, visibility, range.flags];
    named(cx, "StaticSampler", state.chain(rest.map(|value| word(cx, value))))
}

/// The node of a root signature's elements, and its version.
pub fn elements(cx: Context, bytes: &[u8]) -> Result<(Metadata, u32), Damage> {
    let signature = container::root_signature::read(bytes)?;
    let mut elements = vec![Some(named_words(cx, "RootFlags", &[signature.flags]))];
    elements.extend(signature.parameters.iter().map(|it| Some(parameter(cx, it))));
    elements.extend(signature.samplers.iter().map(|it| Some(sampler(cx, it))));
    Ok((cx.node(&elements), signature.version))
}

/// With no owner, the root signature is the module's only content.
pub fn raise(module: &Module, owner: Option<Function>, bytes: &[u8]) -> Result<(), Damage> {
    let cx = module.context();
    let (elements, version) = elements(cx, bytes)?;
    let owner = owner.map(|function| function.as_metadata());
    let node = cx.node(&[owner, Some(elements), Some(word(cx, version))]);
    module.add_named_metadata("dx.rootsignatures", node);
    Ok(())
}
