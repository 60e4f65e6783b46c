//! Gives hit objects and node handles the types that they have in IR.

use rustc_hash::FxHashMap;

use crate::{
    analysis::op_calls,
    dxil::ops,
    ir::{opaque, variables},
    llvm::{Function, Module, Opcode, Type, TypeKind, Value},
    passes::optimizer,
};

/// Lowering makes the annotations again, from the node's inputs and outputs.
pub fn drop_annotations(module: &Module) {
    for (op, call) in op_calls::ops_in(module) {
        if op == &ops::ANNOTATE_NODE_HANDLE || op == &ops::ANNOTATE_NODE_RECORD_HANDLE {
            call.replace_and_erase(call.operand(1));
        }
    }
}

/// A type with those of IR in place of DXIL's, if that changes it.
fn raised_within(ty: Type) -> Option<Type> {
    match ty.kind() {
        TypeKind::Array(element, length) => Some(raised_within(element)?.array(length)),
        TypeKind::Struct => opaque::raised(ty).or_else(|| {
            let fields: Vec<Type> =
                ty.fields().into_iter().map(|it| raised_within(it).unwrap_or(it)).collect();
            (fields != ty.fields()).then(|| ty.context().literal_struct(&fields, ty.is_packed()))
        }),
        _ => None,
    }
}

pub fn retype(module: &Module) {
    let redeclared = |old| Some((old, opaque::redeclare(module, old, opaque::raised)?));
    let declarations = module.declarations().into_iter();
    let callees: Vec<(Function, Function)> = declarations.filter_map(redeclared).collect();
    if callees.is_empty() {
        return;
    }
    for variable in variables::all(module) {
        if let Some(ty) = variables::held_type(variable).and_then(raised_within) {
            variables::retype(module, variable, ty, "", |_| ty.undef());
        }
    }
    let callees_by_old = callees.iter().copied().collect();
    module.definitions().into_iter().for_each(|it| retype_code(module, it, &callees_by_old));
    callees.into_iter().for_each(|(old, _)| old.erase());
    optimizer::handles::demote_merges(module);
}

fn retype_code(module: &Module, function: Function, callees: &FxHashMap<Function, Function>) {
    let code: Vec<Value> = function.instructions().collect();
    let stand_in =
        |&old: &Value| Some((old, module.after(old).stand_in(opaque::raised(old.ty())?)));
    let is_opaque = |old: &&Value| opaque::raised(old.ty()).is_some();
    let stand_ins: FxHashMap<Value, Value> =
        code.iter().filter(is_opaque).filter_map(stand_in).collect();
    let raised = |value: Value| match opaque::raised(value.ty()) {
        Some(ty) => stand_ins.get(&value).copied().unwrap_or(ty.poison()),
        None => value,
    };
    let mut replaced = Vec::new();
    for old in code {
        let Some(new) = remake(module, old, callees, raised) else { continue };
        match stand_ins.get(&old) {
            Some(stand_in) => stand_in.set_operand(0, new),
            None if old.ty().is_void() => {}
            None => old.replace_uses(new.take_name(old)),
        }
        replaced.push(old);
    }
    for old in replaced {
        if let Some(stand_in) = stand_ins.get(&old) {
            stand_in.replace_and_erase(stand_in.operand(0));
        }
        old.erase();
    }
}

/// The instruction with the types of IR, if it has any of DXIL's.
fn remake(
    module: &Module,
    old: Value,
    callees: &FxHashMap<Function, Function>,
    raised: impl Fn(Value) -> Value,
) -> Option<Value> {
    let b = module.before(old);
    Some(match old.opcode()? {
        Opcode::Call => {
            let callee = *callees.get(&old.callee()?)?;
            let arguments: Vec<Value> = old.arguments().into_iter().map(raised).collect();
            b.call(callee, &arguments).with_fast_math(old.fast_math())
        }
        Opcode::GetElementPtr => {
            let indices: Vec<Value> = old.operands().skip(1).collect();
            b.gep_with(
                old.gep_flags(),
                raised_within(old.gep_source_type())?,
                old.operand(0),
                &indices,
            )
        }
        Opcode::Load => b.load(opaque::raised(old.ty())?, old.operand(0)),
        Opcode::Store => {
            opaque::raised(old.operand(0).ty())?;
            b.store(raised(old.operand(0)), old.operand(1))
        }
        Opcode::Select => {
            opaque::raised(old.ty())?;
            b.select(old.operand(0), raised(old.operand(1)), raised(old.operand(2)))
        }
        Opcode::Phi => {
            let phi = b.phi(opaque::raised(old.ty())?);
            old.incoming()
                .into_iter()
                .for_each(|(value, from)| phi.add_incoming(raised(value), from));
            phi
        }
        _ => return None,
    })
}
