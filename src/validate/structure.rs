//! Checks that control flow and calls can be brought to the shape that DXIL has.

use rustc_hash::FxHashMap;

use super::limits;
use crate::{
    ir::{blocks, functions},
    llvm::{Function, Module, Opcode, Value},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("DXIL ends a block only with ret, br or switch")]
    Terminator,
    #[error("a loop never ends, which DXIL does not allow")]
    Endless,
    #[error("the call is recursive, and a shader has no stack")]
    Recursion,
    #[error("a shader can call a function only directly, and with the function's own type")]
    Indirect,
}

/// Reports those that DXIL lacks.
pub fn check_terminators(module: &Module, function: Function) {
    for end in function.blocks().map(|block| block.terminator()) {
        if !matches!(end.opcode(), Some(Opcode::Br | Opcode::Return | Opcode::Switch)) {
            module.error(end, Problem::Terminator);
        }
    }
}

/// Reports a loop that never ends.
pub fn check_loops(module: &Module, function: Function) {
    let endless = blocks::endless(function);
    if endless.is_empty() {
        return;
    }
    let mut latches = blocks::back_edges(function).into_iter().map(|(latch, _)| latch);
    if let Some(latch) = latches.find(|latch| endless.contains(latch)) {
        module.error(latch.terminator(), Problem::Endless);
    }
}

struct Body {
    size: u64,
    /// The calls to definitions.
    calls: Vec<(Value, Function)>,
}

impl Body {
    fn of(module: &Module, function: Function) -> Body {
        let mut body = Body { size: 0, calls: Vec::new() };
        for instruction in function.instructions() {
            body.size += 1;
            match instruction.callee() {
                Some(callee) if !callee.is_declaration() => body.calls.push((instruction, callee)),
                None if instruction.is(Opcode::Call) => {
                    module.error(instruction, Problem::Indirect)
                }
                _ => {}
            }
        }
        body
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    OnStack,
    /// With the function's size once its calls are inlined.
    Done(u64),
}

/// Reports what keeps calls from being inlined: an indirect call, recursion, or too much growth.
pub fn check_calls(module: &Module) {
    let all = module.definitions();
    let bodies: FxHashMap<_, _> = all.iter().map(|&f| (f, Body::of(module, f))).collect();
    let mut room = bodies.values().map(|body| body.size).sum::<u64>() + limits::EXPANSION;
    let mut visits: FxHashMap<Function, Visit> = FxHashMap::default();
    // Each function on the stack has the number of its next call.
    let mut stack: Vec<_> = all.iter().map(|&function| (function, 0)).collect();
    while let Some((function, next)) = stack.pop() {
        let Body { size, calls } = &bodies[&function];
        if *visits.entry(function).or_insert(Visit::OnStack) != Visit::OnStack {
            continue;
        } else if let Some(&(call, callee)) = calls.get(next) {
            if visits.get(&callee) == Some(&Visit::OnStack) {
                return module.error(call, Problem::Recursion);
            }
            stack.extend([(function, next + 1), (callee, 0)]);
            continue;
        }
        let size = calls.iter().fold(*size, |sum, (_, callee)| match visits[callee] {
            Visit::Done(inlined) => sum + inlined,
            Visit::OnStack => sum,
        });
        if size > room {
            return module.error(function, limits::Problem::Expansion);
        } else if !functions::is_only_called(function) {
            room -= size;
        }
        visits.insert(function, Visit::Done(size));
    }
}
