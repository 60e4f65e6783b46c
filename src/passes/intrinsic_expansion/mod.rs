//! `dxil-intrinsic-expansion`: rewrites the intrinsics that have no DXIL op.
//!
//! Needs: valid IR.
//! Guarantees: no calls to them remain. Control flow is unchanged.
//!
//! LLVM's tests pin the shape of many expansions. `dxil-edge-cases` corrects those that are wrong
//! for some inputs.

mod float;
mod float_class;
mod integer;
mod overflow;
mod vector;
mod wide_access;

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, PI};

use rustc_hash::FxHashMap;

use crate::{
    analysis::target,
    dxil::shader_model::{ShaderModel, Stage},
    ir::{intrinsics, rewrite},
    llvm::{AtomicRMWBinOp as Rmw, Builder, Function, Module, Opcode, Type, TypeKind, Value},
    validate::limits::Survey,
};

#[derive(Debug, thiserror::Error)]
#[error("wrong signature for {0}: expected {1}")]
struct WrongSignature(String, String);

/// The call that is being expanded. It derefs to a builder that stands before the call.
struct Site<'m> {
    b: Builder<'m>,
    call: Value,
    model: ShaderModel,
}

impl<'m> std::ops::Deref for Site<'m> {
    type Target = Builder<'m>;

    fn deref(&self) -> &Builder<'m> {
        &self.b
    }
}

/// Gives the call's replacement, or the call itself to keep it.
type Expand = fn(&Site, &[Value]) -> Value;

/// An intrinsic, a letter for each argument, and its expansion. `f`, `i` and `n` are floats,
/// integers or either, as scalars or vectors. A repeated letter is the same type again, `3` is a
/// vector of three floats, `p` a pointer, `_` anything, and `*` any number of arguments.
#[rustfmt::skip]
const RULES: &[(&str, &str, Expand)] = &[
    ("exp", "f", |s, a| float::exp(s, a[0], LOG2_E)),
    ("exp10", "f", |s, a| float::exp(s, a[0], LOG2_10)),
    ("log", "f", |s, a| float::log(s, a[0], LN_2)),
    ("log10", "f", |s, a| float::log(s, a[0], float::LOG10_2)),
    ("pow", "ff", |s, a| float::pow(s, a[0], a[1])),
    ("powi", "fi", |s, a| float::powi(s, a[0], a[1])),
    ("atan2", "ff", |s, a| float::atan2(s, a[0], a[1])),
    ("copysign", "ff", |s, a| float::copysign(s, a[0], a[1])),
    ("ldexp", "fi", |s, a| float::ldexp(s, a[0], a[1])),
    ("round", "f", |s, a| float::round(s, a[0])),
    ("fma", "fff", float::fma),
    ("sincos", "f", |s, a| s.pair(s.math("llvm.sin", a), s.math("llvm.cos", a))),
    ("canonicalize", "f", |s, a| s.fmul(a[0], a[0].ty().const_float(1.0))),
    ("minimum", "ff", |s, a| float::extreme(s, "llvm.minnum", true, a[0], a[1])),
    ("maximum", "ff", |s, a| float::extreme(s, "llvm.maxnum", true, a[0], a[1])),
    ("minimumnum", "ff", |s, a| float::extreme(s, "llvm.minnum", false, a[0], a[1])),
    ("maximumnum", "ff", |s, a| float::extreme(s, "llvm.maxnum", false, a[0], a[1])),
    ("fptosi.sat", "f", |s, a| float::saturating_cast(s, a[0], true)),
    ("fptoui.sat", "f", |s, a| float::saturating_cast(s, a[0], false)),
    ("dx.degrees", "f", |s, a| s.fmul(a[0], a[0].ty().const_float(180.0 / PI))),
    ("dx.radians", "f", |s, a| s.fmul(a[0], a[0].ty().const_float(PI / 180.0))),
    ("dx.rcp", "f", |s, a| s.fdiv(a[0].ty().const_float(1.0), a[0])),
    ("dx.lerp", "fff", |s, a| s.fadd(a[0], s.fmul(a[2], s.fsub(a[1], a[0])))),
    ("dx.step", "ff", |s, a| float::step(s, a[0], a[1])),
    ("dx.sign", "n", |s, a| integer::sign(s, a[0])),
    ("dx.nclamp", "fff", |s, a| s.math("llvm.minnum", &[s.math("llvm.maxnum", &a[..2]), a[2]])),
    ("is.fpclass", "fi", |s, a| float_class::test(s, a[0], a[1].as_uint().unwrap_or(0))),
    ("dx.isnan", "f", |s, a| float_class::test(s, a[0], float_class::NAN)),
    ("dx.isinf", "f", |s, a| float_class::test(s, a[0], float_class::INFINITE)),

    ("abs", "i_", |s, a| integer::abs(s, a[0])),
    ("dx.sclamp", "iii", |s, a| integer::extreme(s, "llvm.smin", integer::extreme(s, "llvm.smax", a[0], a[1]), a[2])),
    ("dx.uclamp", "iii", |s, a| integer::extreme(s, "llvm.umin", integer::extreme(s, "llvm.umax", a[0], a[1]), a[2])),
    ("smin", "ii", |s, a| s.unless_native(a[0], || integer::extreme(s, "llvm.smin", a[0], a[1]))),
    ("smax", "ii", |s, a| s.unless_native(a[0], || integer::extreme(s, "llvm.smax", a[0], a[1]))),
    ("umin", "ii", |s, a| s.unless_native(a[0], || integer::extreme(s, "llvm.umin", a[0], a[1]))),
    ("umax", "ii", |s, a| s.unless_native(a[0], || integer::extreme(s, "llvm.umax", a[0], a[1]))),
    ("ctpop", "i", |s, a| s.unless_native(a[0], || integer::count_ones(s, a[0]))),
    ("bitreverse", "i", |s, a| s.unless_native(a[0], || integer::reverse_bits(s, a[0]))),
    ("ctlz", "i_", |s, a| integer::count_zeros(s, a[0], true)),
    ("cttz", "i_", |s, a| integer::count_zeros(s, a[0], false)),
    ("bswap", "i", |s, a| integer::swap_bytes(s, a[0])),
    ("fshl", "iii", |s, a| integer::funnel_shift(s, a, true)),
    ("fshr", "iii", |s, a| integer::funnel_shift(s, a, false)),
    ("scmp", "ii", |s, a| integer::three_way(s, a[0], a[1], true)),
    ("ucmp", "ii", |s, a| integer::three_way(s, a[0], a[1], false)),
    ("uadd.sat", "ii", |s, a| overflow::saturating(s, Opcode::Add, false, a)),
    ("sadd.sat", "ii", |s, a| overflow::saturating(s, Opcode::Add, true, a)),
    ("usub.sat", "ii", |s, a| overflow::saturating(s, Opcode::Sub, false, a)),
    ("ssub.sat", "ii", |s, a| overflow::saturating(s, Opcode::Sub, true, a)),
    ("ushl.sat", "ii", |s, a| overflow::saturating(s, Opcode::Shl, false, a)),
    ("sshl.sat", "ii", |s, a| overflow::saturating(s, Opcode::Shl, true, a)),
    ("uadd.with.overflow", "ii", overflow::add_with_carry),
    ("sadd.with.overflow", "ii", |s, a| overflow::flagged(s, Opcode::Add, true, a)),
    ("usub.with.overflow", "ii", |s, a| overflow::flagged(s, Opcode::Sub, false, a)),
    ("ssub.with.overflow", "ii", |s, a| overflow::flagged(s, Opcode::Sub, true, a)),
    ("umul.with.overflow", "ii", |s, a| overflow::flagged(s, Opcode::Mul, false, a)),
    ("smul.with.overflow", "ii", |s, a| overflow::flagged(s, Opcode::Mul, true, a)),

    ("dx.any", "n", |s, a| vector::reduce(s, vector::nonzero(s, a[0]), |x, y| s.or(x, y))),
    ("dx.all", "n", |s, a| vector::reduce(s, vector::nonzero(s, a[0]), |x, y| s.and(x, y))),
    ("dx.fdot", "ff", |s, a| vector::float_dot(s, a[0], a[1])),
    ("dx.sdot", "ii", |s, a| vector::integer_dot(s, "llvm.dx.imad", a[0], a[1])),
    ("dx.udot", "ii", |s, a| vector::integer_dot(s, "llvm.dx.umad", a[0], a[1])),
    ("dx.cross", "33", |s, a| vector::cross(s, a[0], a[1])),
    ("dx.normalize", "f", |s, a| vector::normalize(s, a[0])),
    ("matrix.multiply", "n____", vector::multiply),
    ("matrix.transpose", "n__", vector::transpose),
    ("vector.reduce.add", "i", |s, a| vector::reduce(s, a[0], |x, y| s.add(x, y))),
    ("vector.reduce.mul", "i", |s, a| vector::reduce(s, a[0], |x, y| s.mul(x, y))),
    ("vector.reduce.and", "i", |s, a| vector::reduce(s, a[0], |x, y| s.and(x, y))),
    ("vector.reduce.or", "i", |s, a| vector::reduce(s, a[0], |x, y| s.or(x, y))),
    ("vector.reduce.xor", "i", |s, a| vector::reduce(s, a[0], |x, y| s.xor(x, y))),
    ("vector.reduce.smin", "i", |s, a| vector::reduce(s, a[0], |x, y| integer::extreme(s, "llvm.smin", x, y))),
    ("vector.reduce.smax", "i", |s, a| vector::reduce(s, a[0], |x, y| integer::extreme(s, "llvm.smax", x, y))),
    ("vector.reduce.umin", "i", |s, a| vector::reduce(s, a[0], |x, y| integer::extreme(s, "llvm.umin", x, y))),
    ("vector.reduce.umax", "i", |s, a| vector::reduce(s, a[0], |x, y| integer::extreme(s, "llvm.umax", x, y))),
    ("vector.reduce.fadd", "_f", |s, a| vector::accumulate(s, Opcode::FAdd, 0.0, a[0], a[1])),
    ("vector.reduce.fmul", "_f", |s, a| vector::accumulate(s, Opcode::FMul, 1.0, a[0], a[1])),
    ("vector.reduce.fmin", "f", |s, a| vector::reduce(s, a[0], |x, y| s.math("llvm.minnum", &[x, y]))),
    ("vector.reduce.fmax", "f", |s, a| vector::reduce(s, a[0], |x, y| s.math("llvm.maxnum", &[x, y]))),
    ("vector.reduce.fminimum", "f", |s, a| vector::reduce(s, a[0], |x, y| float::extreme(s, "llvm.minnum", true, x, y))),
    ("vector.reduce.fmaximum", "f", |s, a| vector::reduce(s, a[0], |x, y| float::extreme(s, "llvm.maxnum", true, x, y))),

    ("dx.resource.load.typedbuffer", "__", wide_access::load),
    ("dx.resource.load.rawbuffer", "___", wide_access::load),
    ("dx.resource.store.typedbuffer", "___", wide_access::store),
    ("dx.resource.store.rawbuffer", "____", wide_access::store),

    ("expect", "ii", |_, a| a[0]),
    ("expect.with.probability", "ii_", |_, a| a[0]),
    ("is.constant", "_", |s, _| s.cx.bool(false)),
    ("assume", "*", nothing),
    ("donothing", "*", nothing),
    ("sideeffect", "*", nothing),
    ("fake.use", "*", nothing),
    ("invariant.start", "*", nothing),
    ("invariant.end", "*", nothing),
    ("experimental.noalias.scope.decl", "*", nothing),
];

/// The `llvm.dx.interlocked.*` intrinsics, which are `atomicrmw` by another name.
const INTERLOCKED: [(&str, Rmw); 9] = [
    ("dx.interlocked.add", Rmw::Add),
    ("dx.interlocked.and", Rmw::And),
    ("dx.interlocked.or", Rmw::Or),
    ("dx.interlocked.xor", Rmw::Xor),
    ("dx.interlocked.min", Rmw::Min),
    ("dx.interlocked.max", Rmw::Max),
    ("dx.interlocked.umin", Rmw::UMin),
    ("dx.interlocked.umax", Rmw::UMax),
    ("dx.interlocked.exchange", Rmw::Xchg),
];

/// The operation of an interlocked call that has a pointer and an integer for arguments.
pub fn interlocked_operation(call: Value) -> Option<Rmw> {
    let name = intrinsics::called(call)?;
    let &(_, operation) = INTERLOCKED.iter().find(|(known, _)| *known == name)?;
    (fits("pi", &call.arguments()) && call.ty().is_int() && call.ty() == call.operand(1).ty())
        .then_some(operation)
}

fn interlocked(s: &Site, arguments: &[Value]) -> Value {
    let operation = interlocked_operation(s.call);
    operation.map_or(arguments[0], |operation| s.atomicrmw(operation, arguments[0], arguments[1]))
}

fn nothing(s: &Site, _: &[Value]) -> Value {
    s.call.ty().poison()
}

fn rules() -> impl Iterator<Item = (&'static str, &'static str, Expand)> {
    RULES
        .iter()
        .copied()
        .chain(INTERLOCKED.iter().map(|&(name, _)| (name, "pi", interlocked as Expand)))
}

/// The intrinsics that the pass rewrites, at least for some types.
pub fn intrinsics() -> impl Iterator<Item = &'static str> {
    rules().map(|(name, ..)| name)
}

fn fits(letters: &str, arguments: &[Value]) -> bool {
    let letters = letters.as_bytes();
    let fits = |(position, argument): (usize, &Value)| {
        let (letter, ty) = (letters[position], argument.ty());
        let repeats = position > 0 && letter == letters[0] && letter != b'_';
        match letter {
            _ if repeats => ty == arguments[0].ty(),
            b'f' => ty.scalar().is_float(),
            b'i' => ty.scalar().is_int(),
            b'n' => ty.bits() > 0,
            b'3' => ty.scalar().is_float() && ty.lanes() == 3,
            b'p' => ty.is_pointer(),
            _ => true,
        }
    };
    letters == b"*" || letters.len() == arguments.len() && arguments.iter().enumerate().all(fits)
}

fn describe(letters: &str) -> String {
    let words = letters.chars().map(|letter| match letter {
        'f' => "floats",
        'i' => "integers",
        'n' => "numbers",
        '3' => "three floats",
        'p' => "a pointer",
        _ => "a value",
    });
    format!("({}), and a result to match", words.collect::<Vec<_>>().join(", "))
}

impl Site<'_> {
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

    /// Puts an expansion in the call's place, with members of a struct going straight to their users.
    fn finish(&self, result: Value) {
        let call = self.call;
        for user in if result.is(Opcode::InsertValue) { call.users() } else { Vec::new() } {
            let mut chain = std::iter::successors(Some(result), |link| {
                Some(link.operand(0)).filter(|earlier| earlier.is(Opcode::InsertValue))
            });
            if let Some(link) =
                chain.find(|link| user.is(Opcode::ExtractValue) && link.indices() == user.indices())
            {
                user.replace_and_erase(link.operand(1));
            }
        }
        if call.ty().kind() != TypeKind::Void {
            call.replace_uses(result);
        }
        call.erase();
        if result.is(Opcode::InsertValue) {
            rewrite::erase_unused_inserts(result);
        }
    }
}

pub fn run(module: &Module) {
    // The pass also runs on modules with no triple, for which it assumes the least.
    let least = ShaderModel { minor: 0, stage: Stage::Library };
    let model = target::shader_model_if_any(module).unwrap_or(least);
    let rule = |name: &str| rules().find(|&(known, ..)| known == name);
    let mut declared = intrinsics::declared(module);
    declared.retain(|(f, name)| !name.starts_with("dx.resource.") || wide_access::has_64_bits(*f));
    let known: FxHashMap<Function, _> =
        declared.into_iter().filter_map(|(f, name)| Some((f, rule(&name)?))).collect();
    if known.is_empty() {
        return;
    }
    let (mut count, mut survey) = (0, Survey::default());
    for function in module.definitions() {
        let calls =
            function.instructions().filter_map(|call| Some((call, known.get(&call.callee()?)?)));
        for (call, &(name, letters, expand)) in calls.collect::<Vec<_>>() {
            let (site, arguments) = (
                Site { b: module.before(call).with_fast_math_of(call), call, model },
                call.arguments(),
            );
            if let Err(excess) =
                arguments.iter().chain([&call]).try_for_each(|value| survey.take_apart(value.ty()))
            {
                return module.error(function, excess);
            }
            match fits(letters, &arguments).then(|| expand(&site, &arguments)) {
                Some(result) if result == call => continue,
                Some(result) if result.ty() == call.ty() => site.finish(result),
                _ => module.error(call, WrongSignature(format!("llvm.{name}"), describe(letters))),
            }
            count += 1;
            module.reclaim();
        }
    }
    intrinsics::erase_unused(known.into_keys());
    log::debug!("dxil-intrinsic-expansion: expanded {count} calls");
}
