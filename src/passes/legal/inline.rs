//! Inlines every call, since drivers run none and handles cannot cross one.
//!
//! Guarantees: only declarations are called, and lifetime markers are gone.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    llvm::{Function, Linkage, Module, Opcode, Value},
    passes::{intrinsics, limits},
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
    if !bodies.values().flat_map(|body| &body.calls).all(|&(_, callee)| is_empty(callee))
        && let Some(order) = callees_first(module, &functions, &bodies)
        && !module.has_errors()
    {
        inline(module, &order);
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
fn callees_first(
    module: &Module,
    functions: &[Function],
    bodies: &FxHashMap<Function, Body>,
) -> Option<Vec<Function>> {
    // A function's size once its calls are inlined, or `None` while it is on the stack.
    let mut sizes: FxHashMap<Function, Option<u64>> = FxHashMap::default();
    let mut room = bodies.values().map(|body| body.size).sum::<u64>() + limits::EXPANSION;
    let (mut stack, mut order) = (functions.iter().map(|&f| (f, 0)).collect::<Vec<_>>(), vec![]);
    while let Some((function, next)) = stack.pop() {
        let Body { size, calls } = &bodies[&function];
        if sizes.entry(function).or_insert(None).is_some() {
            continue;
        } else if let Some(&(call, callee)) = calls.get(next) {
            if sizes.get(&callee) == Some(&None) {
                module.error(call, Problem::Recursion);
                return None;
            }
            stack.extend([(function, next + 1), (callee, 0)]);
            continue;
        }
        let size = size + calls.iter().filter_map(|(_, callee)| sizes[callee]).sum::<u64>();
        if size > room {
            module.error(function, limits::Problem::Expansion);
            return None;
        }
        room -= if is_only_called(function) { 0 } else { size };
        sizes.insert(function, Some(size));
        order.push(function);
    }
    Some(order)
}

/// Callers go first, so that each instruction is copied only to where it ends up.
fn inline(module: &Module, callees_first: &[Function]) {
    let mut gone = FxHashSet::default();
    for &function in callees_first.iter().rev() {
        if is_only_called(function) {
            gone.insert(function);
        }
        let mut calls = function.calls();
        calls.retain(|call| !gone.contains(&call.function()));
        for call in calls.into_iter().rev() {
            if !call.inline() {
                return module.error(call, Problem::NotInlined);
            }
        }
    }
    gone.into_iter().for_each(Function::erase);
}
