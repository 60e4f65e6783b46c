//! What the validator asks of a shader's resources. Only a container must comply.

use crate::{
    analysis::{
        handles::{self, Origin, Source},
        resources::{Resource, Resources},
    },
    dxil::{
        flags::Flags,
        resource::{Binding, Class, Coherence, Contents, Kind},
        shader::Shader,
        shader_model::Stage,
    },
    ir::intrinsics,
    llvm::{Module, Type, Value},
};

const LONGEST_STRIDE: u32 = 2048;
const MOST_CONSTANT_BYTES: u32 = 65536;
const MOST_TEXEL_BITS: u32 = 128;
const REORDER_COHERENCE_SINCE: u32 = 9;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(
        "a structured buffer's stride is {0}, expected at most {LONGEST_STRIDE} and a multiple of {1}"
    )]
    Stride(u32, u32),
    #[error("a constant buffer has {0} bytes, expected at most {MOST_CONSTANT_BYTES}")]
    Size(u32),
    #[error("a typed resource holds up to 16 bytes of 16, 32 or 64-bit lanes, not {0}")]
    Element(Type),
    #[error("only a pixel shader has rasterizer-ordered views")]
    Ordered,
    #[error("a cube texture cannot be writable")]
    Cube,
    #[error("only a writable structured buffer has a counter")]
    Counter,
    #[error("only a writable resource can be coherent")]
    Coherence,
    #[error(
        "a buffer with a counter cannot be coherent, as a mark, a fence or an ordered access makes it"
    )]
    CoherentCounter,
    #[error("reorder coherence needs shader model 6.{REORDER_COHERENCE_SINCE}")]
    ReorderCoherence,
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

fn check_contents(shader: &Shader, resource: &Resource) -> Result<(), Problem> {
    let element = resource.element;
    match resource.description.contents {
        Contents::Structured { stride, .. } => {
            let unit = if shader.flags.contains(Flags::NATIVE_LOW_PRECISION) { 2 } else { 4 };
            require(stride <= LONGEST_STRIDE && stride % unit == 0, Problem::Stride(stride, unit))
        }
        Contents::Constants { size } => require(size <= MOST_CONSTANT_BYTES, Problem::Size(size)),
        Contents::Typed { lanes, .. } => {
            let fits = element.bits() > 1 && element.bits() * lanes <= MOST_TEXEL_BITS;
            require(fits, Problem::Element(element))
        }
        _ => Ok(()),
    }
}

fn check_resource(shader: &Shader, resource: &Resource) -> Result<(), Problem> {
    let Resource { description, binding, .. } = *resource;
    let is_uav = description.class == Class::Uav;
    let may_order = matches!(shader.model.stage, Stage::Pixel | Stage::Library);
    require(may_order || !is_uav || !description.rasterizer_ordered, Problem::Ordered)?;
    require(!(is_uav && description.kind.is_cube()), Problem::Cube)?;
    let may_count = is_uav && description.kind == Kind::StructuredBuffer;
    require(may_count || !resource.has_counter(), Problem::Counter)?;
    require(is_uav || description.coherence == Coherence::default(), Problem::Coherence)?;
    let may_reorder = shader.model.minor >= REORDER_COHERENCE_SINCE;
    require(may_reorder || description.coherence != Coherence::Reorder, Problem::ReorderCoherence)?;
    let is_open = binding.size == Binding::UNBOUNDED || binding.is_left_to_linker();
    let fits = is_open || binding.lower.checked_add(binding.size - 1).is_some();
    require(fits, Problem::Registers(binding.size))?;
    check_contents(shader, resource)
}

/// An index without its non-uniform marks.
fn unmarked(mut index: Value) -> Value {
    while intrinsics::called(index).is_some_and(|name| name == handles::NON_UNIFORM_MARK) {
        index = index.operand(0);
    }
    index
}

/// Each call that binds a resource, with its registers.
fn bindings(module: &Module, resources: &Resources) -> impl Iterator<Item = (Origin, Binding)> {
    let bound = Origin::all(module).into_iter().filter(|origin| origin.source == Source::Binding);
    bound.filter_map(|origin| Some((origin, resources.made_by(origin.call)?.binding)))
}

/// Without native 16-bit types, a raw or constant buffer has no 16-bit data.
fn refuse_narrow_data(module: &Module) {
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

/// Checks the module before it is lowered.
pub fn check(module: &Module, shader: &Shader, resources: &Resources) {
    for resource in resources.all.iter().chain(&resources.unbound) {
        check_resource(shader, resource).unwrap_or_else(|why| module.error(resource.call, why));
    }
    for counted in resources.all.iter().filter(|resource| resource.has_counter()) {
        if counted.description.coherence != Coherence::default() {
            module.error(counted.call, Problem::CoherentCounter);
        }
    }
    for (origin, binding) in bindings(module, resources) {
        let last = if binding.is_left_to_linker() {
            binding.size - 1
        } else {
            binding.upper() - binding.lower
        };
        let index = origin.slot().and_then(|slot| unmarked(slot).as_uint());
        if let Some(index) = index.filter(|&index| index > last.into()) {
            module.error(origin.call, Problem::Index(index, binding.size));
        }
    }
    if !shader.flags.contains(Flags::NATIVE_LOW_PRECISION) {
        refuse_narrow_data(module);
    }
}

/// The validator wants a constant index where there is no array, and only 0 is in range.
pub fn settle_indices(module: &Module, resources: &Resources) {
    for (origin, binding) in bindings(module, resources) {
        if let Some(position) = origin.slot_operand().filter(|_| binding.size == 1) {
            origin.call.set_operand(position, module.context().i32(0));
        }
    }
}
