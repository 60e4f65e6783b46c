//! The values that only ops look into and that are no resources: hit objects and node handles.
//! IR has `target("dx.NAME")` where DXIL has `%dx.types.NAME`.

use super::op_functions;
use crate::{
    dxil::{ops, slot::Slot},
    llvm::{AttributeSite, Builder, Function, Module, Type, TypeKind, Value},
};

const SLOTS: [Slot; 3] = [ops::HIT_OBJECT, ops::NODE_HANDLE, ops::RECORD_HANDLE];

const CONVERSION: &str = "llvm.dx.opaque.convert.s_";

fn slot_named(name: &str) -> Option<Slot> {
    SLOTS.into_iter().find(|slot| matches!(slot, Slot::Opaque(known) if *known == name))
}

/// DXIL's struct for one of these types in IR.
pub fn lowered(ty: Type) -> Option<Type> {
    (ty.kind() == TypeKind::Target).then_some(())?;
    Some(op_functions::slot_type(slot_named(ty.name().strip_prefix("dx.")?)?, ty))
}

/// The inverse of [`lowered`].
pub fn raised(ty: Type) -> Option<Type> {
    let name = ty.is_struct_named("dx.types.").then(|| ty.name())?;
    let name = name.strip_prefix("dx.types.")?;
    slot_named(name).map(|_| ty.context().target_type(&format!("dx.{name}"), &[], &[]))
}

/// Turns one of these values into the number that stands for it in memory, or back.
pub fn convert(b: &Builder, value: Value, to: Type) -> Value {
    b.call(b.module.declare(CONVERSION, to.function(&[value.ty()])), &[value])
}

pub fn is_conversion(function: Function) -> bool {
    function.name().starts_with(CONVERSION)
}

/// Declares a function again with other types, if `convert` changes any. The new one gets its name.
pub fn redeclare(
    module: &Module,
    old: Function,
    convert: fn(Type) -> Option<Type>,
) -> Option<Function> {
    let (result, parameters) = old.function_type().signature();
    let converted = |ty| convert(ty).unwrap_or(ty);
    let parameters: Vec<Type> = parameters.into_iter().map(converted).collect();
    let ty =
        Some(converted(result).function(&parameters)).filter(|&ty| ty != old.function_type())?;
    // LLVM knows a function as an intrinsic only by the name that it is made with.
    let name = old.name();
    old.named("");
    let new = module.add_function(&name, ty);
    let sites = (0..parameters.len() as u32).map(AttributeSite::Parameter);
    for site in sites.chain([AttributeSite::Function]) {
        old.attributes(site).into_iter().for_each(|attribute| new.add_attribute(site, attribute));
    }
    if let Some(record) = super::records::result_type(old) {
        super::records::name_result(new, record);
    }
    Some(new)
}
