//! Works out shader flags, and prints them for `print-dx-shader-flags`.
//!
//! The validator computes the flags of a lowered module and refuses any others, so the backend
//! asks for them last. Before lowering, the intrinsics tell nearly the same.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    intrinsics,
    resources::{HandleType, Resources},
    shader,
};
use crate::{
    dxil::{
        flags::*,
        resource::{Class, Contents, Description, Kind},
        shader::{Record, Shader},
        shader_model::Stage,
    },
    llvm::{Function, Module, Opcode, TypeKind, Value},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Intrinsics,
    Lowered,
}

fn when(condition: bool, flags: u64) -> u64 {
    if condition { flags } else { 0 }
}

/// What an instruction needs for the types that it takes and gives.
fn of_types(instruction: Value, phase: Phase) -> u64 {
    let of_type = |value: Value| {
        // Vectors that are left after lowering only move data.
        let ty = if phase == Phase::Lowered { value.ty() } else { value.ty().scalar() };
        match ty.kind() {
            TypeKind::Double => DOUBLES,
            TypeKind::Half | TypeKind::Int(16) => LOW_PRECISION,
            TypeKind::Int(64) => INT64,
            TypeKind::Pointer(3) => when(phase == Phase::Lowered, REQUIRES_GROUP),
            _ => 0,
        }
    };
    let flags = instruction.operands().fold(of_type(instruction), |all, x| all | of_type(x));
    use Opcode::*;
    match instruction.opcode() {
        Some(FDiv | UIToFP | SIToFP | FPToUI | FPToSI) => {
            flags | when(flags & DOUBLES != 0, DOUBLE_EXTENSIONS)
        }
        Some(AtomicRMW | AtomicCmpXchg) => flags | when(flags & INT64 != 0, SHARED_ATOMIC64),
        Some(ExtractElement | InsertElement) if phase == Phase::Lowered => 0,
        _ => flags,
    }
}

fn is_raw(resource: Description) -> bool {
    matches!(resource.kind, Kind::RawBuffer | Kind::StructuredBuffer)
}

fn of_handle(resource: Description) -> u64 {
    let flags = NO_ALIASING | when(resource.kind.is_multisampled(), WRITABLE_MSAA);
    when(resource.class == Class::Uav, flags)
}

fn of_load(resource: Description) -> u64 {
    let is_wide = matches!(resource.contents, Contents::Typed { lanes: 2.., .. });
    when(resource.class == Class::Uav && is_wide, TYPED_UAV_FORMATS)
}

fn of_intrinsic(module: &Module, name: &str, call: Value) -> u64 {
    let described = |value: Value| HandleType::of(module, value.ty()).map(|ty| ty.description);
    let reads_status = |user: &Value| user.is(Opcode::ExtractValue) && user.indices() == [1];
    match name {
        "dx.resource.handlefrombinding" => {
            described(call).map_or(0, |found| of_handle(found) | when(is_raw(found), RAW_BUFFERS))
        }
        "dx.resource.load.typedbuffer" | "dx.resource.load.rawbuffer" => {
            described(call.operand(0)).map_or(0, of_load)
                | when(call.users().iter().any(reads_status), TILED_RESOURCES)
        }
        _ => when(name.starts_with("dx.wave.") || name.starts_with("dx.quad."), WAVE_OPS),
    }
}

/// The place in `resources` of the one that a lowered handle is for.
pub fn resource_of(handle: Value, resources: &[Record]) -> Option<usize> {
    let number = |value: Option<Value>| value?.as_uint().map(|number| number as u32);
    let argument = |index| handle.operands().nth(index);
    let class = |resource: &Record| resource.description.class as u32;
    match (handle.callee()?.name().as_str(), argument(1)?) {
        ("dx.op.annotateHandle", inner) => resource_of(inner, resources),
        ("dx.op.createHandle", _) => {
            let key = (number(argument(1))?, number(argument(2))?);
            resources.binary_search_by_key(&key, |r| (class(r), r.id)).ok()
        }
        ("dx.op.createHandleFromBinding", bind) => {
            let [Some(class_), Some(space), Some(lower)] =
                [3, 2, 0].map(|i| number(bind.element(i)))
            else {
                return None;
            };
            let start = |r: &Record| (class(r), r.binding.space, r.binding.lower);
            resources.binary_search_by_key(&(class_, space, lower), start).ok()
        }
        _ => None,
    }
}

/// What a DXIL op needs. It marks the resources that 64-bit atomics work on.
fn of_op(class: &str, call: Value, resources: &mut [Record]) -> Option<u64> {
    let arguments = call.arguments();
    let described = |handle| resource_of(handle, resources).map(|at| resources[at].description);
    let varying_offsets = |first: usize| {
        let is_varying = arguments.iter().skip(first).take(3).any(|x| !x.is_constant());
        when(is_varying, ADVANCED_TEXTURE_OPS)
    };
    let clamp = || {
        let clamp = arguments[arguments.len() - 1];
        when(!clamp.is_undef() && clamp.as_float() != Some(0.0), TILED_RESOURCES)
    };
    let first = arguments.get(1).copied();
    let opcode = arguments.first()?.as_uint()?;
    Some(match class {
        "createHandle" | "annotateHandle" => of_handle(described(call)?),
        "bufferLoad" => of_load(described(first?)?),
        "textureLoad" => of_load(described(first?)?) | varying_offsets(6),
        "atomicBinOp" | "atomicCompareExchange" if call.ty().bits() == 64 => {
            let resource = &mut resources[resource_of(first?, resources)?];
            resource.has_atomic64 = true;
            when(resource.description.kind.is_typed(), TYPED_ATOMIC64)
        }
        "checkAccessFullyMapped" => TILED_RESOURCES,
        "tertiary" if opcode == 47 => DOUBLE_EXTENSIONS,
        "tertiary" if opcode == 50 => MSAD,
        "sample" | "sampleBias" | "sampleCmp" => varying_offsets(7) | clamp() | USES_DERIVATIVES,
        "sampleGrad" => varying_offsets(7) | clamp(),
        "sampleLevel" | "sampleCmpLevelZero" => varying_offsets(7),
        "sampleCmpLevel" => ADVANCED_TEXTURE_OPS,
        "calculateLOD" => USES_DERIVATIVES,
        // Only a fence for the whole device needs no group.
        "barrier" => when(first?.as_uint() != Some(2), REQUIRES_GROUP),
        "unary" if (83..=86).contains(&opcode) => USES_DERIVATIVES,
        name => when(name.starts_with("wave") || name.starts_with("quad"), WAVE_OPS),
    })
}

/// What the resources need, whichever function uses them.
fn of_module(shader: &Shader) -> u64 {
    let uavs = || shader.resources_of(Class::Uav);
    let slots = |uav: &Record| if shader.validator < 6 { 1 } else { u64::from(uav.binding.size) };
    let early_stage = match shader.model.stage {
        Stage::Compute | Stage::Pixel => false,
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry => true,
        _ => shader.validator < 8,
    };
    // Before validator 1.8, every function counts as using every UAV.
    let of_uav = |uav: &Record| {
        when(early_stage, UAVS_AT_EVERY_STAGE)
            | when(uav.description.rasterizer_ordered, ORDERED_VIEWS)
            | when(shader.validator < 8, of_handle(uav.description))
    };
    uavs().fold(when(uavs().map(slots).sum::<u64>() > 8, MANY_UAVS), |all, uav| all | of_uav(uav))
}

/// Completes the shader's flags, and returns those of each function and all that it calls.
pub fn collect(module: &Module, shader: &mut Shader, phase: Phase) -> FxHashMap<Function, u64> {
    let definitions = module.definitions();
    let mut by_function: FxHashMap<_, _> = definitions.iter().map(|&f| (f, shader.flags)).collect();
    let mut add = |call: Value, flags| *by_function.entry(call.function()).or_default() |= flags;
    let mut ops = FxHashSet::default();
    for function in module.functions().into_iter().filter(|f| f.is_declaration()) {
        if let Some(name) = function.name().strip_prefix("dx.op.") {
            ops.insert(function);
            for call in function.calls() {
                add(
                    call,
                    of_op(name.split('.').next().unwrap(), call, &mut shader.resources)
                        .unwrap_or(0),
                );
            }
        } else if let Some(name) = intrinsics::name_of(function) {
            function
                .calls()
                .into_iter()
                .for_each(|call| add(call, of_intrinsic(module, &name, call)));
        }
    }
    let is_exempt = |call: &Value| {
        phase == Phase::Lowered && call.callee().is_some_and(|callee| !ops.contains(&callee))
    };
    let everywhere = of_module(shader);
    let may_alias = shader.model.minor < 7 || shader::is_set(module, "dx.resmayalias");
    for (function, flags) in &mut by_function {
        let instructions = function.instructions().filter(|i| !is_exempt(i));
        *flags = instructions.fold(*flags | everywhere, |all, i| all | of_types(i, phase));
        *flags &= !when(may_alias, NO_ALIASING);
    }

    // A function's flags only grow, so it comes back here once per flag at most.
    let mut work = definitions;
    while let Some(callee) = work.pop() {
        let needed = by_function[&callee];
        for caller in callee.calls().into_iter().map(Value::function) {
            let flags = by_function.entry(caller).or_default();
            if std::mem::replace(flags, *flags | needed) & needed != needed {
                work.push(caller);
            }
        }
    }
    let has_raw = shader.resources.iter().any(|resource| is_raw(resource.description));
    let used = by_function.values().fold(when(has_raw, RAW_BUFFERS), |all, flags| all | flags);
    shader.flags |= used & !PER_FUNCTION;
    by_function
}

pub fn print(module: &Module) {
    let Some(mut shader) = shader::read(module, &Resources::collect(module)) else { return };
    let by_function = collect(module, &mut shader, Phase::Intrinsics);
    let flags = shader.flags;
    let mut text =
        format!("; Combined Shader Flags for Module\n; Shader Flags Value: {flags:#010x}\n;\n");
    if flags != 0 {
        text += "; Note: shader requires additional functionality:\n";
        text.extend(features(flags).map(|feature| format!(";       {}\n", feature.name)));
        text += "; Note: extra DXIL module flags:\n";
        let options = OPTIONS.iter().filter(|(flag, _)| flags & flag != 0);
        text.extend(options.map(|(_, name)| format!(";       {name}\n")));
        text += ";\n";
    }
    text += "; Shader Flags for Module Functions\n";
    for function in module.definitions() {
        text += &format!("; Function {} : {:#010x}\n;\n", function.name(), by_function[&function]);
    }
    eprint!("{text}");
}
