//! Records: memory that an op or another function reaches by pointer, and that so keeps its type.
//!
//! A pointer has no type, so the function that takes or gives it names one, in a way that LLVM's
//! optimiser keeps: `byref(%T)` on a parameter, and `!dx.pointee !{%T poison}` for a result.

use crate::llvm::{AttributeSite, Function, Module, Type, Value};

const RESULT_POINTEE: &str = "dx.pointee";
const ALL_RESULT_POINTEES: &str = "dx.pointees";

/// The address space of the records of work graphs.
pub const NODE_RECORDS: u32 = 6;

/// The type in an attribute such as `byref`, `byval` or `sret`, on a function or a call.
pub fn parameter_type(function_or_call: Value, position: u32) -> Option<Type> {
    let attributes = function_or_call.attributes(AttributeSite::Parameter(position));
    attributes.into_iter().find_map(|attribute| attribute.ty())
}

pub fn name_parameter(function: Function, position: u32, ty: Type) {
    let attribute = ty.context().type_attribute("byref", ty);
    function.add_attribute(AttributeSite::Parameter(position), attribute);
}

/// What the pointer that a function returns is said to point to.
pub fn result_type(function: Function) -> Option<Type> {
    let fields = function.annotation(RESULT_POINTEE)?.as_node()?;
    Some((*fields.first()?)?.as_constant()?.ty())
}

pub fn name_result(function: Function, ty: Type) {
    function.annotate(RESULT_POINTEE, ty.context().node(&[Some(ty.poison().as_metadata())]));
}

/// LLVM prints no definition for a type that only a function's metadata has, and then cannot read
/// its own text. It does look in named metadata.
pub fn keep_result_types(module: &Module) {
    module.erase_named_metadata(ALL_RESULT_POINTEES);
    for node in module.functions().into_iter().filter_map(|it| it.annotation(RESULT_POINTEE)) {
        module.add_named_metadata(ALL_RESULT_POINTEES, node);
    }
}

/// The position of the pointer among the arguments of an op, which has at most one.
pub fn pointer_position(call: Value) -> Option<u32> {
    call.arguments().iter().position(|argument| argument.ty().is_pointer()).map(|at| at as u32)
}

/// Makes a call to an intrinsic go to its overload for the named struct `ty`. The declaration
/// that it went to before stays, though it may now be unused.
pub fn name_struct(module: &Module, call: Value, ty: Type) {
    let Some(old) = call.callee() else { return };
    let old_name = old.name();
    let stem = old_name.split(".s_").next().unwrap_or_default();
    let new = module.declare(&format!("{stem}.s_{}", ty.name()), old.function_type());
    for attribute in old.attributes(AttributeSite::Function) {
        new.add_attribute(AttributeSite::Function, attribute);
    }
    match pointer_position(call) {
        Some(position) => name_parameter(new, position, ty),
        None => name_result(new, ty),
    }
    call.set_operand(call.operand_count() - 1, *new);
}
