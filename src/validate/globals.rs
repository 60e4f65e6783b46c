//! Checks the global variables that are left once the shader is lowered.

use crate::{
    analysis::group_shared,
    dxil::shader_model::{ShaderModel, Stage},
    ir::{functions, variables::GROUP_SHARED},
    llvm::Module,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the shader uses {used} bytes of group-shared memory, and a {stage} shader has {room}")]
    GroupShared { used: u32, stage: Stage, room: u32 },
    #[error("the variable is used but not defined")]
    Undefined,
    #[error("only a library can have constructors; call them from the entry point")]
    Constructors,
}

const KILOBYTE: u32 = 1024;

fn group_shared_room(stage: Stage) -> u32 {
    match stage {
        Stage::Compute | Stage::Amplification | Stage::Node => 32 * KILOBYTE,
        Stage::Mesh => 28 * KILOBYTE,
        _ => 0,
    }
}

pub fn check(module: &Module, model: ShaderModel) {
    let is_linked = model.stage == Stage::Library;
    let constructors = module.find_global("llvm.global_ctors").filter(|_| !is_linked);
    if let Some(list) = constructors.filter(|list| module.size_of(list.value_type()) > 0) {
        module.error(*list, Problem::Constructors);
    }
    for global in module.globals().into_iter().filter(|global| global.is_used()) {
        if global.address_space() != GROUP_SHARED && global.is_declaration() && !is_linked {
            module.error(*global, Problem::Undefined);
        }
    }
    let shared_bytes = group_shared::bytes_by_function(module);
    for function in module.definitions() {
        if let Some((stage, &used)) = functions::stage(function).zip(shared_bytes.get(&function))
            && used > group_shared_room(stage)
        {
            module.error(
                function,
                Problem::GroupShared { used, stage, room: group_shared_room(stage) },
            );
        }
    }
}
