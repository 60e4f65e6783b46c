//! The command-line flags that the plugin adds to its host. They are those of LLVM 23's backend.

use crate::llvm::Flag;

pub static KEEP_UNUSED_RESOURCES: Flag = Flag {
    name: c"disable-dxil-remove-unused-resources",
    help: c"Keep the resources that a DXIL shader binds but does not use",
};

pub static HASH_SOURCES: Flag = Flag {
    name: c"dx-Zss",
    help: c"Hash a DXIL shader's sources too (refused: it needs debug information)",
};

pub static ALL: [&Flag; 2] = [&KEEP_UNUSED_RESOURCES, &HASH_SOURCES];
