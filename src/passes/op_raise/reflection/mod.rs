//! Reads a container's reflection: to raise it as `!dx.reflection`, and to describe it.

mod buffers;
pub mod describe;
mod outline;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::outline::Outline;
use super::table::field;
use crate::{
    analysis::reflection::METADATA,
    container::file::{self, Container, Damage},
    dxil::reflection::{Contents, Member, Precision, Struct, Type, annotations},
    ir::fields::NewNode,
    llvm::{Context, Metadata, Module},
};

const UNREADABLE: Damage = Damage::Invalid("its reflection cannot be read");

/// What only reflection says of a resource.
pub struct Known {
    pub name: String,
    /// Those of a typed resource.
    pub lanes: Option<u32>,
}

/// By the numbers of the class and of the resource.
pub type Resources = FxHashMap<(u32, u32), Known>;

struct Speller {
    cx: Context,
    precision: Precision,
    structs: FxHashMap<*const Struct, Metadata>,
}

impl Speller {
    fn contents(&mut self, name: &str, contents: &Contents) -> Metadata {
        let mut out = NewNode::new(self.cx);
        out.text(name).any(self.ty(&contents.ty));
        contents.lengths.iter().for_each(|&length| _ = out.word(length));
        out.finish()
    }

    fn ty(&mut self, ty: &Type) -> Metadata {
        let (mut out, precision) = (NewNode::new(self.cx), self.precision);
        match ty {
            Type::Scalar(scalar) => out.text(precision.name(*scalar)),
            Type::Vector(scalar, lanes) => out.text(precision.name(*scalar)).word(*lanes),
            Type::Matrix(it) => {
                out.text(precision.name(it.scalar)).word(it.rows).word(it.columns).text(it.order())
            }
            Type::Array(element, length) => out.text("array").word(*length).any(self.ty(element)),
            Type::Struct(it) => return self.structure(it),
        };
        out.finish()
    }

    fn structure(&mut self, it: &Rc<Struct>) -> Metadata {
        if let Some(&known) = self.structs.get(&Rc::as_ptr(it)) {
            return known;
        }
        let mut out = NewNode::new(self.cx);
        out.text("struct").text(&it.name);
        it.members.iter().for_each(|member| _ = out.any(self.member(member)));
        *self.structs.entry(Rc::as_ptr(it)).or_insert(out.finish())
    }

    fn member(&mut self, member: &Member) -> Metadata {
        let mut out = NewNode::new(self.cx);
        out.text(&member.name).word(member.offset).any(self.ty(&member.ty));
        for (name, width) in &member.bit_fields {
            out.any(NewNode::new(self.cx).text(name).word(*width).finish());
        }
        out.finish()
    }
}

/// Adds `!dx.reflection`, from the STAT part or from annotations that the code has kept.
pub fn raise(module: &Module, container: &Container) -> Result<Resources, Damage> {
    let is_struct_list = |list: &Metadata| {
        let first = list.as_node().and_then(|fields| (*fields.first()?)?.as_uint());
        first == Some(annotations::STRUCTS.into())
    };
    let is_annotated = module.named_metadata(annotations::NAME).iter().any(is_struct_list);
    let in_code = container.bitcode().filter(|_| is_annotated);
    let Some(bitcode) = container.bitcode_in(file::REFLECTION).or(in_code) else {
        return Ok(Resources::default());
    };
    let outline = Outline::read(bitcode).ok_or(UNREADABLE)?;
    let resources = buffers::resources(&outline).ok_or(UNREADABLE)?;

    let (cx, precision) = (module.context(), buffers::precision(&outline));
    let mut speller = Speller { cx, precision, structs: FxHashMap::default() };
    let mut known = Resources::default();
    for resource in &resources {
        if let Some(contents) = &resource.contents {
            module.add_named_metadata(METADATA, speller.contents(resource.name, contents));
        }
        let id = resource.node.word_at(field::ID).ok_or(UNREADABLE)?;
        let (name, lanes) = (resource.name.into(), resource.lanes);
        known.insert((resource.class as u32, id), Known { name, lanes });
    }
    Ok(known)
}
