//! Clears what op lowering leaves behind, and checks what only the whole shader shows.
//!
//! Guarantees: no vector or struct is built only to be taken apart, every global is used, and each
//! entry point has room for its group-shared memory.

use rustc_hash::{FxHashMap, FxHashSet};

use super::values::erase_unused;
use crate::{
    dxil::shader_model::Stage,
    llvm::{Function, Linkage, Module, Opcode, Value},
    passes::{self, intrinsics, lowered, variables::GROUP_SHARED},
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
    let functions = module.functions().into_iter();
    let repairs: FxHashMap<_, _> = functions.filter_map(|f| Some((f, repair_for(f)?))).collect();
    for function in module.definitions() {
        let (mut parts, mut calls) = (Vec::new(), Vec::new());
        for instruction in function.instructions() {
            match instruction.callee().and_then(|callee| repairs.get(&callee)) {
                Some(repair) => calls.push((instruction, repair)),
                None => parts.extend(is_part(instruction).then_some(instruction)),
            }
        }
        forward_members(&parts);
        calls.into_iter().for_each(|(call, repair)| repair(call));
    }
    intrinsics::erase_unused(repairs.into_keys());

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

/// What calls to an op's function may need, for the validator to accept them.
fn repair_for(function: Function) -> Option<fn(Value)> {
    Some(match function.name().strip_prefix("dx.op.")?.split('.').next()? {
        "bufferLoad" | "rawBufferLoad" => |call| define_operands(call, None),
        "bufferStore" | "rawBufferStore" => |call| define_operands(call, Some(4)),
        "textureStore" => |call| define_operands(call, Some(5)),
        "unary" => fold_infinity,
        _ => return None,
    })
}

/// The validator refuses an undefined index into a buffer, and an undefined value that is stored.
/// The four `values` start at that operand, and their mask follows them.
fn define_operands(call: Value, values: Option<usize>) {
    let mask = values.and_then(|first| call.operands().nth(first + 4)?.as_uint()).unwrap_or(0);
    let needed = 1 << 2 | (mask & 15) << values.unwrap_or(0);
    for at in (0..call.operand_count().min(9)).filter(|at| needed >> at & 1 == 1) {
        if call.operand(at).is_undef() {
            call.set_operand(at, call.operand(at).ty().zero());
        }
    }
}

/// The validator refuses these operations on a constant infinity.
fn fold_infinity(call: Value) {
    let infinity = call.operands().nth(1).and_then(Value::as_float).filter(|x| x.is_infinite());
    if let Some(x) = infinity
        && let Some(op) = lowered::op_of(call)
        && (matches!(op.name, "Log2" | "ASin" | "ACos") || op.name.starts_with("Deriv"))
    {
        let result = if op.name == "Log2" && x > 0.0 { x } else { f64::NAN };
        call.replace_and_erase(call.ty().const_float(result));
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

/// Whether an instruction puts together or takes apart a value that is not an op's result.
fn is_part(instruction: Value) -> bool {
    match instruction.opcode() {
        Some(Opcode::ExtractValue) => !instruction.operand(0).is(Opcode::Call),
        Some(Opcode::ExtractElement | Opcode::InsertElement | Opcode::InsertValue) => true,
        _ => false,
    }
}

/// Replaces each lane or member that is extracted with the value that was inserted.
fn forward_members(all: &[Value]) {
    use Opcode::*;
    let position = |i: Value| match i.opcode()? {
        ExtractElement | InsertElement => i.operands().next_back()?.as_uint(),
        _ => i.indices().first().filter(|_| i.indices().len() == 1).map(|&at| at.into()),
    };
    let is_extract = |i: &Value| matches!(i.opcode(), Some(ExtractElement | ExtractValue));
    let is_insert = |i: &Value| matches!(i.opcode(), Some(InsertElement | InsertValue));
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
    erase_unused(all);
    // A lane's number must not be what makes a library need 64-bit integers.
    for &i in all.iter().filter(|i| !i.is_erased() && (i.is(ExtractElement) || i.is(InsertElement)))
    {
        let lane = position(i).map(|lane| i.ty().context().i32(lane as u32));
        lane.into_iter().for_each(|lane| i.set_operand(i.operand_count() - 1, lane));
    }
}
