//! Annotates each node handle with the kind and the size of its records, as drivers expect. They
//! follow from the input or output that the handle comes from.

use rustc_hash::FxHashSet;

use super::Problem;
use crate::{
    analysis::library::nodes,
    dxil::{
        node::{Node, Port, PortFlags},
        op::Op,
        ops,
    },
    ir::{intrinsics, op_functions},
    llvm::{Module, Opcode, Value},
};

/// The ops that give a node handle.
static MAKERS: [&Op; 4] = [
    &ops::CREATE_NODE_INPUT_RECORD_HANDLE,
    &ops::CREATE_NODE_OUTPUT_HANDLE,
    &ops::INDEX_NODE_HANDLE,
    &ops::ALLOCATE_NODE_OUTPUT_RECORDS,
];

/// What a handle is of, and the bytes in one of its records.
type Annotation = (PortFlags, u32);

fn maker(value: Value) -> Option<&'static Op> {
    let (op, _) = ops::lowering(&intrinsics::called(value)?)?;
    MAKERS.contains(&op).then_some(op)
}

pub fn add(module: &Module) {
    for function in module.definitions().into_iter().filter(|&function| nodes::is_node(function)) {
        let Ok(node) = nodes::read(function) else { continue };
        let annotated = |handle: Value| {
            let found = annotation(&node, handle, maker(handle)?);
            Some((handle, found.map_err(|why| module.error(handle, why)).ok()?))
        };
        let handles: Vec<_> = function.instructions().filter_map(annotated).collect();
        handles.into_iter().for_each(|(handle, annotation)| annotate(module, handle, annotation));
    }
}

fn annotation(node: &Node, handle: Value, op: &Op) -> Result<Annotation, Problem> {
    if op == &ops::CREATE_NODE_INPUT_RECORD_HANDLE {
        return of_port(&node.inputs, "input", handle);
    } else if op == &ops::CREATE_NODE_OUTPUT_HANDLE {
        return of_port(&node.outputs, "output", handle);
    }
    let (output, maker) =
        origin(handle.operand(0)).ok_or(Problem::Origin(handle.operand(0).ty()))?;
    if op == &ops::INDEX_NODE_HANDLE {
        let array = (maker != op).then(|| of_port(&node.outputs, "output", output)).transpose()?;
        let (flags, size) =
            array.filter(|it| it.0.contains(PortFlags::ARRAY)).ok_or(Problem::NoArray)?;
        return Ok((flags - PortFlags::ARRAY, size));
    }
    let (flags, size) = annotation(node, output, maker)?;
    if flags.intersects(PortFlags::ARRAY | PortFlags::EMPTY) {
        return Err(Problem::Allocation);
    }
    let is_per_thread = handle.arguments().last().is_some_and(|scope| !scope.is_zero());
    Ok((flags | if is_per_thread { PortFlags::PER_THREAD } else { PortFlags::PER_GROUP }, size))
}

fn of_port(ports: &[Port], direction: &'static str, handle: Value) -> Result<Annotation, Problem> {
    let number = handle.operand(0).as_uint().unwrap_or(u64::MAX);
    let port = ports.get(number as usize).ok_or(Problem::Port(direction, number))?;
    Ok((port.flags(), port.size))
}

/// One of the calls that a handle may come from.
fn origin(handle: Value) -> Option<(Value, &'static Op)> {
    let (mut work, mut seen) = (vec![handle], FxHashSet::default());
    while let Some(value) = work.pop() {
        if let Some(op) = maker(value) {
            return Some((value, op));
        } else if (value.is(Opcode::Phi) || value.is(Opcode::Select)) && seen.insert(value) {
            work.extend(value.operands().filter(|operand| operand.ty() == handle.ty()));
        }
    }
    None
}

fn annotate(module: &Module, handle: Value, (flags, size): Annotation) {
    let b = module.after(handle);
    let (op, info) = match handle.ty() == op_functions::slot_type(ops::NODE_HANDLE, handle.ty()) {
        true => (&ops::ANNOTATE_NODE_HANDLE, ops::NODE_INFO),
        false => (&ops::ANNOTATE_NODE_RECORD_HANDLE, ops::RECORD_INFO),
    };
    let ty = op_functions::function_type(b.cx, op, None);
    let function = module.declare(&op_functions::name(op, None), ty);
    op_functions::add_attributes(function, op.class.effects);
    let words = [flags.bits(), size].map(|word| b.cx.i32(word));
    let info = op_functions::slot_type(info, handle.ty()).const_aggregate(&words);
    let annotated = b.call(function, &[b.cx.i32(op.code), handle.ty().undef(), info]);
    handle.replace_uses(annotated);
    annotated.set_operand(1, handle);
}
