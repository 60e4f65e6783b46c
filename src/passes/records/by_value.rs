//! Structs that a library's functions take and return by value, as they do matrices.
//!
//! DXIL has no `insertvalue`, and no `extractvalue` from such a struct. So the struct is loaded and
//! stored whole, and its members go through memory. Until `dxil-split-values` has run, calls stand
//! for the whole loads and stores, which it would split.

use crate::{
    analysis::records,
    ir::{self, intrinsics},
    llvm::{Builder, Function, Module, Opcode, Type, TypeKind, Value},
};

const WHOLE_LOAD: &str = "dxil.whole.load";
const WHOLE_STORE: &str = "dxil.whole.store";

fn is_struct(value: &Value) -> bool {
    value.ty().kind() == TypeKind::Struct && !value.ty().is_struct_named("dx.types.")
}

pub fn pass_through_variables(module: &Module) {
    let imports = module.functions().into_iter().filter(|&function| records::is_import(function));
    for call in imports.flat_map(Function::calls) {
        send_operands(module, call);
        receive(module, call, call.function());
    }
    for function in module.definitions() {
        let ends = function.blocks().map(|block| block.terminator());
        ends.filter(|end| end.is(Opcode::Return)).for_each(|end| send_operands(module, end));
        function.parameters().for_each(|parameter| receive(module, parameter, function));
    }
}

/// Calls a stand-in whose first argument is a variable of type `ty`.
fn call_stand_in(b: &Builder, name: &str, ty: Type, result: Type, arguments: &[Value]) -> Value {
    let parameters: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
    let stand_in = b.module.declare(&format!("{name}.s_"), result.function(&parameters));
    ir::records::name_parameter(stand_in, 0, ty);
    b.call(stand_in, arguments)
}

fn send_operands(module: &Module, user: Value) {
    for (position, value) in (0..).zip(user.operands()).filter(|(_, value)| is_struct(value)) {
        // LLVM's tests expect op lowering to refuse the return of an op's own struct.
        if user.is(Opcode::Return) && intrinsics::called(value).is_some() {
            continue;
        }
        let (ty, b) = (value.ty(), module.before(user));
        let local = module.at_start(user.function()).alloca(ty);
        b.store(value, local);
        user.set_operand(position, call_stand_in(&b, WHOLE_LOAD, ty, ty, &[local]));
    }
}

fn receive(module: &Module, value: Value, function: Function) {
    if !is_struct(&value) || !value.is_used() {
        return;
    }
    let ty = value.ty();
    let local = module.at_start(function).alloca(ty);
    let b = module.after_definition(value, function);
    let store = call_stand_in(&b, WHOLE_STORE, ty, b.cx.void(), &[local, ty.poison()]);
    value.replace_uses(b.load(ty, local));
    store.set_operand(1, value);
}

/// Turns the stand-ins into what they stand for.
pub fn finish(module: &Module) {
    for function in module.functions() {
        let name = function.name();
        if !name.starts_with(WHOLE_LOAD) && !name.starts_with(WHOLE_STORE) {
            continue;
        }
        for call in function.calls() {
            let (b, local) = (module.before(call), call.operand(0));
            call.replace_and_erase(match call.ty().is_void() {
                true => b.store(call.operand(1), local),
                false => b.load(call.ty(), local),
            });
        }
        function.erase();
    }
}
