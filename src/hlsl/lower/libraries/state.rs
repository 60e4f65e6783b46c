//! Subobjects, and the access qualifiers of payloads.

use crate::{
    dxil::ray,
    error::{Result, fail},
    ir::{Listed, quoted, word},
    lower::Lowering,
    program::{Literal, Subobject},
    root_signature,
    types::Type,
};

fn string(text: &str) -> String {
    format!("!{}", quoted(text))
}

impl Lowering<'_> {
    fn subobject_members(&self, subobject: &Subobject) -> Result<Vec<String>> {
        let version = self.options.root_signature_version;
        Ok(match (subobject.type_name.as_str(), &subobject.members[..]) {
            (kind @ ("GlobalRootSignature" | "LocalRootSignature"), [Literal::String(text)]) => {
                let mut signature = match root_signature::parse(text, version) {
                    Ok(signature) => signature,
                    Err(error) => fail!(subobject.location, "in the root signature: {error}"),
                };
                if kind == "LocalRootSignature" {
                    signature.flags |= root_signature::LOCAL_FLAG;
                }
                vec![
                    root_signature::metadata(&signature),
                    word(root_signature::version_number(version)).to_string(),
                ]
            }
            (
                "SubobjectToExportsAssociation",
                [Literal::String(target), Literal::String(exports)],
            ) => {
                let exports = exports.split(';').map(str::trim).filter(|export| !export.is_empty());
                [&**target].into_iter().chain(exports).map(string).collect()
            }
            (_, members) => {
                let operand = |member: &Literal| match member {
                    Literal::Number(number) => word(number.as_int()).to_string(),
                    other => string(&other.text()),
                };
                members.iter().map(operand).collect()
            }
        })
    }

    pub(super) fn add_subobjects(&mut self) -> Result {
        for subobject in &self.program.subobjects {
            let operands = [
                vec![string(&subobject.name), string(&subobject.type_name)],
                self.subobject_members(subobject)?,
            ]
            .concat();
            self.b.module.list(ray::SUBOBJECTS, Listed(&operands));
        }
        Ok(())
    }

    pub(super) fn add_payloads(&mut self) -> Result {
        for payload in
            self.program.ray_payloads.iter().filter(|_| self.options.has_payload_qualifiers)
        {
            let ty = self.record_type(&Type::Struct(payload.clone()))?;
            let qualifiers = payload
                .members()
                .fields
                .iter()
                .map(|field| string(&field.annotations.payload_access));
            let operands: Vec<String> =
                [format!("{ty} poison")].into_iter().chain(qualifiers).collect();
            self.b.module.list(ray::PAYLOADS, Listed(&operands));
        }
        Ok(())
    }
}
