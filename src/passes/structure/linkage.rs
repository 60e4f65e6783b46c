//! Makes internal what is neither an entry point nor exported, and removes unused such functions.

use crate::{
    ir::functions::is_entry,
    llvm::{Linkage, Module},
};

pub fn run(module: &Module) {
    for global in module.globals() {
        let is_unused = global.linkage() == Linkage::External && !global.is_used();
        if global.linkage() == Linkage::Private || is_unused && !global.is_declaration() {
            global.set_linkage(Linkage::Internal);
        }
    }
    let mut local = module.definitions();
    local.retain(|&f| (f.linkage() != Linkage::External || f.is_hidden()) && !is_entry(f));
    for function in local {
        function.set_linkage(Linkage::Internal);
        function.remove_dead_constant_users();
        if !function.is_used() {
            function.erase();
        }
    }
}
