//! The command-line flags that the plugin adds to its host. Where LLVM 23's backend has one
//! for the same job, it has that name.

use crate::llvm::{Flag, TextFlag};

pub static KEEP_UNUSED_RESOURCES: Flag = Flag {
    name: c"disable-dxil-remove-unused-resources",
    help: c"Keep the resources that a DXIL shader binds but does not use",
};

pub static HASH_SOURCES: Flag =
    Flag { name: c"dx-Zss", help: c"Hash a DXIL shader's sources too, and not only its code" };

pub static SOURCES_ONLY: Flag =
    Flag { name: c"dx-Zs", help: c"Write a small PDB, with the sources and no debug information" };

pub static EMBED_DEBUG: Flag =
    Flag { name: c"dx-embed-debug", help: c"Keep debug information in a DXIL container" };

pub static STRIP_DEBUG: Flag =
    Flag { name: c"dx-strip-debug", help: c"Leave debug information out of a DXIL container" };

pub static SOURCES_IN_MODULE: Flag = Flag {
    name: c"dx-source-in-debug-module",
    help: c"Keep a PDB's sources in its bitcode, for older tools",
};

pub static PDB_PATH: TextFlag =
    TextFlag { name: c"dx-pdb-path", help: c"Write a DXIL shader's PDB to this file or folder" };

pub static PDB_NAME: TextFlag =
    TextFlag { name: c"dx-pdb-name", help: c"The name that a DXIL container gives for its PDB" };

pub static COMPRESS_SOURCES: TextFlag =
    TextFlag { name: c"compress-srci", help: c"How a PDB's sources are compressed: zlib or none" };

pub static STRIP_REFLECTION: Flag =
    Flag { name: c"dx-strip-reflection", help: c"Leave reflection out of a DXIL container" };

pub static REFLECTION_PATH: TextFlag = TextFlag {
    name: c"dx-reflection-path",
    help: c"Write a DXIL shader's reflection to this file",
};

pub static KERNEL: TextFlag =
    TextFlag { name: c"dx-kernel", help: c"Which of a module's kernels becomes the DXIL shader" };

pub fn register() {
    let debug = [&HASH_SOURCES, &SOURCES_ONLY, &EMBED_DEBUG, &STRIP_DEBUG, &SOURCES_IN_MODULE];
    debug.into_iter().chain([&KEEP_UNUSED_RESOURCES, &STRIP_REFLECTION]).for_each(Flag::register);
    [&PDB_PATH, &PDB_NAME, &COMPRESS_SOURCES, &REFLECTION_PATH, &KERNEL]
        .into_iter()
        .for_each(TextFlag::register);
}
