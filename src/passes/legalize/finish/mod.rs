//! Clears what op lowering leaves behind, and checks what only the whole shader shows.
//!
//! Guarantees: no vector or struct is built only to be taken apart, every global is used, and each
//! entry point has room for its group-shared memory.

mod members;
mod operands;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    analysis::target,
    dxil::shader_model::{ShaderModel, Stage},
    ir::{functions, variables::GROUP_SHARED},
    llvm::{Function, Linkage, Module, Value},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the shader uses {used} bytes of group-shared memory, and a {stage} shader has {room}")]
    GroupShared { used: u64, stage: Stage, room: u64 },
    #[error("the variable is used but not defined")]
    Undefined,
    #[error("only a library can have constructors; call them from the entry point")]
    Constructors,
}

pub fn run(module: &Module) {
    if let Some(model) = target::shader_model(module) {
        clean_code(module);
        operands::repair(module, refuses_precise_halves(module, model));
        settle_globals(module, model);
    }
}

fn clean_code(module: &Module) {
    for function in module.definitions() {
        let parts: Vec<Value> =
            function.instructions().filter(|&it| members::is_part(it)).collect();
        members::forward(&parts);
    }
}

/// The validator does so where 16-bit types have minimum precision. It sees only whole shaders.
fn refuses_precise_halves(module: &Module, model: ShaderModel) -> bool {
    let has_entry = || module.definitions().into_iter().any(|it| functions::stage(it).is_some());
    !target::has_native_16_bits(module) && (model.stage == Stage::Library || has_entry())
}

fn settle_globals(module: &Module, model: ShaderModel) {
    let constructors =
        module.find_global("llvm.global_ctors").filter(|_| model.stage != Stage::Library);
    if let Some(list) = constructors.filter(|list| module.size_of(list.value_type()) > 0) {
        module.error(*list, Problem::Constructors);
    }
    let mut shared_bytes: FxHashMap<Function, u64> = FxHashMap::default();
    for global in module.globals().into_iter().filter(|g| !g.name().starts_with("llvm.")) {
        global.remove_dead_constant_users();
        if !global.is_used() {
            // Metadata refers to the declarations that stand for resources.
            if !global.is_declaration() || global.address_space() == GROUP_SHARED {
                global.erase();
            }
        } else if global.address_space() == GROUP_SHARED && global.value_type().is_sized() {
            global.set_read_only(false);
            for function in functions_using(*global) {
                *shared_bytes.entry(function).or_default() += module.size_of(global.value_type());
            }
        } else if !global.is_declaration() {
            global.set_linkage(Linkage::Internal);
        } else if model.stage != Stage::Library {
            module.error(*global, Problem::Undefined);
        }
    }
    for function in module.definitions() {
        let stage = functions::stage(function);
        let Some((stage, &used)) = stage.zip(shared_bytes.get(&function)) else { continue };
        let room = match stage {
            Stage::Compute | Stage::Amplification => 32 * 1024,
            Stage::Mesh => 28 * 1024,
            _ => 0,
        };
        if used > room {
            module.error(function, Problem::GroupShared { used, stage, room });
        }
    }
}

fn functions_using(global: Value) -> FxHashSet<Function> {
    let (mut work, mut functions) = (global.users(), FxHashSet::default());
    while let Some(user) = work.pop() {
        match user.opcode() {
            Some(_) => _ = functions.insert(user.function()),
            None if user.as_global().is_none() => work.extend(user.users()),
            None => {}
        }
    }
    functions
}
