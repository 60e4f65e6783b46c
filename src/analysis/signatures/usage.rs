//! Completes the entry points with what only their lowered code shows.

use super::{
    accesses::{Access, owners},
    dependence,
};
use crate::{
    analysis::{op_calls::OpCall, records},
    dxil::{
        shader::Shader,
        signature::{Side, Signatures},
        stage::Properties,
    },
    ir::variables::GROUP_SHARED,
    llvm::Module,
};

fn clear_masks(signatures: &mut Signatures) {
    for side in Side::ALL {
        signatures[side].iter_mut().for_each(|element| (element.used, element.indexed) = (0, 0));
    }
}

fn mark(signatures: &mut Signatures, access: Access) {
    let Some((id, column)) = access.target(signatures) else { return };
    let element = &mut signatures[access.side][id];
    element.used |= 1 << column;
    if !access.row.is_constant() {
        element.indexed |= 1 << column;
    }
}

fn shared_size(module: &Module) -> u32 {
    let shared = module.globals().into_iter().filter(|it| it.address_space() == GROUP_SHARED);
    shared.map(|it| records::size_of(module, it.value_type())).fold(0, u32::saturating_add)
}

/// Works out the masks of the elements, the dependence of the outputs, and a mesh's memory.
pub fn complete(module: &Module, shader: &mut Shader, ops: &[OpCall]) {
    let owners = owners(module, shader);
    shader.entries.iter_mut().for_each(|entry| clear_masks(&mut entry.signatures));
    for &(op, call) in ops {
        let Some(access) = Access::of(op, call) else { continue };
        for &index in owners.get(&call.function()).into_iter().flatten() {
            let entry = &mut shader.entries[index];
            // A hull shader that reads its own outputs does not thereby write them.
            if access.is_store != access.side.is_read_by(entry.stage) {
                mark(&mut entry.signatures, access);
            }
        }
    }
    // The rest is for PSV0, which a library lacks.
    if let (false, [entry]) = (shader.is_library(), &mut shader.entries[..]) {
        entry.dependence = dependence::of_entry(module, entry, ops);
        if let Properties::Mesh(mesh) = &mut entry.properties {
            mesh.shared_size = shared_size(module);
        }
    }
}
