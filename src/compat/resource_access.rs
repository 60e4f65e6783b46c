//! The legacy flag `-dxil-resource-access`, with the forms that LLVM's tests pin.

use crate::{
    llvm::Module,
    passes::resource_access::{self, Options},
};

/// The tests move 16-bit values in modules that lack native 16-bit types.
pub fn run(module: &Module) {
    resource_access::run_with(module, Options { moves_halves: true });
}
