//! The command-line flags that the plugin adds to its host. Where LLVM 23's backend has one
//! for the same job, it has that name.

use crate::llvm::{Flag, TextFlag};

pub static KEEP_UNUSED_RESOURCES: Flag = Flag {
    name: c"disable-dxil-remove-unused-resources",
    help: c"Keep the resources that a DXIL shader binds but does not use",
};

pub static HASH_SOURCES: Flag = Flag {
    name: c"dx-Zss",
    help: c"Hash a DXIL shader's sources too (refused: it needs debug information)",
};

pub static STRIP_REFLECTION: Flag =
    Flag { name: c"dx-strip-reflection", help: c"Leave reflection out of a DXIL container" };

pub static REFLECTION_PATH: TextFlag = TextFlag {
    name: c"dx-reflection-path",
    help: c"Write a DXIL shader's reflection to this file",
};

pub fn register() {
    [&KEEP_UNUSED_RESOURCES, &HASH_SOURCES, &STRIP_REFLECTION].into_iter().for_each(Flag::register);
    [&REFLECTION_PATH].into_iter().for_each(TextFlag::register);
}
