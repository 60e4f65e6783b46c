//! Works out shader flags.
//!
//! The validator computes the flags of a lowered module and refuses any others, so the backend
//! asks for them last. Before lowering, the intrinsics tell nearly the same.

use rustc_hash::FxHashMap;

use super::{
    op_calls::{self, OpCall},
    resources::HandleType,
    target,
};
use crate::{
    dxil::{
        flags::*,
        op::{Op, Slot, Stages},
        resource::{Class, Contents, Description, Kind},
        shader::{Record, Shader},
        shader_model::Stage,
    },
    ir::intrinsics,
    llvm::{Context, Function, Module, Opcode, Type, Value},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Intrinsics,
    Lowered,
}

fn when(condition: bool, flags: u64) -> u64 {
    if condition { flags } else { 0 }
}

/// The types that need a flag.
fn costly_types(cx: Context, phase: Phase) -> [(Type, u64); 5] {
    [
        (cx.float(64), DOUBLES),
        (cx.float(16), LOW_PRECISION),
        (cx.int(16), LOW_PRECISION),
        (cx.int(64), INT64),
        (cx.pointer(3), when(phase == Phase::Lowered, REQUIRES_GROUP)),
    ]
}

/// What an instruction needs for the types that it takes and gives.
fn of_types(instruction: Value, costly: &[(Type, u64); 5], phase: Phase) -> u64 {
    let of_type = |value: Value| {
        // Vectors that are left after lowering only move data.
        let ty = if phase == Phase::Lowered { value.ty() } else { value.ty().scalar() };
        costly.iter().find(|&&(known, _)| known == ty).map_or(0, |&(_, flags)| flags)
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

fn of_op(op: &Op, call: Value, shader: &Shader) -> Option<u64> {
    let described = |handle| {
        let resource = &shader.resources[op_calls::resource_of(handle, shader)?];
        // Before handles were annotated, the validator lost track of a library's arrays.
        let is_lost = shader.is_library() && shader.model.minor < 6 && resource.binding.size != 1;
        (!is_lost).then_some(resource.description)
    };
    let varying_offsets = |first: usize| {
        let is_varying = call.operands().skip(first).take(3).any(|x| !x.is_constant());
        when(is_varying, ADVANCED_TEXTURE_OPS)
    };
    let first = || call.operand(1);
    let flags = match op.name {
        "CreateHandle" | "AnnotateHandle" => of_handle(described(call)?),
        "BufferLoad" => of_load(described(first())?),
        "TextureLoad" => described(first()).map_or(0, of_load) | varying_offsets(6),
        "CheckAccessFullyMapped" => TILED_RESOURCES,
        "Fma" => DOUBLE_EXTENSIONS,
        "SampleLevel" | "SampleCmpLevelZero" => varying_offsets(7),
        "Sample" | "SampleBias" | "SampleGrad" | "SampleCmp" => {
            let last = call.arguments().pop()?;
            let is_clamped = !last.is_undef() && last.as_float() != Some(0.0);
            varying_offsets(7) | when(is_clamped && shader.validator >= 8, TILED_RESOURCES)
        }
        "Barrier" => when(op_calls::needs_group(op, call), REQUIRES_GROUP),
        name => when(name.starts_with("Wave") || name.starts_with("Quad"), WAVE_OPS),
    };
    Some(flags | when(op.stages == Stages::Derivatives, USES_DERIVATIVES))
}

/// What a 64-bit atomic op needs. It also marks the resource.
fn of_wide_atomic(call: Value, shader: &mut Shader) -> Option<u64> {
    let (is_library, index) =
        (shader.is_library(), op_calls::resource_of(call.operand(1), shader)?);
    let resource = &mut shader.resources[index];
    // The validator takes an element of a library's array for a resource in the heap.
    resource.has_atomic64 = !is_library || resource.binding.size == 1;
    Some(
        when(resource.description.kind.is_typed(), TYPED_ATOMIC64)
            | when(!resource.has_atomic64, HEAP_ATOMIC64),
    )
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

/// Adds the flags of each function to those of all that call it.
fn pass_to_callers(flags: &mut ByFunction) {
    // A function comes back only when it gains a flag.
    let mut work: Vec<Function> = flags.keys().copied().collect();
    while let Some(callee) = work.pop() {
        let needed = flags[&callee];
        for caller in callee.calls().into_iter().map(Value::function) {
            let own = flags.entry(caller).or_default();
            if needed & !*own != 0 {
                *own |= needed;
                work.push(caller);
            }
        }
    }
}

/// A load of doubles needs a device that has them, even if nothing uses it. The validator goes by
/// scalars alone, so such a load gets one to show.
fn show_unused_loads(module: &Module, ops: &[OpCall]) {
    for &(op, call) in ops {
        let is_load = matches!(op.class.result, Slot::Fetched | Slot::Row);
        if is_load && !call.is_used() && call.ty().member(0).is_some_and(|lane| lane.bits() != 32) {
            module.after(call).extract_value(call, 0);
        }
    }
}

/// The flags of each function and all that it calls.
pub type ByFunction = FxHashMap<Function, u64>;

/// Completes the shader's flags before lowering.
pub fn collect(module: &Module, shader: &mut Shader) -> ByFunction {
    complete(module, shader, &op_calls::ops_in(module), Phase::Intrinsics)
}

/// Completes the flags of a lowered shader, as the validator would.
pub fn collect_lowered(module: &Module, shader: &mut Shader, ops: &[OpCall]) -> ByFunction {
    show_unused_loads(module, ops);
    complete(module, shader, ops, Phase::Lowered)
}

fn complete(module: &Module, shader: &mut Shader, ops: &[OpCall], phase: Phase) -> ByFunction {
    let costly = costly_types(module.context(), phase);
    let mut by_function: FxHashMap<_, _> =
        module.definitions().into_iter().map(|f| (f, shader.flags)).collect();
    let mut add = |call: Value, flags| {
        if flags != 0 {
            *by_function.entry(call.function()).or_default() |= flags;
        }
    };
    for (function, name) in intrinsics::declared(module) {
        function.calls().into_iter().for_each(|call| add(call, of_intrinsic(module, &name, call)));
    }
    for &(op, call) in ops {
        let flags = match op.name.starts_with("Atomic") && call.ty().bits() == 64 {
            true => of_wide_atomic(call, shader),
            false => of_op(op, call, shader),
        };
        add(call, flags.unwrap_or(0) | of_types(call, &costly, phase));
    }
    // The validator looks at no calls but those to ops.
    let is_exempt = |i: &Value| phase == Phase::Lowered && i.is(Opcode::Call);
    let everywhere = of_module(shader);
    let may_alias = shader.model.minor < 7 || target::is_set(module, "dx.resmayalias");
    for (function, flags) in &mut by_function {
        let instructions = function.instructions().filter(|i| !is_exempt(i));
        *flags = instructions.fold(*flags | everywhere, |all, i| all | of_types(i, &costly, phase));
        *flags &= !(when(may_alias, NO_ALIASING) | when(shader.validator < 8, PER_FUNCTION));
    }
    pass_to_callers(&mut by_function);
    let has_raw = shader.resources.iter().any(|resource| is_raw(resource.description));
    let used = by_function.values().fold(when(has_raw, RAW_BUFFERS), |all, flags| all | flags);
    shader.flags |= used & !PER_FUNCTION;
    // The validator reads "may alias" only from flags that are not all zero. This one is harmless.
    let says_alias = may_alias && shader.model.minor >= 7 && phase == Phase::Lowered;
    shader.flags |= when(says_alias && shader.flags == 0, NO_REFACTORING);
    by_function
}
