//! `dxil-pretty-printer`: shows the table of resources of a module that is not lowered yet.
//!
//! Needs: `dxil-op-lower` has not run.
//! Guarantees: the module is unchanged.

use crate::{
    analysis::{resources::Resources, shader},
    emit::listing,
    llvm::Module,
};

pub fn run(module: &Module) {
    eprint!("{}", listing::table(&shader::records(&Resources::collect(module))));
}
