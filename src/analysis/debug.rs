//! Whether a module has debug information, and the sources that it carries.

use crate::{
    container::debug::Sources,
    llvm::{Metadata, Module},
};

pub const UNITS: &str = "llvm.dbg.cu";
/// What the names of the four below start with.
pub const SOURCE_PREFIX: &str = "dx.source.";
pub const CONTENTS: &str = "dx.source.contents";
pub const DEFINES: &str = "dx.source.defines";
pub const MAIN_FILE: &str = "dx.source.mainFileName";
pub const ARGUMENTS: &str = "dx.source.args";

/// A unit of the kind `NoDebug` has lines only for the sake of errors and remarks.
pub fn is_wanted(module: &Module) -> bool {
    module.named_metadata(UNITS).iter().any(|unit| unit.as_debug_node().emission != 0)
}

fn texts(node: Metadata) -> Vec<String> {
    node.as_node().into_iter().flatten().flatten().filter_map(Metadata::as_string).collect()
}

pub fn sources(module: &Module) -> Sources {
    let all_texts = |name| module.named_metadata(name).into_iter().flat_map(texts);
    let file = |node| <[String; 2]>::try_from(texts(node)).ok().map(|[name, text]| (name, text));
    let mut files: Vec<_> = module.named_metadata(CONTENTS).into_iter().filter_map(file).collect();
    // Readers take the first file for the main one.
    let main = all_texts(MAIN_FILE).next();
    files.sort_by_key(|(name, _)| Some(name) != main.as_ref());
    Sources { files, arguments: all_texts(ARGUMENTS).collect() }
}
