//! Clears what op lowering leaves behind, and checks what only the whole shader shows.
//!
//! Guarantees: no vector or struct is built only to be taken apart, every global is used, and each
//! entry point has room for its group-shared memory.

use rustc_hash::{FxHashMap, FxHashSet};

use super::values::erase_unused;
use crate::{
    dxil::shader_model::Stage,
    llvm::{Function, Linkage, Module, Opcode, Value},
    passes::{self, lowered, variables::GROUP_SHARED},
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
    let Some(model) = passes::shader_model(module) else { return };
    module.definitions().into_iter().for_each(forward_members);
    for function in module.functions() {
        define_operands(function);
        fold_infinities(function);
    }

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
        let stage = function.string_attribute("hlsl.shader").and_then(|name| Stage::parse(&name));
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

/// The validator refuses an undefined index into a buffer, and an undefined value that is stored.
fn define_operands(function: Function) {
    // Where the four values start. Their mask follows them.
    let values = match function.name().strip_prefix("dx.op.").and_then(|op| op.split('.').next()) {
        Some("bufferLoad" | "rawBufferLoad") => None,
        Some("bufferStore" | "rawBufferStore") => Some(4),
        Some("textureStore") => Some(5),
        _ => return,
    };
    for call in function.calls() {
        let mask = values.and_then(|first| call.operands().nth(first + 4)?.as_uint()).unwrap_or(0);
        let needed = 1 << 2 | (mask & 15) << values.unwrap_or(0);
        for (at, operand) in (0..9).zip(call.operands()) {
            if needed >> at & 1 == 1 && operand.is_undef() {
                call.set_operand(at, operand.ty().zero());
            }
        }
    }
}

/// The validator refuses these operations on a constant infinity.
fn fold_infinities(function: Function) {
    if !function.name().starts_with("dx.op.unary.") {
        return;
    }
    for call in function.calls() {
        let infinity = call.operands().nth(1).and_then(Value::as_float).filter(|x| x.is_infinite());
        let Some((x, op)) = infinity.and_then(|x| Some((x, lowered::op_of(call)?))) else {
            continue;
        };
        if matches!(op.name, "Log2" | "ASin" | "ACos") || op.name.starts_with("Deriv") {
            let result = if op.name == "Log2" && x > 0.0 { x } else { f64::NAN };
            call.replace_and_erase(call.ty().const_float(result));
        }
    }
    if !function.is_used() {
        function.erase();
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

/// Replaces each lane or member that is extracted with the value that was inserted.
fn forward_members(function: Function) {
    use Opcode::*;
    let position = |i: Value| match i.opcode()? {
        ExtractElement | InsertElement => i.operands().next_back()?.as_uint(),
        _ => i.indices().first().filter(|_| i.indices().len() == 1).map(|&at| at.into()),
    };
    let is_extract = |i: &Value| matches!(i.opcode(), Some(ExtractElement | ExtractValue));
    let is_insert = |i: &Value| matches!(i.opcode(), Some(InsertElement | InsertValue));
    let is_of_call = |i: &Value| i.is(ExtractValue) && i.operand(0).is(Call);
    let is_part = |i: &Value| is_insert(i) || is_extract(i) && !is_of_call(i);
    let all: Vec<Value> = function.instructions().filter(is_part).collect();
    let mut work: Vec<Value> = all.iter().copied().filter(is_extract).collect();
    while let Some(extract) = work.pop() {
        let Some(wanted) = Some(extract).filter(|i| !i.is_erased()).and_then(position) else {
            continue;
        };
        let mut from = extract.operand(0);
        while is_insert(&from) && position(from).is_some_and(|at| at != wanted) {
            from = from.operand(0);
        }
        let inserted = (is_insert(&from) && position(from).is_some()).then(|| from.operand(1));
        if let Some(value) = inserted.or_else(|| from.element(wanted as u32)) {
            work.extend(extract.users().into_iter().filter(is_extract));
            extract.replace_and_erase(value);
        }
    }
    erase_unused(&all);
    // A lane's number must not be what makes a library need 64-bit integers.
    for &i in all.iter().filter(|i| !i.is_erased() && (i.is(ExtractElement) || i.is(InsertElement)))
    {
        let lane = position(i).map(|lane| i.ty().context().i32(lane as u32));
        lane.into_iter().for_each(|lane| i.set_operand(i.operand_count() - 1, lane));
    }
}
