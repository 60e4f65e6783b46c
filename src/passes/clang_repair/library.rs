//! Gives meaning to the parts of the HLSL library that a header cannot express.
//!
//! `__dxil_op<R>(name, operands...)` calls the intrinsic of that name. The other names are
//! the arms of [`lower`].

use rustc_hash::FxHashMap;

use super::{
    Problem,
    address::{self, Address},
    layout::Layouts,
};
use crate::{
    llvm::{AtomicRMWBinOp, AttributeSite, Builder, Function, Module, Opcode, Type, Value},
    passes::intrinsics,
};

/// The `dxil.` functions declared so far, by name and type.
type Declared = FxHashMap<(String, Type), Function>;

pub fn run(module: &Module, layouts: &Layouts) {
    let mut declared = Declared::default();
    for function in module.functions() {
        let symbol = function.name();
        if symbol.starts_with("_ZN4hlsl9__dxil_op") {
            for call in function.calls() {
                replace(module, call, layouts, &mut declared);
            }
            function.erase();
        } else if symbol.starts_with("_ZN4hlsl") && symbol.contains("E13GetDimensionsE") {
            correct_stride(function, layouts);
        }
    }
}

fn replace(module: &Module, call: Value, layouts: &Layouts, declared: &mut Declared) {
    let arguments = call.arguments();
    let text = arguments.first().and_then(|name| name.as_global()?.initializer());
    let bytes = text.and_then(Value::as_bytes).unwrap_or_default();
    let name = String::from_utf8_lossy(&bytes).trim_end_matches('\0').to_owned();
    let b = module.before(call).with_fast_math_of(call);
    match lower(&b, &name, arguments.get(1..).unwrap_or_default(), call.ty(), layouts, declared) {
        Some(result) if call.is_used() => call.replace_and_erase(result),
        Some(_) => call.erase(),
        None => module.error(call, Problem::NoSuchOp(name)),
    }
}

fn lower(
    b: &Builder,
    name: &str,
    operands: &[Value],
    result: Type,
    layouts: &Layouts,
    declared: &mut Declared,
) -> Option<Value> {
    let as_bits = |x: Value| b.cast(Opcode::BitCast, x, b.cx.int(x.ty().bits()));
    let as_result = |x: Value| b.cast(Opcode::BitCast, x, result);
    Some(match (name, operands) {
        ("", &[x]) => as_result(x),
        ("low half" | "high half", &[x]) => {
            let pair = b.cx.literal_struct(&[result, result], false);
            let halves = call(b, "llvm.dx.splitdouble", pair, &[x], declared)?;
            b.extract_value(halves, (name == "high half").into())
        }
        ("load" | "store", &[bytes, local]) if local.is(Opcode::Alloca) => {
            let layout = layouts.structured(local.allocated_type());
            let (packed, local) = (Address::new(bytes, layout.clone()), Address::unmoved(local));
            let (to, from) = if name == "load" { (local, packed) } else { (packed, local) };
            address::copy(b, &to, Some(&from), &layout)?;
            bytes
        }
        ("atomic cmpxchg", &[place, compare, value]) => {
            as_result(b.extract_value(b.cmpxchg(place, as_bits(compare), as_bits(value)), 0))
        }
        (_, &[place, value]) if name.starts_with("atomic ") => {
            as_result(b.atomicrmw(atomic_operation(name)?, place, as_bits(value)))
        }
        _ => call(b, name, result, operands, declared)?,
    })
}

fn atomic_operation(name: &str) -> Option<AtomicRMWBinOp> {
    use AtomicRMWBinOp::*;
    let spelled = |op: &AtomicRMWBinOp| format!("atomic {op:?}").eq_ignore_ascii_case(name);
    [Add, And, Or, Xor, Min, Max, UMin, UMax, Xchg].into_iter().find(spelled)
}

fn call(
    b: &Builder,
    name: &str,
    result: Type,
    operands: &[Value],
    declared: &mut Declared,
) -> Option<Value> {
    let ty = result.function(&operands.iter().map(|x| x.ty()).collect::<Vec<_>>());
    if !name.starts_with("dxil.") {
        return Some(b.call(b.module.intrinsic_of_type(name, ty)?, operands));
    }
    let function = declared.entry((name.to_owned(), ty)).or_insert_with(|| {
        let overload = operands.first().map_or(result, |x| x.ty());
        let lanes = if overload.is_vector() { format!("v{}", overload.lanes()) } else { "".into() };
        let kind = if overload.scalar().is_float() { 'f' } else { 'i' };
        let function =
            b.module.add_function(&format!("{name}.{lanes}{kind}{}", overload.bits()), ty);
        for attribute in ["convergent", "nounwind"] {
            function.add_attribute(AttributeSite::Function, b.cx.attribute(attribute, 0));
        }
        function
    });
    Some(b.call(*function, operands))
}

/// A structured buffer's `GetDimensions` stores clang's idea of the stride as a constant.
fn correct_stride(function: Function, layouts: &Layouts) {
    let asks = |x: &Value| intrinsics::called(*x).as_deref() == Some("dx.resource.getdimensions.x");
    let Some(handle) = function.instructions().find(asks).map(|call| call.operand(0).ty()) else {
        return;
    };
    let Some(&element) = handle.target_parameters().0.first() else { return };
    for store in function.instructions().filter(|x| x.is(Opcode::Store)) {
        if store.operand(0).as_uint().is_some() {
            let stride = layouts.structured(element).size;
            store.set_operand(0, store.operand(0).ty().const_int(stride as i64));
        }
    }
}
