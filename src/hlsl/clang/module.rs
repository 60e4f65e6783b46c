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

/// A command line for `dxc` that gives the same code. It names no output, so that a
/// container's debug information does not depend on where it is written.
fn as_dxc_flags(job: &Job) -> Vec<String> {
    let options = &job.options;
    let profile = format!("{}_6_{}", options.model.stage.profile(), options.model.minor);
    let version = format!("{:?}", options.version).replace('V', "");
    let mut flags = vec!["-E", &options.entry, "-T", &profile, "-HV", &version, "-Zi"];
    let switches = [
        ("-Od", options.is_unoptimized),
        ("-enable-16bit-types", options.has_16bit_types),
        ("-Zpr", options.is_row_major),
        ("-Gis", options.is_strict_ieee),
        ("-res-may-alias", job.module_flags.contains(&"dx.resmayalias")),
        ("-all-resources-bound", job.module_flags.contains(&"dx.allresourcesbound")),
    ];
    flags.extend(switches.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)));
    if options.root_signature_version == root_signature::Version::V1_0 {
        flags.extend(["-force-rootsig-ver", "rootsig_1_0"]);
    }
    flags.extend(job.root_signature_macro.iter().flat_map(|name| ["-rootsig-define", name]));
    flags.extend(job.defines.iter().flat_map(|define| ["-D", define]));
    flags.extend(job.include_path.iter().flat_map(|folder| ["-I", folder]));
    flags.into_iter().map(String::from).chain(job.other_dxc_flags.clone()).collect()
}

/// What a debugger needs to show the shader, and to compile it again.
pub fn sources(job: &Job, files: &[SourceFile]) -> String {
    let texts: IndexMap<_, _> = files.iter().map(|file| (&file.name, &file.text)).collect();
    let contents = texts.iter().map(|(name, text)| ("dx.source.contents", strings(&[name, text])));
    let others = [
        ("dx.source.mainFileName", strings(&[&job.shader])),
        ("dx.source.defines", strings(&Vec::from_iter(&job.defines))),
        ("dx.source.args", strings(&as_dxc_flags(job))),
    ];
    append(contents.chain(others), FIRST_SOURCE)
}

/// A module that has a root signature and no code.
pub fn of_root_signature(text: &str, version: Version) -> Result<String, Error> {
    let elements = root_signature::metadata(&root_signature::parse(text, version)?);
    let version = root_signature::version_number(version);
    Ok(format!("!dx.rootsignatures = !{{!0}}\n!0 = !{{null, {elements}, i32 {version}}}\n"))
}
