//! Gives meaning to the parts of the HLSL library that a header cannot express.
//!
//! `__dxil_op<R>(name, operands...)` calls the intrinsic of that name. The other names are
//! the arms of [`Library::replace`] and [`Library::lower`].

use rustc_hash::FxHashMap;

use super::{
    Problem,
    address::{self, Address},
    constants,
    handles::Buffers,
    layout::Layouts,
};
use crate::{
    ir::intrinsics,
    llvm::{AtomicRMWBinOp, AttributeSite, Builder, Function, Module, Opcode, Type, Value},
};

struct Library<'m> {
    layouts: &'m Layouts<'m>,
    buffers: &'m mut Buffers,
    /// The `dxil.` functions declared so far, by name and type.
    declared: FxHashMap<(String, Type), Function>,
}

pub fn run(module: &Module, layouts: &Layouts, buffers: &mut Buffers) {
    let mut library = Library { layouts, buffers, declared: FxHashMap::default() };
    for function in module.functions() {
        let symbol = function.name();
        if symbol.starts_with("_ZN4hlsl9__dxil_op") {
            function.calls().into_iter().for_each(|call| library.replace(module, call));
            function.erase();
        } else if symbol.starts_with("_ZN4hlsl12__dxil_place") {
            function.calls().into_iter().for_each(|call| {
                let value = call.operand(0);
                call.replace_and_erase(place_of(module, call));
                value.erase_if_dead();
            });
            function.erase();
        } else if symbol.starts_with("_ZN4hlsl") && symbol.contains("E13GetDimensionsE") {
            correct_stride(function, layouts);
        }
    }
}

impl Library<'_> {
    fn replace(&mut self, module: &Module, call: Value) {
        let arguments = call.arguments();
        let Some((name, operands)) = arguments.split_first() else { return };
        let text = name.as_global().and_then(|name| name.initializer()?.as_bytes());
        let name = String::from_utf8_lossy(&text.unwrap_or_default()).replace('\0', "");
        let b = module.before(call).with_fast_math_of(call);
        let result = match name.strip_prefix("constants ") {
            Some(binding) => constants::bind(&b, self.layouts, self.buffers, binding, operands),
            None => self.lower(&b, &name, operands, call.ty()).ok_or(Problem::NoSuchOp(name)),
        };
        match result {
            Ok(result) if call.is_used() => call.replace_and_erase(result),
            Ok(_) => call.erase(),
            Err(problem) => module.error(call, problem),
        }
    }

    fn lower(
        &mut self,
        b: &Builder,
        name: &str,
        operands: &[Value],
        result: Type,
    ) -> Option<Value> {
        let as_bits = |x: Value| b.cast(Opcode::BitCast, x, b.cx.int(x.ty().bits()));
        let as_result = |x: Value| b.cast(Opcode::BitCast, x, result);
        Some(match (name, operands) {
            ("", &[x]) => as_result(x),
            ("low half" | "high half", &[x]) => {
                let pair = b.cx.literal_struct(&[result, result], false);
                let halves = self.call(b, "llvm.dx.splitdouble", pair, &[x])?;
                b.extract_value(halves, (name == "high half").into())
            }
            ("match", &[x]) => {
                let words = b.cx.literal_struct(&[result.scalar(); 4], false);
                b.lanes(x).into_iter().try_fold(result.const_int(-1), |all, lane| {
                    let mask = self.call(b, "dxil.wave.match", words, &[lane])?;
                    Some(b.and(
                        all,
                        b.gather(result, &[0, 1, 2, 3].map(|i| b.extract_value(mask, i))),
                    ))
                })?
            }
            ("load" | "store", &[bytes, local]) if local.is(Opcode::Alloca) => {
                let layout = self.layouts.structured(local.allocated_type());
                let (packed, local) =
                    (Address::new(bytes, layout.clone()), Address::unmoved(local));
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
            _ => self.call(b, name, result, operands)?,
        })
    }

    fn call(&mut self, b: &Builder, name: &str, result: Type, operands: &[Value]) -> Option<Value> {
        let ty = result.function(&operands.iter().map(|x| x.ty()).collect::<Vec<_>>());
        if !name.starts_with("dxil.") {
            return Some(b.call(b.module.intrinsic_of_type(name, ty)?, operands));
        }
        let function = self.declared.entry((name.to_owned(), ty)).or_insert_with(|| {
            let overload = operands.first().map_or(result, |x| x.ty());
            let lanes =
                if overload.is_vector() { format!("v{}", overload.lanes()) } else { "".into() };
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
}

/// `__dxil_place(x)` is the address that `x` was just read from. Any other value is put in a local.
fn place_of(module: &Module, call: Value) -> Value {
    let (b, value) = (module.before(call), call.operand(0));
    let source =
        |x: Value| x.is(Opcode::Load).then(|| x.operand(0)).filter(|x| x.ty() == call.ty());
    let lane = || Some(b.gep(value.ty(), source(value.operand(0))?, &[value.operand(1)], true));
    let place = if value.is(Opcode::ExtractElement) { lane() } else { source(value) };
    place.unwrap_or_else(|| {
        let start = call.function().instructions().next().unwrap_or(call);
        let local = module.before(start).alloca(value.ty());
        b.store(value, local);
        local
    })
}

fn atomic_operation(name: &str) -> Option<AtomicRMWBinOp> {
    use AtomicRMWBinOp::*;
    let spelled = |op: &AtomicRMWBinOp| format!("atomic {op:?}").eq_ignore_ascii_case(name);
    [Add, And, Or, Xor, Min, Max, UMin, UMax, Xchg].into_iter().find(spelled)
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

/// Refuses each atomic on a local variable. Needs the library to be inlined.
pub fn check_atomics(module: &Module) {
    let is_atomic = |x: &Value| x.is(Opcode::AtomicRMW) || x.is(Opcode::AtomicCmpXchg);
    for atomic in
        module.definitions().into_iter().flat_map(Function::instructions).filter(is_atomic)
    {
        let base = |pointer: &Value| pointer.is(Opcode::GetElementPtr).then(|| pointer.operand(0));
        if std::iter::successors(Some(atomic.operand(0)), base).any(|x| x.is(Opcode::Alloca)) {
            module.error(atomic, Problem::LocalAtomic);
        }
    }
}
