//! A library loads each handle from its resource's symbol, which a linker can follow.

use rustc_hash::FxHashMap;

use crate::{
    analysis::op_calls,
    dxil::{ops, shader::Shader},
    ir::op_functions,
    llvm::{Function, Global, Module, TypeKind, Value},
};

/// Returns the resources that each function uses, as places in [`Shader::listed_resources`].
pub fn bind_handles(
    module: &Module,
    shader: &Shader,
    symbols: &[Global],
) -> FxHashMap<Function, Vec<u32>> {
    let listed =
        shader.listed_resources().map(|resource| (resource.description.class, resource.id));
    let places: FxHashMap<_, u32> = listed.zip(0..).collect();
    let mut used = FxHashMap::<Function, Vec<u32>>::default();
    for (op, handle) in op_calls::ops_in(module) {
        let is_bound = op == &ops::CREATE_HANDLE || op == &ops::HANDLE_FROM_BINDING;
        let Some(index) = is_bound.then(|| op_calls::resource_of(handle, shader)).flatten() else {
            continue;
        };
        let resource = &shader.resources[index];
        used.entry(handle.function())
            .or_default()
            .push(places[&(resource.description.class, resource.id)]);
        bind(module, handle, symbols[index], resource.binding.lower);
    }
    used
}

fn bind(module: &Module, handle: Value, symbol: Global, first_register: u32) {
    let [.., register, is_non_uniform] = handle.arguments()[..] else { return };
    let (b, cx) = (module.before(handle), module.context());
    let (mut ty, mut pointer) = (symbol.value_type(), *symbol);
    if let TypeKind::Array(element, _) = ty.kind() {
        let index =
            if first_register == 0 { register } else { b.sub(register, cx.i32(first_register)) };
        (ty, pointer) = (element, b.gep(ty, pointer, &[cx.i32(0), index], true));
        if !is_non_uniform.is_zero() && !pointer.is_constant() {
            let mark = cx.node(&[Some(cx.i32(1).as_metadata())]);
            pointer.set_attachment(cx.metadata_kind("dx.nonuniform"), Some(mark));
        }
    }
    let op = &ops::HANDLE_FOR_LIBRARY;
    let signature = op_functions::function_type(cx, op, Some(ty));
    let function = module.declare(&op_functions::name(op, Some(ty)), signature);
    op_functions::add_attributes(function, op.class.effects);
    handle.replace_and_erase(b.call(function, &[cx.i32(op.code), b.load(ty, pointer)]));
}
