//! `dxil-intrinsic-expansion`: rewrites the intrinsics that have no DXIL op.
//!
//! Needs: valid IR.
//! Guarantees: no calls to them remain. Zeros, infinities and NaNs give what LLVM defines, but where
//! a call's fast-math flags waive that. Only [`convergence`] tokens can change control flow.

pub mod angle;
mod float;
pub mod float_class;
mod integer;
pub mod operands;
mod overflow;
pub mod power;
pub mod rules;
pub mod vector;
mod wide_access;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use self::{
    operands::Operand,
    rules::{RULES, Rule, rule},
};
use crate::{
    analysis::target,
    dxil::{
        op::Overloads,
        ops,
        shader_model::{ShaderModel, Stage},
    },
    ir::{interlocked, intrinsics, op_functions, rewrite},
    llvm::{Builder, Function, Module, Opcode, Type, Value},
    passes::structure::convergence,
    validate::limits::Survey,
};

#[derive(Debug, thiserror::Error)]
#[error("wrong signature for llvm.{0}: expected ({1}), and a result to match")]
struct WrongSignature(&'static str, String);

/// The call that is being expanded. It derefs to a builder that stands before the call and has
/// its fast-math flags.
pub struct Site<'m> {
    b: Builder<'m>,
    pub call: Value,
    model: ShaderModel,
    exponents: &'m RefCell<power::Exponents>,
}

impl<'m> std::ops::Deref for Site<'m> {
    type Target = Builder<'m>;

    fn deref(&self) -> &Builder<'m> {
        &self.b
    }
}

impl<'m> Site<'m> {
    /// A builder without fast-math flags, for steps that may be infinite though the result is not.
    pub fn precise(&self) -> Builder<'m> {
        self.b.module.before(self.call)
    }

    fn pair(&self, first: Value, second: Value) -> Value {
        self.aggregate(self.cx.literal_struct(&[first.ty(), second.ty()], false), &[first, second])
    }

    /// The shape of `ty` with integer lanes of this width.
    fn ints(&self, ty: Type, bits: u32) -> Type {
        ty.with_scalar(self.cx.int(bits))
    }

    /// Keeps the call if DXIL has integers of the value's width.
    fn unless_native(&self, value: Value, expand: impl FnOnce() -> Value) -> Value {
        if integer::is_native(value.ty()) { self.call } else { expand() }
    }

    /// Puts an expansion in the call's place. Members of a struct go straight to their users.
    fn finish(&self, result: Value) {
        let is_struct = result.is(Opcode::InsertValue);
        // What is about to be freed must not stay a key.
        self.exponents.borrow_mut().remove(&self.call);
        if is_struct {
            self.exponents.borrow_mut().clear();
            for user in self.call.users().into_iter().filter(|user| user.is(Opcode::ExtractValue)) {
                if let Some(member) = inserted_member(result, &user.indices()) {
                    user.replace_and_erase(member);
                }
            }
        }
        if !result.ty().is_void() {
            self.call.replace_uses(result);
        }
        self.call.erase();
        if is_struct {
            rewrite::erase_unused_inserts(result);
        }
    }
}

fn inserted_member(mut aggregate: Value, indices: &[u32]) -> Option<Value> {
    while aggregate.is(Opcode::InsertValue) {
        if aggregate.indices() == indices {
            return Some(aggregate.operand(1));
        }
        aggregate = aggregate.operand(0);
    }
    None
}

fn expand_interlocked(s: &Site, arguments: &[Value]) -> Value {
    match interlocked::operation(s.call) {
        Some(operation) => s.atomicrmw(operation, arguments[0], arguments[1]),
        None => s.cx.void().poison(),
    }
}

fn rules() -> impl Iterator<Item = Rule> {
    let atomics = interlocked::INTRINSICS
        .map(|(name, _)| rule(name, &[Operand::Pointer, Operand::Integers], expand_interlocked));
    RULES.iter().copied().chain(atomics)
}

/// The intrinsics that the pass rewrites, at least for some types.
pub fn intrinsics() -> impl Iterator<Item = &'static str> {
    rules().map(|rule| rule.intrinsic)
}

/// Whether an op of shader model 6.9 takes the whole vectors of an overload.
fn has_vector_op(function: Function, name: &str) -> bool {
    let vector = function.function_type().signature().1.into_iter().find(|ty| ty.is_vector());
    ops::lowering(name).zip(vector).is_some_and(|((op, _), vector)| {
        let is_lane =
            |&lane: &_| op_functions::scalar_type(vector.context(), lane) == vector.scalar();
        let is_for_vectors = matches!(op.overloads, Overloads::Vectors(_) | Overloads::Lanewise(_));
        is_for_vectors && op.overloads.lanes().iter().any(is_lane)
    })
}

pub fn run(module: &Module) {
    run_with(module, &[]);
}

/// Runs the pass with other rules for some of the intrinsics.
pub fn run_with(module: &Module, overrides: &[Rule]) {
    convergence::run(module);
    // The pass also runs on modules with no triple, for which it assumes the least.
    let least = ShaderModel { minor: 0, stage: Stage::Library };
    let model = target::shader_model_if_any(module).unwrap_or(least);
    let rule_for =
        |name: &str| overrides.iter().copied().chain(rules()).find(|rule| rule.intrinsic == name);
    let mut declared = intrinsics::declared(module);
    declared.retain(|(f, name)| !name.starts_with("dx.resource.") || wide_access::has_64_bits(*f));
    if target::keeps_vectors(module) {
        declared.retain(|(function, name)| !has_vector_op(*function, name));
    }
    let known: FxHashMap<Function, Rule> =
        declared.into_iter().filter_map(|(f, name)| Some((f, rule_for(&name)?))).collect();
    if known.is_empty() {
        return;
    }
    let (mut count, mut survey) = (0, Survey::default());
    for function in module.definitions() {
        let exponents = RefCell::default();
        let with_rule = |call: Value| Some((call, known.get(&call.callee()?)?));
        for (call, rule) in function.instructions().filter_map(with_rule).collect::<Vec<_>>() {
            let call = call.renewed();
            let arguments = call.arguments();
            let mut values = arguments.iter().chain([&call]);
            if let Err(excess) = values.try_for_each(|value| survey.take_apart(value.ty())) {
                return module.error(function, excess);
            }
            let b = module.before(call).with_fast_math_of(call);
            let site = Site { b, call, model, exponents: &exponents };
            let fits = rule.operands.is_none_or(|kinds| operands::fit(kinds, &arguments));
            match fits.then(|| (rule.expand)(&site, &arguments)) {
                Some(result) if result == call => continue,
                Some(result) if result.ty() == call.ty() => site.finish(result),
                _ => {
                    let expected = operands::describe(rule.operands.unwrap_or_default());
                    module.error(call, WrongSignature(rule.intrinsic, expected));
                }
            }
            count += 1;
            module.reclaim();
        }
    }
    intrinsics::erase_unused(known.into_keys());
    log::debug!("dxil-intrinsic-expansion: expanded {count} calls");
}
