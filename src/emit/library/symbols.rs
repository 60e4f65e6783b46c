//! A library loads each handle from its resource's symbol, which a linker can follow.

use rustc_hash::FxHashMap;

use crate::{
    analysis::op_calls::{self, OpCall},
    dxil::{op::Op, ops, shader::Shader},
    ir::op_functions,
    llvm::{Builder, Function, Global, Module, Type, TypeKind, Value},
};

static MAKER: &Op = &ops::HANDLE_FOR_LIBRARY;

/// Keeps `calls` up to date. Returns the resources that each function uses, as places in [`Shader::listed_resources`].
pub fn bind_handles(
    module: &Module,
    shader: &Shader,
    symbols: &[Global],
    calls: &mut [OpCall],
) -> FxHashMap<Function, Vec<u32>> {
    let listed =
        shader.listed_resources().map(|resource| (resource.description.class, resource.id));
    let places: FxHashMap<_, u32> = listed.zip(0..).collect();
    let mut used = FxHashMap::<Function, Vec<u32>>::default();
    let mut makers = FxHashMap::default();
    for call in calls {
        let (op, handle) = *call;
        let is_bound = op == &ops::CREATE_HANDLE || op == &ops::HANDLE_FROM_BINDING;
        let Some(index) = is_bound.then(|| op_calls::resource_of(handle, shader)).flatten() else {
            continue;
        };
        let resource = &shader.resources[index];
        used.entry(handle.function())
            .or_default()
            .push(places[&(resource.description.class, resource.id)]);
        let b = module.before(handle);
        let held = load(&b, handle, symbols[index], resource.binding.lower);
        let maker = *makers.entry(held.ty()).or_insert_with(|| declare(module, held.ty()));
        *call = (MAKER, b.call(maker, &[b.cx.i32(MAKER.code), held]));
        handle.replace_and_erase(call.1);
    }
    used
}

/// Loads what a handle's slot of its resource's symbol holds.
fn load(b: &Builder, handle: Value, symbol: Global, first_register: u32) -> Value {
    let [.., register, is_non_uniform] = handle.arguments()[..] else {
        unreachable!("both ops that bind end in these operands")
    };
    let cx = b.cx;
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
    b.load(ty, pointer)
}

fn declare(module: &Module, held: Type) -> Function {
    let signature = op_functions::function_type(module.context(), MAKER, Some(held));
    let function = module.declare(&op_functions::name(MAKER, Some(held)), signature);
    op_functions::add_attributes(function, MAKER.class.effects);
    function
}
