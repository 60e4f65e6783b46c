//! Inlines every call, since drivers run none and handles cannot cross one.
//!
//! Guarantees: only declarations are called, and lifetime markers are gone.

use rustc_hash::FxHashMap;

use crate::{
    llvm::{AttributeSite, Function, Module, Opcode, Value},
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

/// A function's size, and its calls to other definitions.
fn survey(module: &Module, function: Function) -> (u64, Vec<Value>) {
    let (mut size, mut calls) = (0, Vec::new());
    for instruction in function.instructions() {
        size += 1;
        match instruction.callee() {
            Some(callee) if !callee.is_declaration() => calls.push(instruction),
            None if instruction.is(Opcode::Call) => module.error(instruction, Problem::Indirect),
            _ => {}
        }
    }
    (size, calls)
}

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let functions = module.definitions();
    let bodies: FxHashMap<_, _> = functions.iter().map(|&f| (f, survey(module, f))).collect();
    let calls = || functions.iter().flat_map(|function| &bodies[function].1);
    // Calls of empty functions are harmless, and LLVM's tests expect those to stay.
    let is_empty = |f: Function| {
        bodies[&f].0 == 1 && f.function_type() == module.context().void().function(&[])
    };
    if !calls().filter_map(|call| call.callee()).all(is_empty) {
        check_growth(module, &functions, &bodies);
        if module.has_errors() {
            return;
        }
        let (cx, site) = (module.context(), AttributeSite::Function);
        for call in calls() {
            call.remove_attribute(site, cx.attribute("noinline", 0));
            call.add_attribute(site, cx.attribute("alwaysinline", 0));
        }
        super::run_stock(module, "always-inline,globaldce");
        limits::recheck(module);
        for call in module.definitions().into_iter().flat_map(Function::calls) {
            module.error(call, Problem::NotInlined);
        }
    }
    for (function, name) in intrinsics::declared(module) {
        if name.starts_with("lifetime.") {
            function.calls().into_iter().for_each(Value::erase);
            function.erase();
        }
    }
}

/// Reports recursion, or more inlined code than the limit.
fn check_growth(
    module: &Module,
    functions: &[Function],
    bodies: &FxHashMap<Function, (u64, Vec<Value>)>,
) {
    // A function's size once inlined, or `None` while it is on the stack.
    let mut sizes: FxHashMap<Function, Option<u64>> = FxHashMap::default();
    let mut growth = 0u64;
    for &root in functions {
        let mut stack = vec![(root, 0)];
        while let Some((function, next)) = stack.pop() {
            let (own, calls) = &bodies[&function];
            if sizes.entry(function).or_insert(None).is_some() {
                continue;
            }
            if let Some((&call, callee)) = calls.get(next).and_then(|c| Some((c, c.callee()?))) {
                if sizes.get(&callee) == Some(&None) {
                    return module.error(call, Problem::Recursion);
                }
                stack.extend([(function, next + 1), (callee, 0)]);
                continue;
            }
            let added: u64 = calls.iter().filter_map(|call| sizes[&call.callee()?]).sum();
            sizes.insert(function, Some(own + added));
            growth += added;
            if growth > limits::EXPANSION {
                return module.error(function, limits::Problem::Expansion);
            }
        }
    }
}
