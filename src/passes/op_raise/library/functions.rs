//! Names what the parameters of a library's functions point to, and marks its exports.

use super::pointees;
use crate::{
    analysis::records,
    dxil::ray::tag,
    ir::{self, variables},
    llvm::{AttributeSite, Function, Linkage, Module, Opcode, Type, Value},
};

/// The functions whose parameters other code sees.
fn own_and_imported(module: &Module) -> impl Iterator<Item = Function> {
    module.functions().into_iter().filter(|&it| !it.is_declaration() || records::is_import(it))
}

pub fn name_parameters(module: &Module, bitcode: Option<&[u8]>) {
    let exact = bitcode.and_then(|bitcode| pointees::read(module.context(), bitcode));
    let exact: rustc_hash::FxHashMap<_, _> = exact.into_iter().flatten().collect();
    for function in own_and_imported(module) {
        let known = exact.get(&function.name());
        for (position, parameter) in (0..).zip(function.parameters()) {
            let stated = known.and_then(|types| *types.get(position as usize)?);
            if let Some(ty) = stated.or_else(|| used_type(function, position, parameter)) {
                name_parameter(function, position, ty);
            }
        }
    }
}

fn name_parameter(function: Function, position: u32, ty: Type) {
    if ty.is_sized() && ir::records::parameter_type(*function, position).is_none() {
        ir::records::name_parameter(function, position, ty);
    }
}

/// What code that still has DXIL's typed GEPs shows of a parameter.
fn used_type(function: Function, position: u32, parameter: Value) -> Option<Type> {
    let expected = |user: Value| match user.opcode()? {
        Opcode::GetElementPtr => Some(user.gep_source_type()),
        Opcode::Call => records::struct_of_op_function(user.callee()?),
        _ => variables::access(user).map(|(_, ty)| ty),
    };
    let given = |call: Value| records::evident_type(call.operand(position));
    parameter.ty().is_pointer().then_some(())?;
    let by_users = parameter.users().into_iter().find_map(expected);
    by_users.or_else(|| function.calls().into_iter().find_map(given))
}

/// Gives an unused parameter of a ray stage a struct of the size that the metadata has.
pub fn name_by_size(function: Function, size_tag: u32, size: u32) {
    let cx = function.ty().context();
    let (position, name) = if size_tag == tag::PAYLOAD_SIZE {
        (0, "struct.Payload")
    } else {
        (1, "struct.Attributes")
    };
    let parameter = function.parameters().nth(position as usize);
    if parameter.is_some_and(|it| it.ty().is_pointer() && records::evident_type(it).is_none()) {
        let words = cx.int(32).array(size.div_ceil(size_of::<u32>() as u32).into());
        name_parameter(function, position, cx.named_struct(name, &[words]));
    }
}

/// A stage that ends early leaves its payload to the caller, which `noalias` would let the
/// optimiser forget.
pub fn allow_aliases(function: Function) {
    let no_alias = function.ty().context().attribute("noalias", 0);
    for (position, _) in (0..).zip(function.parameters()) {
        function.remove_attribute(AttributeSite::Parameter(position), no_alias);
    }
}

pub fn mark_exports(module: &Module) {
    let mark = module.context().string_attribute("hlsl.export", "");
    for function in module.definitions() {
        if function.linkage() == Linkage::External && !ir::functions::is_entry(function) {
            function.add_attribute(AttributeSite::Function, mark);
        }
    }
}
