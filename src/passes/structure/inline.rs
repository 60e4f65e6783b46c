//! Inlines every call, since drivers run none and handles cannot cross one.
//!
//! Guarantees: only declarations are called, and lifetime markers are gone.

use rustc_hash::FxHashMap;

use crate::{
    ir::intrinsics,
    llvm::{Block, Function, Linkage, Module, Opcode, Value},
    validate::limits,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the call is recursive, and a shader has no stack")]
    Recursion,
    #[error("a shader can call a function only directly, and with the function's own type")]
    Indirect,
    #[error("the call cannot be inlined, as DXIL needs")]
    NotInlined,
}

struct Body {
    size: u64,
    /// The calls to definitions.
    calls: Vec<(Value, Function)>,
}

impl Body {
    fn of(module: &Module, function: Function) -> Body {
        let mut body = Body { size: 0, calls: Vec::new() };
        for i in function.instructions() {
            body.size += 1;
            match i.callee() {
                Some(callee) if !callee.is_declaration() => body.calls.push((i, callee)),
                None if i.is(Opcode::Call) => module.error(i, Problem::Indirect),
                _ => {}
            }
        }
        body
    }
}

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let functions = module.definitions();
    let bodies: FxHashMap<_, _> = functions.iter().map(|&f| (f, Body::of(module, f))).collect();
    // Calls of empty functions are harmless, and LLVM's tests expect those to stay.
    let plain = module.context().void().function(&[]);
    let is_empty = |f: Function| bodies[&f].size == 1 && f.function_type() == plain;
    let calls_code = bodies.values().flat_map(|body| &body.calls).any(|&(_, to)| !is_empty(to));
    // A function's last call may have gone with an unreachable block.
    let has_orphan = functions.iter().any(|&f| is_only_called(f) && !f.is_used());
    if (calls_code || has_orphan)
        && check_growth(module, &functions, &bodies)
        && !module.has_errors()
    {
        // Inlining a `musttail` call would erase the instruction after it.
        let instructions = functions.iter().flat_map(|function| function.instructions());
        instructions.filter(|i| i.is(Opcode::Call)).for_each(Value::drop_tail_mark);
        let (gone, kept): (Vec<_>, Vec<_>) = functions.iter().partition(|&&f| is_only_called(f));
        let inline = || kept.into_iter().for_each(|function| inline_into(module, function));
        super::odd_lanes::without_folding(module, inline);
        gone.into_iter().for_each(Function::erase);
        limits::recheck(module);
    }
    for (function, name) in intrinsics::declared(module) {
        if name.starts_with("lifetime.") {
            function.calls().into_iter().for_each(Value::erase);
            function.erase();
        }
    }
}

fn is_only_called(function: Function) -> bool {
    let is_call = |user: &Value| user.callee() == Some(function);
    function.linkage() == Linkage::Internal && function.users().iter().all(is_call)
}

/// Reports recursion, or more growth than the limit.
fn check_growth(
    module: &Module,
    functions: &[Function],
    bodies: &FxHashMap<Function, Body>,
) -> bool {
    // A function's size once its calls are inlined, or `None` while it is on the stack.
    let mut sizes: FxHashMap<Function, Option<u64>> = FxHashMap::default();
    let mut room = bodies.values().map(|body| body.size).sum::<u64>() + limits::EXPANSION;
    let mut stack: Vec<_> = functions.iter().map(|&function| (function, 0)).collect();
    while let Some((function, next)) = stack.pop() {
        let Body { size, calls } = &bodies[&function];
        if sizes.entry(function).or_insert(None).is_some() {
            continue;
        } else if let Some(&(call, callee)) = calls.get(next) {
            if sizes.get(&callee) == Some(&None) {
                module.error(call, Problem::Recursion);
                return false;
            }
            stack.extend([(function, next + 1), (callee, 0)]);
            continue;
        }
        let size = size + calls.iter().filter_map(|(_, callee)| sizes[callee]).sum::<u64>();
        if size > room {
            module.error(function, limits::Problem::Expansion);
            return false;
        }
        room -= if is_only_called(function) { 0 } else { size };
        sizes.insert(function, Some(size));
    }
    true
}

/// Goes backwards and into what it has inlined, so that no instruction is copied or moved twice.
fn inline_into(module: &Module, function: Function) {
    let Some(mut at) = function.blocks().last().map(Block::terminator) else { return };
    while let Some(earlier) = at.earlier() {
        if earlier.callee().is_none_or(|callee| callee.is_declaration()) {
            at = earlier;
        } else if !earlier.inline() {
            return module.error(earlier, Problem::NotInlined);
        }
    }
}
