//! LLVM takes an internal variable to be out of every intrinsic's reach, and moves its loads past
//! barriers. So group-shared variables are external while it runs.

use crate::{
    ir::variables::GROUP_SHARED,
    llvm::{Linkage, Module},
};

/// The named metadata that lists the variables to make internal again.
const EXPOSED: &str = "dxil.exposed";

pub fn expose(module: &Module) {
    for global in module.globals() {
        let is_local = matches!(global.linkage(), Linkage::Internal | Linkage::Private);
        if is_local && global.address_space() == GROUP_SHARED {
            global.set_linkage(Linkage::External);
            // LLVM would give back a node of one constant as that constant.
            let entry = module.context().node(&[Some(global.as_metadata()), None]);
            module.add_named_metadata(EXPOSED, entry);
        }
    }
}

pub fn hide(module: &Module) {
    for node in module.named_metadata(EXPOSED) {
        let listed = node.as_node().into_iter().flatten().flatten();
        for global in listed.filter_map(|entry| entry.as_constant()?.as_global()) {
            global.set_linkage(Linkage::Internal);
        }
    }
    module.erase_named_metadata(EXPOSED);
}
