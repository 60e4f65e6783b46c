//! Turns a node of `!dx.entryPoints` into what a front end would say of its function.

use super::{
    Problem,
    fields::{Fields, Malformed},
    root_signature, settings, signatures,
};
use crate::{
    dxil::{
        flags::Flags,
        shader_model::Stage,
        stage::{attribute, tag},
    },
    llvm::{AttributeSite, Function, Metadata, Module},
    passes::op_raise::library,
};

const WHAT: &str = "an entry point";

pub struct EntryNode {
    /// `None` in the first node of a library, and in a hull shader that only passes points through.
    function: Option<Function>,
    name: String,
    signatures: Option<Metadata>,
    pub resources: Option<Metadata>,
    properties: Vec<(u32, Option<Metadata>)>,
}

impl EntryNode {
    pub fn read(node: Metadata) -> Result<EntryNode, Malformed> {
        let fields = Fields::of(Some(node), WHAT)?;
        let as_function = |field: Metadata| field.as_constant()?.as_function();
        let function = fields.get(0).map(|field| as_function(field).ok_or(Malformed(WHAT)));
        Ok(EntryNode {
            function: function.transpose()?,
            name: fields.text(1)?,
            signatures: fields.get(2),
            resources: fields.get(3),
            properties: Fields::of(fields.get(4), WHAT)?.tagged()?,
        })
    }

    fn property(&self, wanted: u32) -> Option<Metadata> {
        self.properties.iter().find(|(tag, _)| *tag == wanted)?.1
    }

    pub fn flags(&self) -> Flags {
        Flags::from_bits_retain(self.property(tag::FLAGS).and_then(Metadata::as_uint).unwrap_or(0))
    }

    /// The stage that a library's entry point names.
    pub fn stage(&self) -> Result<Stage, Malformed> {
        let number = self.property(tag::STAGE).and_then(Metadata::as_uint);
        Stage::all().find(|&stage| Some(stage as u64) == number).ok_or(Malformed(WHAT))
    }

    /// The function, under the name that the runtime knows it by.
    fn function(&self, module: &Module, stage: Stage) -> Result<Function, Malformed> {
        let function = match self.function {
            Some(function) => function,
            None if stage == Stage::Hull => {
                module.add_function("main", module.context().void().function(&[]))
            }
            None => return Err(Malformed(WHAT)),
        };
        if !self.name.is_empty() && module.find_function(&self.name).is_none() {
            function.named(&self.name);
        }
        Ok(function)
    }

    pub fn raise(
        &self,
        module: &Module,
        stage: Stage,
        module_flags: Flags,
    ) -> Result<Function, Problem> {
        let (cx, function) = (module.context(), self.function(module, stage)?);
        let mut attributes = vec![(attribute::STAGE, stage.to_string())];
        for &(tag, value) in &self.properties {
            attributes.extend(settings::attributes(tag, value)?);
            value.map_or(Ok(()), |value| library::raise_property(function, tag, value))?;
        }
        if self.flags().contains(Flags::EARLY_DEPTH_STENCIL) {
            attributes.push((attribute::EARLY_DEPTH_STENCIL, String::new()));
        }
        for (key, value) in attributes {
            function.add_attribute(AttributeSite::Function, cx.string_attribute(key, &value));
        }
        if module_flags.contains(Flags::DISABLE_OPTIMIZATIONS) {
            function.remove_attribute(AttributeSite::Function, cx.attribute("alwaysinline", 0));
            for name in ["noinline", "optnone"] {
                function.add_attribute(AttributeSite::Function, cx.attribute(name, 0));
            }
        }

        if let Some(node) = self.signatures {
            signatures::raise(module, function, node)?;
        }
        if let Some(node) = self.property(tag::ROOT_SIGNATURE) {
            root_signature::raise(module, Some(function), &bytes_in(node)?)?;
        }
        Ok(function)
    }
}

/// The bytes of a root signature in metadata.
pub fn bytes_in(node: Metadata) -> Result<Vec<u8>, Malformed> {
    let fields = Fields::of(Some(node), "a root signature")?;
    fields.get(0).and_then(|array| array.as_constant()?.as_bytes()).ok_or(fields.malformed())
}
