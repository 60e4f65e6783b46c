//! LLVM takes an internal variable to be out of every intrinsic's reach, and moves its loads past
//! barriers. So group-shared variables are external while it runs.

use crate::{
    ir::variables::GROUP_SHARED,
    llvm::{Global, Linkage, Module},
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

/// The variables that only this module can reach.
pub fn exposed(module: &Module) -> Vec<Global> {
    let nodes = module.named_metadata(EXPOSED).into_iter();
    let listed = nodes.filter_map(|node| node.as_node()).flatten().flatten();
    listed.filter_map(|entry| entry.as_constant()?.as_global()).collect()
}

pub fn hide(module: &Module) {
    exposed(module).into_iter().for_each(|global| global.set_linkage(Linkage::Internal));
    module.erase_named_metadata(EXPOSED);
}
