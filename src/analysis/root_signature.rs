//! Reads and checks `!dx.rootsignatures`.

use std::{cell::Cell, fmt::Display};

use rustc_hash::FxHashMap;

use crate::{
    container::{Part, root_signature::part},
    dxil::{
        resource::{Binding, Class},
        root_signature::*,
    },
    llvm::{Function, Metadata, Module, Place},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("Invalid Root Signature metadata - expected function, signature, and version.")]
    Definition,
    #[error("Function associated with Root Signature definition is null")]
    NoFunction,
    #[error("Function associated with Root Signature definition must be null for this target")]
    HasFunction,
    #[error("First element of root signature is not a Value")]
    NotValue,
    #[error("First element of root signature is not a Function")]
    NotFunction,
    #[error("Root Element mdnode is null.")]
    NoList,
    #[error("Root Element is not a metadata node.")]
    NotList,
    #[error("Missing Root Element Metadata Node.")]
    NotElement,
    #[error("Invalid format for {0}")]
    Format(&'static str),
    #[error("Invalid Root Signature Element {0:?}")]
    Element(String),
    #[error("Invalid Descriptor Range type: expected CBV, SRV, UAV or Sampler")]
    RangeType,
    #[error("Invalid value for {0}: {1}")]
    Value(&'static str, String),
    #[error("Invalid Root Signature Version: {0}, expected 1 to {NEWEST_VERSION}")]
    Version(u32),
    #[error("the rootsignature target needs a definition in !dx.rootsignatures")]
    Missing,
}

type Node = Vec<Option<Metadata>>;

/// The flags that say how data may change. A descriptor has one of them at most.
const DATA_FLAGS: [u32; 4] = [0, 0x2, 0x4, 0x8];

fn class_named(name: &str) -> Option<Class> {
    Class::ALL.into_iter().find(|class| class.to_string() == name)
}

/// Reads one definition. It reports each bad field and goes on.
struct Reader<'m> {
    module: &'m Module,
    place: Place,
    version: u32,
    failed: Cell<bool>,
}

impl Reader<'_> {
    fn error(&self, problem: impl Display) {
        self.failed.set(true);
        self.module.error(self.place, problem);
    }

    fn word(
        &self,
        name: &'static str,
        field: Option<Metadata>,
        valid: impl Fn(u32) -> bool,
    ) -> u32 {
        let word = field.and_then(|field| u32::try_from(field.as_uint()?).ok());
        if !word.is_some_and(valid) {
            let found = word.map_or("expected an i32".into(), |word| word.to_string());
            self.error(Problem::Value(name, found));
        }
        word.unwrap_or(0)
    }

    fn float(&self, name: &'static str, field: Option<Metadata>, least: f32, most: f32) -> u32 {
        let float = field.and_then(|field| field.as_constant()?.as_float()).map(|x| x as f32);
        let found = match float {
            Some(float) if (least..=most).contains(&float) => return float.to_bits(),
            // As C's `%e` prints it.
            Some(float) => match format!("{float:.6e}").to_lowercase().split_once('e') {
                Some((digits, power)) => format!("{digits}e+{power:0>2}"),
                None => float.to_string().to_lowercase(),
            },
            None => "expected a float".into(),
        };
        self.error(Problem::Value(name, found));
        0
    }

    fn visibility(&self, field: Option<Metadata>) -> u32 {
        self.word("ShaderVisibility", field, |word| (word as usize) < VISIBILITIES.len())
    }

    fn space(&self, field: Option<Metadata>) -> u32 {
        // The system keeps the last 16 spaces.
        self.word("RegisterSpace", field, |space| space < 0xffff_fff0)
    }

    /// One register, outside a table.
    fn register(&self, class: Class, fields: [Option<Metadata>; 2]) -> Range {
        let lower = self.word("ShaderRegister", fields[0], |lower| lower != u32::MAX);
        let binding = Binding { space: self.space(fields[1]), lower, size: 1 };
        Range { class, binding, offset: 0, flags: 0 }
    }

    fn range(&self, node: Option<Metadata>) -> Result<Range, Problem> {
        let node = node.and_then(Metadata::as_node).ok_or(Problem::NotElement)?;
        let [name, size, lower, space, offset, flags] = node[..] else {
            return Err(Problem::Format("Descriptor Range"));
        };
        let class = name.and_then(|name| class_named(&name.as_string()?));
        let class = class.ok_or(Problem::RangeType)?;
        let size = self.word("NumDescriptors", size, |size| size != 0);
        let lower = self.word("BaseShaderRegister", lower, |_| true);
        let binding = Binding { space: self.space(space), lower, size };
        let offset = self.word("OffsetInDescriptorsFromTableStart", offset, |_| true);
        let has_data = class != Class::Sampler;
        let flags = self.word("DescriptorFlag", flags, |flags| match (flags & !0xe, flags & 0xe) {
            // In version 1, everything is volatile.
            _ if self.version == 1 => flags == if has_data { 0x3 } else { 0x1 },
            // Static data cannot be behind volatile descriptors.
            (0x1, 0x8) => false,
            (0 | 0x1 | 0x10000, data) => data == 0 || has_data && DATA_FLAGS.contains(&data),
            _ => false,
        });
        Ok(Range { class, binding, offset, flags })
    }

    fn sampler(&self, fields: &[Option<Metadata>]) -> Result<StaticSampler, Problem> {
        let &[
            filter,
            u,
            v,
            w,
            bias,
            anisotropy,
            compare,
            border,
            min,
            max,
            lower,
            space,
            visibility,
            flags,
        ] = fields
        else {
            return Err(Problem::Format("Static Sampler"));
        };
        let within = |name, field, least, most| self.word(name, field, |x| least <= x && x <= most);
        let state = [
            // A reduction in 0x180, then either three linear bits or all those and anisotropy.
            self.word("Filter", filter, |filter| filter & !0x195 == 0 || filter & !0x180 == 0x55),
            within("AddressU", u, 1, 5),
            within("AddressV", v, 1, 5),
            within("AddressW", w, 1, 5),
            self.float("MipLODBias", bias, -16.0, 15.99),
            within("MaxAnisotropy", anisotropy, 0, 16),
            within("ComparisonFunc", compare, 1, 8),
            within("BorderColor", border, 0, 4),
            self.float("MinLOD", min, f32::NEG_INFINITY, f32::INFINITY),
            self.float("MaxLOD", max, f32::NEG_INFINITY, f32::INFINITY),
        ];
        let mut range = self.register(Class::Sampler, [lower, space]);
        range.flags = within("Static Sampler Flag", flags, 0, if self.version < 3 { 0 } else { 3 });
        Ok(StaticSampler { state, range, visibility: self.visibility(visibility) })
    }

    fn element(&self, node: Option<Metadata>, into: &mut RootSignature) -> Result<(), Problem> {
        let node = node.and_then(Metadata::as_node).ok_or(Problem::NotElement)?;
        let name = node.first().and_then(|&name| name?.as_string());
        let name = name.ok_or(Problem::Format("Root Element"))?;
        let mut add = |kind, visibility, ranges| {
            into.parameters.push(Parameter {
                kind,
                visibility: self.visibility(visibility),
                ranges,
            })
        };
        match (name.as_str(), &node[1..]) {
            ("RootFlags", &[flags]) => into.flags = self.word("RootFlags", flags, |x| x <= 0xfff),
            ("RootFlags", _) => return Err(Problem::Format("RootFlags Element")),
            ("RootConstants", &[visibility, lower, space, count]) => {
                let range = self.register(Class::CBuffer, [lower, space]);
                let count = self.word("Num32BitValues", count, |_| true);
                add(ParameterKind::Constants(count), visibility, vec![range]);
            }
            ("RootConstants", _) => return Err(Problem::Format("RootConstants Element")),
            ("RootCBV" | "RootSRV" | "RootUAV", fields) => {
                let (Some(class), &[visibility, lower, space, flags]) =
                    (class_named(&name[4..]), fields)
                else {
                    return Err(Problem::Format("Root Descriptor Element"));
                };
                let mut range = self.register(class, [lower, space]);
                let allowed = if self.version == 1 { &[0x2][..] } else { &DATA_FLAGS };
                range.flags = self.word("RootDescriptorFlag", flags, |x| allowed.contains(&x));
                add(ParameterKind::Descriptor, visibility, vec![range]);
            }
            ("DescriptorTable", &[visibility, ref ranges @ ..]) => {
                let ranges = ranges.iter().map(|&range| self.range(range));
                add(ParameterKind::Table, visibility, ranges.collect::<Result<_, _>>()?);
            }
            ("DescriptorTable", _) => return Err(Problem::Format("Descriptor Table")),
            ("StaticSampler", fields) => into.samplers.push(self.sampler(fields)?),
            _ => return Err(Problem::Element(name)),
        }
        Ok(())
    }
}

/// Takes a definition apart into its function, its elements and its version.
fn split(
    module: &Module,
    definition: Metadata,
) -> Result<(Option<Function>, Node, Option<Metadata>), Problem> {
    let [owner, list, version] = definition.as_node().unwrap_or_default()[..] else {
        return Err(Problem::Definition);
    };
    let owner = match (owner, super::target::is_root_signature(module)) {
        (None, true) => None,
        (None, false) => return Err(Problem::NoFunction),
        (Some(_), true) => return Err(Problem::HasFunction),
        (Some(owner), false) => {
            let value = owner.as_constant().ok_or(Problem::NotValue)?;
            Some(value.as_function().ok_or(Problem::NotFunction)?)
        }
    };
    Ok((owner, list.ok_or(Problem::NoList)?.as_node().ok_or(Problem::NotList)?, version))
}

/// One root signature. Its faults are reported at `place`.
pub fn read_elements(
    module: &Module,
    place: Place,
    elements: Node,
    version: Option<Metadata>,
) -> Option<RootSignature> {
    let mut reader = Reader { module, place, version: 0, failed: false.into() };
    let version =
        reader.word("Version", version, |version| (1..=NEWEST_VERSION).contains(&version));
    if version > NEWEST_VERSION {
        reader.error(Problem::Version(version));
    }
    reader.version = version;
    let mut signature =
        RootSignature { version, flags: 0, parameters: Vec::new(), samplers: Vec::new() };
    for element in elements {
        reader.element(element, &mut signature).unwrap_or_else(|why| reader.error(why));
    }
    signature.table_problems().for_each(|problem| reader.error(problem));
    (!reader.failed.get()).then_some(signature)
}

/// The root signatures by function. Bad ones are reported and left out.
pub fn read(module: &Module) -> FxHashMap<Option<Function>, RootSignature> {
    let mut all = FxHashMap::default();
    for definition in module.named_metadata("dx.rootsignatures") {
        let parts = split(module, definition).map_err(|why| module.error(Place::Module, why));
        let Ok((owner, elements, version)) = parts else { continue };
        let place = owner.map_or(Place::Module, |function| Place::After(*function));
        if let Some(signature) = read_elements(module, place, elements, version) {
            all.entry(owner).or_insert(signature);
        }
    }
    all
}

/// The only part that the `rootsignature` target has.
pub fn target_part(module: &Module) -> Option<Part> {
    let signature = read(module).remove(&None);
    match &signature {
        Some(found) => found.overlaps().iter().for_each(|why| module.error(Place::Module, why)),
        None if !module.has_errors() => module.error(Place::Module, Problem::Missing),
        None => {}
    }
    signature.as_ref().map(part)
}
