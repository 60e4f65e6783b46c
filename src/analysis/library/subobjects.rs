//! Reads `!hlsl.subobjects`. Each node has a type of HLSL, a name, and that type's members.

use rustc_hash::FxHashSet;

use crate::{
    analysis::root_signature,
    container,
    dxil::{
        numbered::Numbered,
        ray::{Contents, PIPELINE_FLAGS, STATE_FLAGS, SUBOBJECTS, Subobject, SubobjectType},
    },
    ir::fields::Fields,
    llvm::{Metadata, Module, Place},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(
        "each node of !{SUBOBJECTS} starts with a name and one of {}",
        SubobjectType::choices()
    )]
    Form,
    #[error("the subobject {0:?} is a {1}, whose members are {members}", members = members(*.1))]
    Members(String, SubobjectType),
    #[error("two subobjects are named {0:?}")]
    Repeated(String),
}

fn members(ty: SubobjectType) -> &'static str {
    use SubobjectType::*;
    match ty {
        StateConfig => "flags within 0x7",
        GlobalRootSignature | LocalRootSignature => "a node of root elements and a version",
        Association => "the name of a subobject and the names of exports",
        ShaderConfig => "the greatest sizes of a payload and of attributes",
        PipelineConfig => "the greatest depth of recursion",
        PipelineConfigWithFlags => "the greatest depth of recursion and flags within 0x700",
        TriangleHitGroup => "the names of an any-hit and a closest-hit shader",
        ProceduralHitGroup => "the names of an any-hit, a closest-hit and an intersection shader",
    }
}

/// Reports the nodes that are wrong, and leaves them out.
pub fn read(module: &Module) -> Vec<Subobject> {
    let mut names = FxHashSet::default();
    let mut unique = |subobject: Subobject| match names.insert(subobject.name.clone()) {
        true => Ok(subobject),
        false => Err(Problem::Repeated(subobject.name)),
    };
    let all = module.named_metadata(SUBOBJECTS).into_iter();
    let all = all.map(|node| subobject(module, node).and_then(&mut unique));
    all.filter_map(|it| it.map_err(|why| module.error(Place::Module, why)).ok()).collect()
}

/// A name in RDAT ends at its first zero.
fn name(fields: &mut Fields) -> Option<String> {
    fields.text().filter(|text| !text.contains('\0'))
}

fn subobject(module: &Module, node: Metadata) -> Result<Subobject, Problem> {
    let mut fields = Fields::of(node).ok_or(Problem::Form)?;
    let name = name(&mut fields).filter(|name| !name.is_empty()).ok_or(Problem::Form)?;
    let ty = fields.text().and_then(|ty| SubobjectType::from_name(&ty)).ok_or(Problem::Form)?;
    match contents(module, ty, &mut fields).filter(|_| fields.is_empty()) {
        Some(contents) => Ok(Subobject { name, contents }),
        None => Err(Problem::Members(name, ty)),
    }
}

fn contents(module: &Module, ty: SubobjectType, fields: &mut Fields) -> Option<Contents> {
    use SubobjectType::*;
    let flags = |fields: &mut Fields, known: u32| fields.word().filter(|flags| flags & !known == 0);
    Some(match ty {
        StateConfig => Contents::StateConfig { flags: flags(fields, STATE_FLAGS)? },
        GlobalRootSignature | LocalRootSignature => {
            let is_local = ty == LocalRootSignature;
            Contents::RootSignature { is_local, bytes: root_signature(module, fields)? }
        }
        Association => {
            Contents::Association { subobject: name(fields)?, exports: fields.rest(name)? }
        }
        ShaderConfig => Contents::ShaderConfig {
            max_payload_size: fields.word()?,
            max_attribute_size: fields.word()?,
        },
        PipelineConfig => Contents::PipelineConfig { max_recursion: fields.word()?, flags: None },
        PipelineConfigWithFlags => Contents::PipelineConfig {
            max_recursion: fields.word()?,
            flags: Some(flags(fields, PIPELINE_FLAGS)?),
        },
        TriangleHitGroup | ProceduralHitGroup => Contents::HitGroup {
            any_hit: name(fields)?,
            closest_hit: name(fields)?,
            intersection: if ty == ProceduralHitGroup { Some(name(fields)?) } else { None },
        },
    })
}

fn root_signature(module: &Module, fields: &mut Fields) -> Option<Vec<u8>> {
    let (elements, version) = (fields.any()?.as_node()?, fields.any());
    let signature = root_signature::read_elements(module, Place::Module, elements, version)?;
    Some(container::root_signature::part(&signature).data)
}
