//! Checks for every row of the table, and each of its types, that lowering undoes raising.

use crate::{
    analysis::op_calls,
    dxil::{
        op::{Op, Overloads},
        ops, properties,
        resource::{Class, Coherence, Component, Contents, Description, Kind},
        shader_model::Stage,
        slot::{Need, Slot},
    },
    ir::op_functions,
    llvm::{Builder, Module, Opcode, Type, Value, testing},
    passes::op_lower,
};

fn resource_for(slot: Slot) -> Description {
    let (Slot::Handle(need) | Slot::Writable(need)) = slot else { unreachable!() };
    let view = if slot == Slot::Writable(need) { Class::Uav } else { Class::Srv };
    let texels = Contents::Typed { component: Component::F32, lanes: 4, samples: 0 };
    let (class, kind, contents) = match need {
        Need::Any | Need::RawBuffer => (
            Class::Uav,
            Kind::StructuredBuffer,
            Contents::Structured { stride: 64, alignment_log2: 0 },
        ),
        Need::Buffer | Need::TypedBuffer => (view, Kind::TypedBuffer, texels),
        Need::Constants => (Class::CBuffer, Kind::CBuffer, Contents::Constants { size: 64 }),
        Need::Multisampled => (view, Kind::Texture2DMsArray, texels),
        Need::Feedback => (view, Kind::FeedbackTexture2D, Contents::Feedback { regions: true }),
        Need::AccelerationStructure => (view, Kind::AccelerationStructure, Contents::Raw),
        Need::Sampler | Need::LevelSampler | Need::ComparisonSampler => (
            Class::Sampler,
            Kind::Sampler,
            Contents::Sampler { comparison: need == Need::ComparisonSampler },
        ),
        _ => (view, Kind::Texture2DArray, texels),
    };
    Description { class, kind, contents, rasterizer_ordered: false, coherence: Coherence::Group }
}

fn call(b: &Builder, op: &Op, overload: Option<Type>, operands: &[Value]) -> Value {
    let ty = op_functions::function_type(b.cx, op, overload);
    let function = b.module.declare(&op_functions::name(op, overload), ty);
    b.call(function, &[&[b.cx.i32(op.code)], operands].concat())
}

fn handle(b: &Builder, user: &Op, resource: Description, register: u32) -> Value {
    let [range, words] =
        [ops::BINDING, ops::PROPERTIES].map(|it| op_functions::slot_type(it, b.cx.int(32)));
    let register = b.cx.i32(register);
    let range =
        range.const_aggregate(&[register, register, b.cx.i32(0), b.cx.i8(resource.class as u8)]);
    let words = words.const_aggregate(
        &properties::encode(resource, user == &ops::UPDATE_COUNTER).map(|word| b.cx.i32(word)),
    );
    let bound = call(b, &ops::HANDLE_FROM_BINDING, None, &[range, register, b.cx.bool(false)]);
    call(b, &ops::ANNOTATE_HANDLE, None, &[bound, words])
}

/// The operands of one slot, as DXC would write them. `given` are parameters of their types.
fn operands(
    b: &Builder,
    op: &Op,
    slot: Slot,
    given: &[Value],
    resource: Option<Description>,
) -> Vec<Value> {
    let ty = given[0].ty();
    let is_structured = resource.is_some_and(|it| it.kind == Kind::StructuredBuffer);
    let mut values = match slot {
        Slot::Constant(_, _, greatest) => vec![ty.const_int(greatest.min(2).into())],
        Slot::Mask => vec![ty.const_int(0b1111)],
        Slot::Alignment => vec![ty.const_int(1)],
        Slot::ElementOffset if !is_structured => vec![],
        Slot::Is(_) if op == &ops::UPDATE_COUNTER => vec![ty.const_int(1)],
        Slot::Overload if op == &ops::CHECK_ACCESS => {
            let buffer = handle(b, op, resource_for(Slot::Handle(Need::Buffer)), 0);
            let load = call(b, &ops::BUFFER_LOAD, Some(ty), &[buffer, given[0], ty.undef()]);
            vec![b.extract_value(load, 4)]
        }
        _ => given[..resource.map_or(given.len(), |it| op_lower::lanes_in_use(slot, it))].to_vec(),
    };
    values.resize(given.len(), ty.undef());
    values
}

/// Defines a function that calls an op, and passes each part of its result to another function.
fn define(module: &Module, op: &Op, overload: Option<Type>) {
    let cx = module.context();
    let types = op_functions::function_type(cx, op, overload).signature().1.split_off(1);
    let function = module.add_function("main", cx.void().function(&types));
    let b = module.at_end(function.append_block(""));
    let parameters: Vec<Value> =
        (0..).zip(function.parameters()).map(|(at, it)| it.named(&format!("p{at}"))).collect();
    let resource =
        op.class.parameters.iter().find(|slot| slot.is_handle()).map(|&slot| resource_for(slot));
    let mut all = Vec::new();
    for &slot in op.class.parameters {
        match slot.is_handle() {
            true => all.push(handle(&b, op, resource_for(slot), all.len() as u32)),
            false => all.extend(operands(
                &b,
                op,
                slot,
                &parameters[all.len()..][..slot.width()],
                resource,
            )),
        }
    }
    let result = call(&b, op, overload, &all);
    let fields = result.ty().fields().len() as u32 - u32::from(op.class.result == Slot::Fetched);
    let parts: Vec<Value> = match fields {
        _ if result.ty().is_void() => vec![],
        0 => vec![result],
        _ => (0..fields).map(|field| b.extract_value(result, field)).collect(),
    };
    let sink = cx.void().function(&parts.iter().map(|part| part.ty()).collect::<Vec<_>>());
    b.call(module.add_function("sink", sink), &parts);
    b.ret(None);
}

/// A value as the whole tree of what it is made of.
fn tree(value: Value) -> String {
    let operands = || value.operands().map(tree).collect::<Vec<_>>().join(", ");
    match value.opcode() {
        Some(Opcode::ExtractValue) => format!("{}.{:?}", operands(), value.indices()),
        Some(opcode) => format!("{opcode:?}({})", operands()),
        None if value.as_function().is_some() => value.name(),
        None => value.to_string(),
    }
}

/// The op's call, and what becomes of its result.
fn summary(module: &Module, op: &Op) -> Vec<String> {
    let calls = op_calls::ops_in(module).into_iter().filter(|(found, _)| *found == op);
    let sinks = module.find_function("sink").unwrap().calls();
    calls.map(|(_, call)| call).chain(sinks).map(tree).collect()
}

fn overloads(module: &Module, op: &Op) -> Vec<Option<Type>> {
    let cx = module.context();
    let lanes = op.overloads.lanes().iter().map(|&lane| op_functions::scalar_type(cx, lane));
    match op.overloads {
        Overloads::None => vec![None],
        Overloads::Structs => vec![Some(cx.named_struct("Record", &[cx.int(32)]))],
        Overloads::Vectors(_) => lanes.map(|lane| Some(lane.vector(5))).collect(),
        _ => lanes.map(Some).collect(),
    }
}

/// What goes wrong with one overload, if anything. `None` if the op has no overload of that number.
fn try_overload(module: &Module, op: &Op, number: usize) -> Option<Result<(), String>> {
    let (cx, overload) = (module.context(), *overloads(module, op).get(number)?);
    let one = Some(cx.i32(1).as_metadata());
    module.add_named_metadata(
        "llvm.module.flags",
        cx.node(&[one, Some(cx.metadata_string("dx.nativelowprec")), one]),
    );
    define(module, op, overload);
    let before = summary(module, op);
    super::run(module);
    let is_raised = op_calls::ops_in(module).is_empty() && module.verify(|fault| fault);
    if is_raised {
        op_lower::run(module);
    }
    let after = summary(module, op);
    Some(match is_raised && !module.has_errors() && before == after {
        true => Ok(()),
        false => {
            Err(format!("{} {overload:?}: {:?}\n{before:#?}\n{after:#?}", op.name, module.errors()))
        }
    })
}

#[test]
fn lowering_undoes_raising() {
    // The other rows are those of handles, which these calls make use of, and those of nodes and hit
    // objects, whose operands cannot be parameters. The lit tests of libraries have those.
    let is_opaque = |slot: Slot| matches!(slot, Slot::Opaque(_));
    let stands_alone = |op: &&Op| {
        !op.class.result.is_handle() && !op.class.operands().chain([op.class.result]).any(is_opaque)
    };
    let mut faults = Vec::new();
    for op in ops::all().filter(stands_alone) {
        let stage = [Stage::Compute]
            .into_iter()
            .chain(Stage::all())
            .find(|&it| op.stages.contains(it))
            .unwrap();
        for number in 0.. {
            let mut outcome = None;
            let triple = format!("dxil-pc-shadermodel6.9-{stage}");
            testing::with_module(&triple, |module| outcome = try_overload(module, op, number));
            let Some(outcome) = outcome else { break };
            faults.extend(outcome.err());
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
