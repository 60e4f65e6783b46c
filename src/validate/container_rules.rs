//! What the validator asks of a shader's resources and flags. Only a container must comply.

use crate::{
    analysis::{resources::Resources, shader_flags::ByFunction, target},
    dxil::{
        flags,
        resource::{Class, Contents, Kind},
        shader::{Entry, Record, Shader},
        shader_model::Stage,
    },
    ir::intrinsics,
    llvm::{Module, Type, Value},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("derivatives need threads in quads, but \"hlsl.numthreads\" is {0:?}")]
    Quads([u32; 3]),
    #[error("the feature \"{0}\" needs shader model 6.{1} or later")]
    Feature(&'static str, u32),
    #[error("a structured buffer's stride is {0}, expected at most 2048 and a multiple of {1}")]
    Stride(u32, u32),
    #[error("a constant buffer has {0} bytes, expected at most 65536")]
    Size(u32),
    #[error("a typed resource holds up to 16 bytes of 16, 32 or 64-bit lanes, not {0}")]
    Element(Type),
    #[error("only a pixel shader has rasterizer-ordered views")]
    Ordered,
    #[error("a cube texture cannot be writable")]
    Cube,
    #[error("only a writable structured buffer has a counter")]
    Counter,
    #[error("index {0} is outside an array of {1} resources")]
    Index(u64, u32),
    #[error("an array of {0} resources runs past the last register")]
    Registers(u32),
    #[error("16-bit data in this kind of buffer needs shader model 6.2 and \"dx.nativelowprec\"")]
    Narrow,
}

fn require(condition: bool, problem: Problem) -> Result<(), Problem> {
    if condition { Ok(()) } else { Err(problem) }
}

fn check_resource(shader: &Shader, resource: &Record, element: Type) -> Result<(), Problem> {
    let Record { description, binding, has_counter, .. } = *resource;
    let is_uav = description.class == Class::Uav;
    let may_order = matches!(shader.model.stage, Stage::Pixel | Stage::Library);
    require(may_order || !is_uav || !description.rasterizer_ordered, Problem::Ordered)?;
    let is_cube = matches!(description.kind, Kind::TextureCube | Kind::TextureCubeArray);
    require(!(is_uav && is_cube), Problem::Cube)?;
    let may_count = is_uav && description.kind == Kind::StructuredBuffer;
    require(may_count || !has_counter, Problem::Counter)?;
    let fits = binding.size == u32::MAX || binding.lower.checked_add(binding.size - 1).is_some();
    require(fits, Problem::Registers(binding.size))?;
    match description.contents {
        Contents::Structured { stride, .. } => {
            let unit = if shader.flags & flags::NATIVE_LOW_PRECISION == 0 { 4 } else { 2 };
            require(stride <= 2048 && stride % unit == 0, Problem::Stride(stride, unit))
        }
        Contents::Constants { size } => require(size <= 65536, Problem::Size(size)),
        Contents::Typed { lanes, .. } => {
            require(element.bits() > 1 && element.bits() * lanes <= 128, Problem::Element(element))
        }
        _ => Ok(()),
    }
}

/// An index without its non-uniform marks.
fn unmarked(mut index: Value) -> Value {
    while intrinsics::called(index).is_some_and(|name| name == "dx.resource.nonuniformindex") {
        index = index.operand(0);
    }
    index
}

/// Checks the module before it is lowered.
pub fn check(module: &Module, shader: &Shader, resources: &Resources) {
    if target::shader_model(module).is_none() {
        return;
    }
    for (record, resource) in shader.resources.iter().zip(&resources.all) {
        let checked = check_resource(shader, record, resource.element);
        checked.unwrap_or_else(|why| module.error(resource.call, why));
    }
    for call in intrinsics::calls_to(module, "dx.resource.handlefrombinding") {
        if let Some(resource) = resources.bound_by(call)
            && let Some(index) = unmarked(call.operand(3)).as_uint()
            && index > (resource.binding.upper() - resource.binding.lower).into()
        {
            module.error(call, Problem::Index(index, resource.binding.size));
        }
    }
    if shader.flags & flags::NATIVE_LOW_PRECISION == 0 {
        for (function, name) in intrinsics::declared(module) {
            let (result, parameters) = function.function_type().signature();
            let moved = result.member(0).or(parameters.last().copied());
            let name = name.strip_prefix("dx.resource.").unwrap_or_default();
            if matches!(name, "load.rawbuffer" | "store.rawbuffer" | "load.cbufferrow.8")
                && moved.is_some_and(|ty| ty.bits() == 16)
            {
                function.calls().into_iter().for_each(|call| module.error(call, Problem::Narrow));
            }
        }
    }
}

/// Checks the flags of the lowered functions.
pub fn check_flags(module: &Module, shader: &Shader, by_function: &ByFunction) {
    // Before shader model 6.2 the flags lack this, though the module asks for it.
    let native =
        if target::is_set(module, "dx.nativelowprec") { flags::NATIVE_LOW_PRECISION } else { 0 };
    for function in module.definitions() {
        let features = flags::features(by_function[&function] | native);
        for late in features.filter(|f| f.since > shader.model.minor) {
            module.error(function, Problem::Feature(late.name, late.since));
        }
    }
    for Entry { name, stage, threads, .. } in &shader.entries {
        let has_quads = match threads {
            [x, 1, 1] => x % 4 == 0,
            [x, y, _] => x % 2 == 0 && y % 2 == 0,
        };
        if let Some(function) = module.find_function(name)
            && *stage == Stage::Compute
            && by_function[&function] & flags::USES_DERIVATIVES != 0
            && !has_quads
        {
            module.error(function, Problem::Quads(*threads));
        }
    }
}

/// The validator wants a constant index where there is no array, and only 0 is in range.
pub fn settle_indices(module: &Module, resources: &Resources) {
    for call in intrinsics::calls_to(module, "dx.resource.handlefrombinding") {
        if resources.bound_by(call).is_some_and(|resource| resource.binding.size == 1) {
            call.set_operand(3, call.operand(3).ty().zero());
        }
    }
}
