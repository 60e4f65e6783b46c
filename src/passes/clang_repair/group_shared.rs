//! Moves `groupshared` variables to their address space.
//!
//! Clang cannot declare or copy a struct in that space, so the header makes them static
//! variables in a section of that name.

use super::{address::Address, handles::Buffers, layout::Layouts};
use crate::llvm::{Linkage, Module};

const ADDRESS_SPACE: u32 = 3;

pub fn relocate(module: &Module, layouts: &Layouts, buffers: &mut Buffers) {
    for old in module.globals().into_iter().filter(|global| global.section() == "groupshared") {
        let layout = layouts.structured(old.value_type());
        let ty = if layout.moved { layout.packed_type() } else { layout.ty };
        let new = module.add_global("", ty, ADDRESS_SPACE);
        new.take_name(*old).set_linkage(Linkage::Internal);
        new.set_initializer(ty.undef());
        buffers.members.push((old, Address::new(*new, layout)));
    }
}
