//! Raises what describes a ray-tracing pipeline: subobjects, and payloads' access qualifiers.

use crate::{
    container::{file::Damage, runtime_data::subobjects},
    dxil::{
        numbered::Numbered,
        ray::{Access, Contents, DXIL_PAYLOADS, PAYLOAD_TAG, PAYLOADS, SUBOBJECTS, SubobjectType},
    },
    ir::fields::{Fields, NewNode},
    llvm::Module,
    passes::op_raise::description::root_signature,
};

pub fn raise_subobjects(module: &Module, runtime_data: &[u8]) -> Result<(), Damage> {
    for subobject in subobjects::read(runtime_data)? {
        let mut out = NewNode::new(module.context());
        out.text(&subobject.name).text(type_of(&subobject.contents).name());
        add_members(module, &mut out, &subobject.contents)?;
        module.add_named_metadata(SUBOBJECTS, out.finish());
    }
    Ok(())
}

fn type_of(contents: &Contents) -> SubobjectType {
    match contents {
        Contents::StateConfig { .. } => SubobjectType::StateConfig,
        Contents::RootSignature { is_local: false, .. } => SubobjectType::GlobalRootSignature,
        Contents::RootSignature { is_local: true, .. } => SubobjectType::LocalRootSignature,
        Contents::Association { .. } => SubobjectType::Association,
        Contents::ShaderConfig { .. } => SubobjectType::ShaderConfig,
        Contents::PipelineConfig { flags: None, .. } => SubobjectType::PipelineConfig,
        Contents::PipelineConfig { .. } => SubobjectType::PipelineConfigWithFlags,
        Contents::HitGroup { intersection: None, .. } => SubobjectType::TriangleHitGroup,
        Contents::HitGroup { .. } => SubobjectType::ProceduralHitGroup,
    }
}

fn add_members(module: &Module, out: &mut NewNode, contents: &Contents) -> Result<(), Damage> {
    match contents {
        &Contents::StateConfig { flags } => out.word(flags),
        Contents::RootSignature { bytes, .. } => {
            let (elements, version) = root_signature::elements(module.context(), bytes)?;
            out.any(elements).word(version)
        }
        Contents::Association { subobject, exports } => {
            exports.iter().fold(out.text(subobject), |out, name| out.text(name))
        }
        &Contents::ShaderConfig { max_payload_size, max_attribute_size } => {
            out.word(max_payload_size).word(max_attribute_size)
        }
        &Contents::PipelineConfig { max_recursion, flags } => {
            flags.into_iter().fold(out.word(max_recursion), NewNode::word)
        }
        Contents::HitGroup { any_hit, closest_hit, intersection } => intersection
            .iter()
            .fold(out.text(any_hit).text(closest_hit), |out, name| out.text(name)),
    };
    Ok(())
}

/// `None` if DXIL's metadata is malformed.
pub fn raise_payloads(module: &Module) -> Option<()> {
    let tagged = |mut fields: Fields| (fields.word()? == PAYLOAD_TAG).then_some(fields);
    for list in module.named_metadata(DXIL_PAYLOADS) {
        let mut list = tagged(Fields::of(list)?)?;
        while !list.is_empty() {
            let mut out = NewNode::new(module.context());
            out.any(list.any()?.as_constant()?.ty().poison().as_metadata());
            for access in list.node()?.rest(|fields| tagged(fields.node()?)?.word())? {
                out.text(&Access(access).to_string());
            }
            module.add_named_metadata(PAYLOADS, out.finish());
        }
    }
    module.erase_named_metadata(DXIL_PAYLOADS);
    Some(())
}
