//! The PSV0 part: what the runtime checks a pipeline against without reading bitcode.

mod bindings;
mod elements;
mod runtime_info;

use super::{Part, Writer, file};
use crate::dxil::{
    shader::{Entry, Shader},
    shader_model::Stage,
    signature::{COLUMNS, dependence::Port},
};

/// Each version adds to the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Version {
    /// The stage's settings and the bindings.
    Settings,
    Signatures,
    /// Also the kinds and flags of bindings.
    Threads,
    EntryName,
}

impl Version {
    fn of(validator: u32) -> Version {
        match validator {
            0 => Version::Settings,
            1..=5 => Version::Signatures,
            6..=7 => Version::Threads,
            _ => Version::EntryName,
        }
    }
}

/// Unlike `!dx.viewIdState`, these tables cover whole rows of input.
fn write_dependence(out: &mut Writer, entry: &Entry) {
    let Entry { stage, signatures, dependence, .. } = entry;
    for port in Port::outputs_of(*stage) {
        out.put(&dependence.view_mask(signatures, port)[..]);
    }
    let mut tables: Vec<_> =
        Port::outputs_of(*stage).into_iter().map(|to| (Port::INPUT, to)).collect();
    if *stage == Stage::Domain {
        tables.push((Port::PATCH, Port::OUTPUT));
    }
    for (from, to) in tables {
        let count = from.components(signatures).next_multiple_of(COLUMNS);
        out.put(&dependence.table(signatures, from, count, to)[..]);
    }
}

pub fn part(shader: &Shader) -> Part {
    let version = Version::of(shader.validator);
    let no_entry = Entry::new("", shader.model.stage);
    let entry = shader.entries.first().unwrap_or(&no_entry);

    let mut elements = elements::Tables::of(&entry.signatures, shader.validator);
    let name = (version >= Version::EntryName).then(|| elements.add_string(&entry.name));

    let mut out = Writer::default();
    out.length_prefixed(|out| runtime_info::write(out, entry, version, name));
    bindings::write(&mut out, shader, version);
    if version >= Version::Signatures {
        elements.write(&mut out);
        write_dependence(&mut out, entry);
    }
    Part { tag: file::PIPELINE_STATE, data: out.finish() }
}
