//! `dxil-op-raise`: turns DXIL back into the IR that a front end writes.

mod description;

use crate::llvm::Module;

pub fn run(module: &Module) {
    description::raise(module);
}
