//! The IR that comes from the command line, and not from the language.

use indexmap::IndexMap;

use super::{host::SourceFile, job::Job};
use crate::root_signature::{self, Error, Version};

/// Past the numbers that the front end gives its own metadata.
const FIRST_SETTING: u32 = 4_000_000_000;
const FIRST_SOURCE: u32 = FIRST_SETTING + 100;

/// Adds nodes, given by their fields, to named lists.
fn append<'a>(nodes: impl Iterator<Item = (&'a str, String)>, first_id: u32) -> String {
    let define = |((list, fields), id)| format!("\n!{list} = !{{!{id}}}\n!{id} = !{{{fields}}}\n");
    nodes.zip(first_id..).map(define).collect()
}

fn strings(texts: &[impl AsRef<[u8]>]) -> String {
    let mut fields = Vec::new();
    for text in texts {
        let mut field = String::from("!\"");
        for &byte in text.as_ref() {
            match byte {
                b' '..=b'~' if !b"\"\\".contains(&byte) => field.push(byte.into()),
                _ => field += &format!("\\{byte:02X}"),
            }
        }
        fields.push(field + "\"");
    }
    fields.join(", ")
}

/// The metadata that the flags add to a module.
pub fn settings(job: &Job) -> String {
    let mut names = job.module_flags.clone();
    names.sort_unstable();
    names.dedup();
    let flag = |name| ("llvm.module.flags", format!("i32 1, !\"{name}\", i32 1"));
    let validator = |(major, minor)| ("dx.valver", format!("i32 {major}, i32 {minor}"));
    append(names.into_iter().map(flag).chain(job.validator_version.map(validator)), FIRST_SETTING)
}

/// What a debugger needs to show the shader, and to compile it again.
pub fn sources(job: &Job, files: &[SourceFile]) -> String {
    let texts: IndexMap<_, _> = files.iter().map(|file| (&file.name, &file.text)).collect();
    let contents = texts.iter().map(|(name, text)| ("dx.source.contents", strings(&[name, text])));
    let others = [
        ("dx.source.mainFileName", strings(&[&job.shader])),
        ("dx.source.defines", strings(&job.defines)),
        ("dx.source.args", strings(&job.as_dxc_flags())),
    ];
    append(contents.chain(others), FIRST_SOURCE)
}

/// A module that has a root signature and no code.
pub fn of_root_signature(text: &str, version: Version) -> Result<String, Error> {
    let elements = root_signature::metadata(&root_signature::parse(text, version)?);
    let version = root_signature::version_number(version);
    Ok(format!("!dx.rootsignatures = !{{!0}}\n!0 = !{{null, {elements}, i32 {version}}}\n"))
}
