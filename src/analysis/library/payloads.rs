//! Reads `!hlsl.payloads`: for each field of a payload, the stages that may read and write it.

use crate::{
    dxil::ray::{Access, PAYLOADS},
    ir::fields::Fields,
    llvm::{Metadata, Module, Place, Type, TypeKind},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(
        "each node of !{PAYLOADS} is a struct and then strings, as in !{{%T poison, !\"read(miss)\"}}"
    )]
    Form,
    #[error("!{PAYLOADS} has {1} qualifiers for {0}, expected one for each field")]
    Count(Type, usize),
    #[error(
        "!{PAYLOADS} has {0:?}, expected read(...) and write(...) of caller, closesthit, miss \
         and anyhit"
    )]
    Qualifier(String),
}

pub struct Payload {
    pub ty: Type,
    pub fields: Vec<Access>,
}

/// Reports the nodes that are wrong, and leaves them out.
pub fn read(module: &Module) -> Vec<Payload> {
    let reported = |node| payload(node).map_err(|why| module.error(Place::Module, why)).ok();
    module.named_metadata(PAYLOADS).into_iter().filter_map(reported).collect()
}

fn payload(node: Metadata) -> Result<Payload, Problem> {
    let mut fields = Fields::of(node).ok_or(Problem::Form)?;
    let ty = fields.any().and_then(Metadata::as_constant).map(|value| value.ty());
    let ty = ty.filter(|ty| ty.kind() == TypeKind::Struct).ok_or(Problem::Form)?;
    let texts = fields.rest(Fields::text).ok_or(Problem::Form)?;
    if texts.len() != ty.fields().len() {
        return Err(Problem::Count(ty, texts.len()));
    }
    let fields = texts.into_iter().map(|text| Access::parse(&text).ok_or(Problem::Qualifier(text)));
    Ok(Payload { ty, fields: fields.collect::<Result<_, _>>()? })
}
