//! The types of records, which `ir::records` explains, and their sizes as DXIL lays them out.

use indexmap::IndexMap;

use super::target;
use crate::{
    ir::{address::Address, intrinsics, records, variables},
    llvm::{Function, Module, Opcode, Type, TypeKind, Value},
};

/// The type of the variable, parameter or member that a pointer is the address of.
pub fn evident_type(pointer: Value) -> Option<Type> {
    if pointer.operator() == Some(Opcode::GetElementPtr) {
        let member = |ty: Type, index: Value| ty.member(index.as_uint().unwrap_or(0) as u32);
        return pointer.operands().skip(2).try_fold(pointer.gep_source_type(), member);
    }
    match pointer.as_parameter() {
        Some((function, position)) => records::parameter_type(*function, position),
        None => variables::held_type(pointer).or_else(|| records::result_type(pointer.callee()?)),
    }
}

/// The struct that a call to an intrinsic takes or gives a pointer to. Where the intrinsic names
/// none, it is that of the variable which is passed, or of a GEP on the result.
pub fn struct_of(_module: &Module, call: Value) -> Option<Type> {
    let callee = call.callee()?;
    let ty = match records::pointer_position(call) {
        Some(position) => records::parameter_type(*callee, position)
            .or_else(|| records::parameter_type(call, position))
            .or_else(|| evident_type(call.operand(position))),
        None => records::result_type(callee).or_else(|| {
            let geps = call.users().into_iter().filter(|user| user.is(Opcode::GetElementPtr));
            geps.map(Value::gep_source_type).find(|ty| ty.kind() == TypeKind::Struct)
        }),
    };
    ty.filter(|ty| ty.kind() == TypeKind::Struct && ty.is_sized())
}

/// The struct that the name of a `dx.op.*` function ends in.
pub fn struct_of_op_function(function: Function) -> Option<Type> {
    let name = function.name();
    let (_class, overload) = name.strip_prefix("dx.op.")?.split_once('.')?;
    function.ty().context().find_struct(overload)
}

/// The struct that a call to an op takes or gives a pointer to.
pub fn struct_of_op(_module: &Module, call: Value) -> Option<Type> {
    struct_of_op_function(call.callee()?)
}

/// The size and alignment of a type in DXIL, in bytes.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: u64,
    pub alignment: u64,
}

/// Unlike LLVM, DXIL aligns a vector as its lanes, and gives a word to 16 bits that are not native.
pub fn layout(module: &Module, ty: Type) -> Layout {
    let least_bytes = if target::has_native_16_bits(module) { 2 } else { 4 };
    layout_with(ty, least_bytes)
}

fn layout_with(ty: Type, least_bytes: u64) -> Layout {
    let repeated = |element, count: u64| {
        let Layout { size, alignment } = layout_with(element, least_bytes);
        Layout { size: size.saturating_mul(count), alignment }
    };
    let scalar = |size| Layout { size, alignment: size };
    match ty.kind() {
        TypeKind::Array(element, length) => repeated(element, length),
        TypeKind::Vector(lane, lanes) => repeated(lane, lanes.into()),
        TypeKind::Struct => {
            let mut whole = Layout { size: 0, alignment: 1 };
            for field in ty.fields() {
                let field = layout_with(field, least_bytes);
                let alignment = if ty.is_packed() { 1 } else { field.alignment };
                whole.size = whole.size.next_multiple_of(alignment) + field.size;
                whole.alignment = whole.alignment.max(alignment);
            }
            Layout { size: whole.size.next_multiple_of(whole.alignment), ..whole }
        }
        _ if ty.bits() <= 1 => scalar(4),
        _ => scalar(u64::from(ty.bits().div_ceil(8)).max(least_bytes)),
    }
}

/// The size of a type in DXIL. The limits on variables keep it within a word.
pub fn size_of(module: &Module, ty: Type) -> u32 {
    layout(module, ty).size.try_into().unwrap_or(u32::MAX)
}

/// The bytes of the payload that a mesh shader reads or an amplification shader sends, or 0.
/// Needs: ops are not yet lowered.
pub fn payload_size(module: &Module, function: Function) -> u32 {
    let names = ["dx.get.mesh.payload", "dx.dispatch.mesh"];
    let calls = names.into_iter().flat_map(|name| intrinsics::calls_to(module, name));
    let payloads = calls.filter(|call| call.function() == function);
    let sizes = payloads.filter_map(|call| Some(size_of(module, struct_of(module, call)?)));
    sizes.max().unwrap_or(0)
}

/// Whether a function is one that another library is to define.
pub fn is_import(function: Function) -> bool {
    let name = function.name();
    function.is_declaration()
        && !["llvm.", "dxil.", "dx.op."].iter().any(|own| name.starts_with(own))
}

/// Whether a function is an intrinsic that takes or gives a pointer to a record.
pub fn is_op_on_records(function: Function) -> bool {
    let (result, parameters) = function.function_type().signature();
    let is_op = |name: String| name.starts_with("dx.") && !name.starts_with("dx.resource.");
    (result.is_pointer() || parameters.into_iter().any(Type::is_pointer))
        && intrinsics::name_of(function).is_some_and(is_op)
}

/// An argument of a call that is a pointer to a record.
#[derive(Clone, Copy)]
pub struct Passed {
    pub call: Value,
    pub position: u32,
    pub ty: Type,
}

/// The parameters of a function that name what they point to, with their positions.
fn named_parameters(function: Function) -> impl Iterator<Item = (u32, Value, Type)> {
    let pointers = (0..).zip(function.parameters()).filter(|(_, value)| value.ty().is_pointer());
    pointers
        .filter_map(move |(at, value)| Some((at, value, records::parameter_type(*function, at)?)))
}

pub fn passed(module: &Module) -> Vec<Passed> {
    let mut all = Vec::new();
    for function in module.declarations() {
        for (position, _, ty) in named_parameters(function) {
            all.extend(function.calls().into_iter().map(|call| Passed { call, position, ty }));
        }
    }
    all
}

/// The variables, parameters and results of ops that hold records, with their types.
pub fn roots(module: &Module) -> IndexMap<Value, Type> {
    let mut roots = IndexMap::new();
    for function in module.functions() {
        if !function.is_declaration() {
            roots.extend(named_parameters(function).map(|(_, parameter, ty)| (parameter, ty)));
        } else if let Some(ty) = records::result_type(function) {
            roots.extend(function.calls().into_iter().map(|call| (call, ty)));
        }
    }
    for Passed { call, position, .. } in passed(module) {
        let root = Address::of(module, call.operand(position)).root;
        roots.extend(variables::held_type(root).map(|ty| (root, ty)));
    }
    roots
}
