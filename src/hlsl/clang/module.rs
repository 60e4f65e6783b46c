//! The IR that comes from the command line, and not from the language.

use super::job::Job;
use crate::root_signature::{self, Error, Version};

/// Past the numbers that the front end gives its own metadata.
const FIRST_NODE: u32 = 4_000_000_000;

/// The metadata that the flags add to a module.
pub fn settings(job: &Job) -> String {
    let mut names = job.module_flags.clone();
    names.sort_unstable();
    names.dedup();
    let flag = |name| ("llvm.module.flags", format!("i32 1, !\"{name}\", i32 1"));
    let validator = |(major, minor)| ("dx.valver", format!("i32 {major}, i32 {minor}"));
    let nodes = names.into_iter().map(flag).chain(job.validator_version.map(validator));
    let define = |((list, fields), id)| format!("\n!{list} = !{{!{id}}}\n!{id} = !{{{fields}}}\n");
    nodes.zip(FIRST_NODE..).map(define).collect()
}

/// A module that has a root signature and no code.
pub fn of_root_signature(text: &str, version: Version) -> Result<String, Error> {
    let elements = root_signature::metadata(&root_signature::parse(text, version)?);
    let version = root_signature::version_number(version);
    Ok(format!("!dx.rootsignatures = !{{!0}}\n!0 = !{{null, {elements}, i32 {version}}}\n"))
}
