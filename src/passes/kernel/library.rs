//! The functions of the C library that a kernel may call. Rust's `core` and `std` call them too.

use super::Problem;
use crate::llvm::{
    Builder, FloatPredicate, Function, IntPredicate, Linkage, Module, Opcode, Type, Value,
};

/// Each is LLVM's intrinsic of the same name.
const UNARY: [&str; 24] = [
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "sinh",
    "cosh",
    "tanh",
    "exp",
    "exp2",
    "exp10",
    "log",
    "log2",
    "log10",
    "sqrt",
    "fabs",
    "floor",
    "ceil",
    "trunc",
    "round",
    "roundeven",
    "rint",
    "nearbyint",
];

type Expand = fn(&Builder, &[Value]) -> Value;

/// The others that take and give floats of one type: the name, how many it takes, and its code.
const OTHERS: [(&str, usize, Expand); 10] = [
    ("atan2", 2, |b, a| b.math("llvm.atan2", a)),
    ("pow", 2, |b, a| b.math("llvm.pow", a)),
    ("copysign", 2, |b, a| b.math("llvm.copysign", a)),
    ("fmin", 2, |b, a| b.math("llvm.minnum", a)),
    ("fmax", 2, |b, a| b.math("llvm.maxnum", a)),
    ("fma", 3, |b, a| b.math("llvm.fma", a)),
    ("fmod", 2, |b, a| b.binary(Opcode::FRem, a[0], a[1])),
    ("fdim", 2, |b, a| positive_difference(b, a[0], a[1])),
    ("hypot", 2, |b, a| hypotenuse(b, a[0], a[1])),
    ("cbrt", 1, |b, a| cube_root(b, a[0])),
];

fn positive_difference(b: &Builder, x: Value, y: Value) -> Value {
    b.select(b.fcmp(FloatPredicate::OLE, x, y), x.ty().zero(), b.fsub(x, y))
}

/// Scales by the longer side, so that the squares do not overflow.
fn hypotenuse(b: &Builder, x: Value, y: Value) -> Value {
    let [x, y] = [x, y].map(|side| b.math("llvm.fabs", &[side]));
    let (one, infinity) = (x.ty().const_float(1.0), x.ty().const_float(f64::INFINITY));
    let is_x_longer = b.fcmp(FloatPredicate::OGT, x, y);
    let (long, short) = (b.select(is_x_longer, x, y), b.select(is_x_longer, y, x));
    let ratio =
        b.select(b.fcmp(FloatPredicate::OEQ, short, x.ty().zero()), short, b.fdiv(short, long));
    let length = b.fmul(long, b.math("llvm.sqrt", &[b.fadd(one, b.fmul(ratio, ratio))]));
    let [x_is_infinite, y_is_infinite] =
        [x, y].map(|side| b.fcmp(FloatPredicate::OEQ, side, infinity));
    b.select(b.or(x_is_infinite, y_is_infinite), infinity, length)
}

fn cube_root(b: &Builder, x: Value) -> Value {
    let logarithm = b.math("llvm.log2", &[b.math("llvm.fabs", &[x])]);
    let size = b.math("llvm.exp2", &[b.fdiv(logarithm, x.ty().const_float(3.0))]);
    b.math("llvm.copysign", &[size, x])
}

/// The code for a call to the function of this name for doubles. `None` if there is none, and
/// `Some(None)` if the call does not fit it.
fn math(b: &Builder, name: &str, call: Value) -> Option<Option<Value>> {
    let (ty, arguments) = (call.ty(), call.arguments());
    let takes = |count| {
        ty.is_float() && arguments.len() == count && arguments.iter().all(|it| it.ty() == ty)
    };
    if UNARY.contains(&name) {
        return Some(takes(1).then(|| b.math(&format!("llvm.{name}"), &arguments)));
    }
    if name == "ldexp" {
        let types: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
        let fits = ty.is_float() && types == [ty, b.cx.int(32)];
        return Some(fits.then(|| b.intrinsic("llvm.ldexp", &types, &arguments)));
    }
    let (_, count, expand) = OTHERS.iter().find(|row| row.0 == name)?;
    Some(takes(*count).then(|| expand(b, &arguments)))
}

/// Likewise for a function on memory, which returns its first argument.
fn transfer(b: &Builder, name: &str, call: Value) -> Option<Option<Value>> {
    let is_fill = name == "memset";
    (is_fill || name == "memcpy" || name == "memmove").then_some(())?;
    let [to, from, size] = call.arguments()[..] else { return Some(None) };
    let fits_source = if is_fill { from.ty().is_int() } else { from.ty().is_pointer() };
    Some((to.ty().is_pointer() && call.ty() == to.ty() && fits_source && size.ty().is_int()).then(
        || {
            let (from, types) = match is_fill {
                true => (b.resize(from, b.cx.int(8), false), vec![to.ty(), size.ty()]),
                false => (from, vec![to.ty(), from.ty(), size.ty()]),
            };
            b.intrinsic(&format!("llvm.{name}"), &types, &[to, from, size, b.cx.bool(false)]);
            to
        },
    ))
}

/// Gives `memcmp` a body, which returns the difference of the first bytes that differ.
fn define_comparison(module: &Module, function: Function) -> Option<()> {
    let [left, right, size] = function.parameters().collect::<Vec<_>>()[..] else { return None };
    let result = function.function_type().signature().0;
    let fits = left.ty().is_pointer() && right.ty().is_pointer() && size.ty().is_int();
    (fits && result == module.context().int(32)).then_some(())?;
    let [start, head, body, end] =
        ["start", "head", "body", "end"].map(|it| function.append_block(it));
    module.at_end(start).branch(head);

    let b = module.at_end(head);
    let position = b.phi(size.ty());
    b.branch_if(b.icmp(IntPredicate::EQ, position, size), end, body);

    let b = module.at_end(body);
    let byte =
        |from| b.zext(b.load(b.cx.int(8), b.gep(b.cx.int(8), from, &[position], true)), result);
    let difference = b.sub(byte(left), byte(right));
    position.add_incoming(size.ty().zero(), start);
    position.add_incoming(b.add(position, size.ty().const_int(1)), body);
    b.branch_if(b.icmp(IntPredicate::EQ, difference, result.zero()), head, end);

    let b = module.at_end(end);
    let answer = b.phi(result);
    answer.add_incoming(result.zero(), head);
    answer.add_incoming(difference, body);
    b.ret(Some(answer));
    function.set_linkage(Linkage::Internal);
    Some(())
}

/// Defines a declared function or replaces the calls to it, if it is one of these.
pub fn lower(module: &Module, function: Function) -> Result<(), Problem> {
    let name = function.name();
    let misfit = || Problem::LibraryType(name.clone());
    if name == "memcmp" || name == "bcmp" {
        return define_comparison(module, function).ok_or_else(misfit);
    }
    for call in function.calls() {
        let b = module.before(call).with_fast_math_of(call);
        let for_doubles = name.strip_suffix('f').unwrap_or(&name);
        let Some(new) = math(&b, for_doubles, call).or_else(|| transfer(&b, &name, call)) else {
            break;
        };
        call.replace_and_erase(new.ok_or_else(misfit)?);
    }
    Ok(())
}
