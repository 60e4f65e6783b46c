//! The RDAT part: a library's resources, functions and subobjects. The validator writes it again
//! from the program, and compares the bytes.

mod nodes;
mod sections;
pub mod subobjects;

use zerocopy::{Immutable, IntoBytes};

use self::sections::{Section, Sections};
use super::{Part, file};
use crate::dxil::{
    flags::Flags,
    ray::RaySizes,
    resource::{Binding, Coherence},
    shader::{Entry, Record, Shader},
    shader_model::Stage,
    stage::Properties,
    stages::Stages,
};

/// Refers to no array or row.
const NONE: u32 = u32::MAX;
/// From validator 1.8 on, a function's row is a [`LongFunctionRow`].
const LONG_ROWS_SINCE: u32 = 8;

/// A function that a library defines.
pub struct Definition<'a> {
    pub name: String,
    pub entry: Option<&'a Entry>,
    pub flags: Flags,
    /// The stages that may call it.
    pub stages: Stages,
    /// It needs shader model 6.`minor`.
    pub minor: u32,
    /// Places in [`Shader::listed_resources`], in order.
    pub resources: Vec<u32>,
    /// Places among the imports, in order.
    pub imports: Vec<usize>,
    /// The bytes of group-shared memory that it uses.
    pub shared_bytes: u32,
}

bitflags::bitflags! {
    struct ResourceFlags: u32 {
        const GLOBALLY_COHERENT = 1 << 0;
        const COUNTER = 1 << 1;
        const RASTERIZER_ORDERED = 1 << 2;
        const ATOMIC64 = 1 << 4;
        const REORDER_COHERENT = 1 << 5;
    }
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct ResourceRow {
    class: u32,
    kind: u32,
    id: u32,
    space: u32,
    lower: u32,
    upper: u32,
    name: u32,
    flags: u32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct FunctionRow {
    name: u32,
    unmangled_name: u32,
    resources: u32,
    imports: u32,
    stage: u32,
    payload_size: u32,
    attribute_size: u32,
    /// As the SFI0 part has them.
    features: [u8; 8],
    callers: u32,
    least_target: Target,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct Target {
    /// The major number is in bits 4 to 7.
    model: u16,
    stage: u16,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct LongFunctionRow {
    start: FunctionRow,
    /// The least and the greatest, or zeros.
    wave_sizes: [u8; 2],
    is_program_entry: u16,
    node: u32,
}

fn add_resource(out: &mut Sections, resource: &Record) {
    let (description, binding) = (resource.description, resource.binding);
    let mut flags = ResourceFlags::empty();
    flags.set(ResourceFlags::GLOBALLY_COHERENT, description.coherence == Coherence::Global);
    flags.set(ResourceFlags::COUNTER, resource.has_counter);
    flags.set(ResourceFlags::RASTERIZER_ORDERED, description.rasterizer_ordered);
    flags.set(ResourceFlags::ATOMIC64, resource.has_atomic64);
    flags.set(ResourceFlags::REORDER_COHERENT, description.coherence == Coherence::Reorder);
    // A resource that is left for the linker to place starts at the last register, and wraps.
    let is_unbounded = binding.size == Binding::UNBOUNDED;
    let upper = if is_unbounded { u32::MAX } else { binding.lower.wrapping_add(binding.size - 1) };
    let row = ResourceRow {
        class: description.class as u32,
        kind: description.kind as u32,
        id: resource.id,
        space: binding.space,
        lower: binding.lower,
        upper,
        name: out.string(&resource.name),
        flags: flags.bits(),
    };
    out.row(Section::Resources, &row);
}

/// The name that the runtime knows a function by: `shade` for `\01?shade@@YAXXZ`.
fn unmangled(name: &str) -> &str {
    name.strip_prefix("\u{1}?").and_then(|rest| rest.split('@').next()).unwrap_or(name)
}

/// `import_names` are in the pool of strings.
fn function_row(out: &mut Sections, function: &Definition, import_names: &[u32]) -> FunctionRow {
    let imports: Vec<u32> = function.imports.iter().map(|&place| import_names[place]).collect();
    let list =
        |out: &mut Sections, items: &[u32]| if items.is_empty() { NONE } else { out.array(items) };
    let stage = function.entry.map_or(Stage::Library, |entry| entry.stage);
    let sizes = match function.entry.map(|entry| &entry.properties) {
        Some(&Properties::Ray(sizes)) => sizes,
        _ => RaySizes::default(),
    };
    FunctionRow {
        name: out.string(&function.name),
        unmangled_name: out.string(unmangled(&function.name)),
        resources: list(out, &function.resources),
        imports: list(out, &imports),
        stage: stage as u32,
        payload_size: sizes.payload.unwrap_or(0),
        attribute_size: sizes.attributes.unwrap_or(0),
        features: function.flags.feature_bits().to_le_bytes(),
        callers: function.stages.bits(),
        least_target: Target { model: 6 << 4 | function.minor as u16, stage: stage as u16 },
    }
}

fn lengthen(out: &mut Sections, start: FunctionRow, function: &Definition) -> LongFunctionRow {
    let wave_sizes = function.entry.and_then(Entry::lanes).unwrap_or_default().map(|it| it as u8);
    let mut row = LongFunctionRow { start, wave_sizes, is_program_entry: 0, node: NONE };
    if let Some(&Entry { properties: Properties::Node(ref node), threads, .. }) = function.entry {
        row.is_program_entry = node.is_program_entry.into();
        row.node = nodes::write(out, node, threads, function.shared_bytes);
    }
    row
}

/// `imports` names the functions that the library calls and does not define.
pub fn part(shader: &Shader, imports: &[String], definitions: &[Definition]) -> Part {
    let mut out = Sections::default();
    out.string("");
    shader.listed_resources().for_each(|resource| add_resource(&mut out, resource));
    let import_names: Vec<u32> = imports.iter().map(|name| out.string(name)).collect();
    for function in definitions {
        let row = function_row(&mut out, function, &import_names);
        if shader.validator < LONG_ROWS_SINCE {
            out.row(Section::Functions, &row);
        } else {
            let row = lengthen(&mut out, row, function);
            out.row(Section::Functions, &row);
        }
    }
    shader.subobjects.iter().for_each(|subobject| subobjects::write(&mut out, subobject));
    Part { tag: file::RUNTIME_DATA, data: out.finish() }
}
