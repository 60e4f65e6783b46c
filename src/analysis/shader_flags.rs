//! Works out the flags of a lowered shader. The validator does the same, and refuses any others.

use super::{
    op_calls::{self, OpCall},
    target,
};
use crate::{
    dxil::{
        flags::Flags,
        op::Op,
        ops,
        ray::Subobject,
        resource::{Class, Contents, Description},
        shader::{Record, Shader},
        shader_model::Stage,
        slot::Slot,
    },
    ir::variables::GROUP_SHARED,
    llvm::{AddressMap, AddressSet, Function, Module, Opcode, Type, Value},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Intrinsics,
    Lowered,
}

/// The flags of each function and all that it calls.
pub type ByFunction = AddressMap<Function, Flags>;

/// More UAV slots than this need a flag.
const FEW_UAVS: u64 = 8;

/// The types that need a flag.
pub struct CostlyTypes([(Type, Flags); 5]);

impl CostlyTypes {
    pub fn new(module: &Module) -> CostlyTypes {
        let cx = module.context();
        CostlyTypes([
            (cx.float(64), Flags::DOUBLES),
            (cx.float(16), Flags::LOW_PRECISION),
            (cx.int(16), Flags::LOW_PRECISION),
            (cx.int(64), Flags::INT64),
            (cx.pointer(GROUP_SHARED), Flags::REQUIRES_GROUP),
        ])
    }

    /// What an instruction needs for the types that it takes and gives, as `type_of` sees them.
    pub fn used_by(&self, instruction: Value, type_of: fn(Value) -> Type) -> Flags {
        use Opcode::*;
        let of_type = |ty: Type| self.0.iter().find(|known| known.0 == ty).map(|known| known.1);
        let types = instruction.operands().chain([instruction]).map(type_of);
        let flags: Flags = types.filter_map(of_type).collect();
        match instruction.opcode() {
            Some(FDiv | UIToFP | SIToFP | FPToUI | FPToSI) if flags.contains(Flags::DOUBLES) => {
                flags | Flags::DOUBLE_EXTENSIONS
            }
            Some(AtomicRMW | AtomicCmpXchg) if flags.contains(Flags::INT64) => {
                flags | Flags::SHARED_ATOMIC64
            }
            _ => flags,
        }
    }
}

/// What having a handle of a resource needs.
pub fn of_handle(resource: Description) -> Flags {
    let flags = Flags::NO_ALIASING | Flags::WRITABLE_MSAA.when(resource.kind.is_multisampled());
    flags.when(resource.class == Class::Uav)
}

/// What a load from a resource needs.
pub fn of_load(resource: Description) -> Flags {
    let is_wide = matches!(resource.contents, Contents::Typed { lanes: 2.., .. });
    Flags::TYPED_UAV_FORMATS.when(resource.class == Class::Uav && is_wide)
}

/// What the validator knows of a handle's resource.
fn described(handle: Value, shader: &Shader) -> Option<Description> {
    if let Some((description, _)) = op_calls::annotation(handle) {
        return Some(description);
    }
    let resource = &shader.resources[op_calls::resource_of(handle, shader)?];
    // Without an annotation, it loses track of a library's arrays.
    (!shader.is_library() || resource.binding.size == 1).then_some(resource.description)
}

/// What a 64-bit atomic op needs. It also marks the resource.
fn of_wide_atomic(handle: Value, shader: &mut Shader) -> Flags {
    let is_typed = described(handle, shader).is_some_and(|resource| resource.kind.is_typed());
    // The validator takes an element of a library's array for a resource in the heap.
    let bound = op_calls::resource_of(handle, shader)
        .filter(|&index| !shader.is_library() || shader.resources[index].binding.size == 1);
    if let Some(index) = bound {
        shader.resources[index].has_atomic64 = true;
    }
    Flags::TYPED_ATOMIC64.when(is_typed) | Flags::HEAP_ATOMIC64.when(bound.is_none())
}

/// What the offsets and the clamp of a load or sample need.
fn of_fetch(op: &Op, call: Value, shader: &Shader) -> Flags {
    let mut flags = Flags::empty();
    for (slot, operand) in op.class.operands().zip(call.operands().skip(1)) {
        match slot {
            Slot::Offsets(_) if slot != ops::GATHER_OFFSETS && !operand.is_constant() => {
                flags |= Flags::ADVANCED_TEXTURE_OPS;
            }
            Slot::Clamp if !operand.is_undef() && operand.as_float() != Some(0.0) => {
                flags |= Flags::TILED_RESOURCES.when(shader.validator >= 8);
            }
            _ => {}
        }
    }
    if op == &ops::BUFFER_LOAD || op == &ops::TEXTURE_LOAD {
        flags |= described(call.operand(1), shader).map(of_load).unwrap_or_default();
    }
    flags
}

/// What a call needs beyond the flags in its op's row.
fn of_operands(op: &Op, call: Value, shader: &mut Shader) -> Flags {
    if op.class.result == Slot::Fetched {
        of_fetch(op, call, shader)
    } else if op == &ops::CREATE_HANDLE || op == &ops::ANNOTATE_HANDLE {
        // Before validator 1.8, only the table of resources shows multisampled UAVs.
        described(call, shader).map(of_handle).unwrap_or_default()
            - Flags::WRITABLE_MSAA.when(shader.validator < 8)
    } else if op == &ops::HANDLE_FROM_HEAP {
        let is_sampler = !call.operand(2).is_zero();
        if is_sampler { Flags::SAMPLER_HEAP } else { Flags::RESOURCE_HEAP }
    } else if (op == &ops::ATOMIC || op == &ops::COMPARE_EXCHANGE) && call.ty().bits() == 64 {
        of_wide_atomic(call.operand(1), shader)
    } else {
        Flags::REQUIRES_GROUP.when(op_calls::needs_group(op, call))
    }
}

/// What a function's own code needs. Its calls to ops are added to `calls`.
fn of_code(
    function: Function,
    op_functions: &AddressSet<Function>,
    costly: &CostlyTypes,
    shader: &mut Shader,
    calls: &mut Vec<OpCall>,
) -> Flags {
    let mut flags = Flags::empty();
    for instruction in function.instructions() {
        match instruction.opcode() {
            // These only move data.
            Some(Opcode::ExtractElement | Opcode::InsertElement) => continue,
            Some(Opcode::Call) => {
                let Some((op, _)) = op_calls::op_call(instruction, op_functions) else { continue };
                calls.push((op, instruction));
                // The validator lets the last sample that can be clamped decide this flag.
                if op.class.result == Slot::Fetched && op.class.parameters.contains(&Slot::Clamp) {
                    flags -= Flags::COMPARISON_GRADIENTS;
                }
                // The validator sees no doubles in a vector.
                let unseen = Flags::DOUBLE_EXTENSIONS.when(instruction.ty().is_vector());
                flags |= (op.sets - unseen) | of_operands(op, instruction, shader);
            }
            _ => {}
        }
        flags |= costly.used_by(instruction, Value::ty);
    }
    flags
}

/// What the resources need, whichever function uses them.
fn of_module(shader: &Shader) -> Flags {
    let uavs = || shader.resources_of(Class::Uav);
    let slots = |uav: &Record| if shader.validator < 6 { 1 } else { u64::from(uav.binding.size) };
    let is_early_stage = match shader.model.stage {
        Stage::Compute | Stage::Pixel => false,
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry => true,
        _ => shader.validator < 8,
    };
    // Before validator 1.8, every function counts as using every UAV.
    let of_uav = |uav: &Record| {
        Flags::UAVS_AT_EVERY_STAGE.when(is_early_stage)
            | Flags::ORDERED_VIEWS.when(uav.description.rasterizer_ordered)
            | of_handle(uav.description).when(shader.validator < 8)
    };
    let has_many = uavs().map(slots).sum::<u64>() > FEW_UAVS;
    let has_new_subobjects = (5..8).contains(&shader.validator)
        && shader.subobjects.iter().any(Subobject::needs_tier_1_1);
    Flags::MANY_UAVS.when(has_many)
        | Flags::RAYTRACING_1_1.when(has_new_subobjects)
        | uavs().map(of_uav).collect()
}

/// Adds the flags of each function to those of all that call it.
fn pass_to_callers(flags: &mut ByFunction) {
    // A function comes back only when it gains a flag.
    let mut work: Vec<Function> = flags.keys().copied().collect();
    while let Some(callee) = work.pop() {
        let needed = flags[&callee];
        for caller in callee.calls().into_iter().map(Value::function) {
            let own = flags.entry(caller).or_default();
            if !own.contains(needed) {
                *own |= needed;
                work.push(caller);
            }
        }
    }
}

fn may_alias(module: &Module, shader: &Shader) -> bool {
    shader.model.minor < 7 || target::is_set(module, "dx.resmayalias")
}

/// Completes the flags of the functions and of the shader, given those of each function's code.
pub fn complete(module: &Module, shader: &mut Shader, mut by_function: ByFunction) -> ByFunction {
    let everywhere = shader.flags | of_module(shader);
    let unknown = Flags::NO_ALIASING.when(may_alias(module, shader))
        | Flags::PER_FUNCTION.when(shader.validator < 8)
        | Flags::SAMPLER_FEEDBACK.when(shader.validator < 9)
        | Flags::BARYCENTRICS.when(shader.validator < 6);
    for entry in &shader.entries {
        if let Some(flags) = module.find_function(&entry.name).and_then(|f| by_function.get_mut(&f))
        {
            *flags |= entry.signatures.flags(entry.stage, shader.validator);
        }
    }
    by_function.values_mut().for_each(|flags| *flags = (*flags | everywhere) - unknown);
    pass_to_callers(&mut by_function);
    let has_raw = shader.resources.iter().any(|resource| resource.description.kind.is_raw());
    let used: Flags = by_function.values().copied().collect();
    shader.flags |= (used - Flags::PER_FUNCTION) | Flags::RAW_BUFFERS.when(has_raw);
    by_function
}

/// The flags that the ops and instructions of each function need, and the calls to ops, which the
/// same walk finds.
pub fn of_functions(module: &Module, shader: &mut Shader) -> (ByFunction, Vec<OpCall>) {
    let (op_functions, costly) = (op_calls::op_functions(module), CostlyTypes::new(module));
    let mut calls = Vec::new();
    let of_function =
        |function| (function, of_code(function, &op_functions, &costly, shader, &mut calls));
    (module.definitions().into_iter().map(of_function).collect(), calls)
}

/// Like [`complete`], for lowered code.
pub fn complete_lowered(
    module: &Module,
    shader: &mut Shader,
    mut by_function: ByFunction,
) -> ByFunction {
    for entry in &shader.entries {
        let own = module.find_function(&entry.name).and_then(|f| by_function.get_mut(&f));
        let is_mesh = matches!(entry.stage, Stage::Mesh | Stage::Amplification);
        let is_counted = is_mesh && (shader.validator >= 8 || !shader.is_library());
        if let Some(flags) = own.filter(|flags| flags.contains(Flags::USES_DERIVATIVES)) {
            *flags |= Flags::MESH_DERIVATIVES.when(is_counted);
        }
    }
    let by_function = complete(module, shader, by_function);
    // The validator reads "may alias" only from flags that are not all zero. This one is harmless.
    let says_alias = shader.model.minor >= 7 && may_alias(module, shader);
    shader.flags |= Flags::NO_REFACTORING.when(says_alias && shader.flags.is_empty());
    by_function
}
