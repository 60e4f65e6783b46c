//! The resources of a module, read from the calls that bind their handles.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    dxil::resource::{Binding, Class, Component, Contents, Description, Kind},
    ir::intrinsics,
    llvm::{Module, Opcode, Type, TypeKind, Value},
};

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{0} is not a resource handle type")]
    NotAHandle(Type),
    #[error("a typed resource holds one to four integers or floats, not {0}")]
    Element(Type),
    #[error("a binding takes a constant space, register and size, then an i32 index")]
    Binding,
}

/// A handle's type, decoded.
#[derive(Clone, Copy)]
pub struct HandleType {
    pub description: Description,
    /// The type of an element, or of a whole constant buffer. A sampler's is void.
    pub element: Type,
}

fn typed(element: Type, signed: u32, samples: u32) -> Result<Contents, Problem> {
    let component = match (element.scalar().kind(), signed != 0) {
        _ if element.lanes() > 4 => return Err(Problem::Element(element)),
        (TypeKind::Int(1), _) => Component::I1,
        (TypeKind::Int(16), true) => Component::I16,
        (TypeKind::Int(16), false) => Component::U16,
        (TypeKind::Int(32), true) => Component::I32,
        (TypeKind::Int(32), false) => Component::U32,
        (TypeKind::Int(64), true) => Component::I64,
        (TypeKind::Int(64), false) => Component::U64,
        (TypeKind::Half, _) => Component::F16,
        (TypeKind::Float, _) => Component::F32,
        (TypeKind::Double, _) => Component::F64,
        _ => return Err(Problem::Element(element)),
    };
    Ok(Contents::Typed { component, lanes: element.lanes(), samples })
}

impl HandleType {
    pub fn of(module: &Module, ty: Type) -> Result<HandleType, Problem> {
        let wrong = || Problem::NotAHandle(ty);
        if ty.kind() != TypeKind::Target {
            return Err(wrong());
        }
        let (types, ints) = ty.target_parameters();
        let element = types.first().copied().unwrap_or(module.context().void());
        let size = || element.is_sized().then(|| u32::try_from(module.size_of(element)).ok())?;
        let texture = |number| Kind::texture(number).ok_or_else(wrong);
        let view = |writable| if writable == 0 { Class::Srv } else { Class::Uav };
        let (class, kind, contents, ordered) = match (ty.name().as_str(), &ints[..]) {
            ("dx.TypedBuffer", &[writable, ordered, signed]) => {
                (view(writable), Kind::TypedBuffer, typed(element, signed, 0)?, ordered)
            }
            ("dx.Texture", &[writable, ordered, signed, kind]) => {
                (view(writable), texture(kind)?, typed(element, signed, 0)?, ordered)
            }
            ("dx.MSTexture", &[writable, samples, signed, kind]) => {
                (view(writable), texture(kind)?, typed(element, signed, samples)?, 0)
            }
            ("dx.RawBuffer", &[writable, ordered, ..]) => match element.kind() {
                TypeKind::Int(8) | TypeKind::Void => {
                    (view(writable), Kind::RawBuffer, Contents::Raw, ordered)
                }
                kind => {
                    let stride = size().ok_or_else(wrong)?;
                    let alignment =
                        if kind == TypeKind::Struct { module.align_of(element) } else { 1 };
                    let contents =
                        Contents::Structured { stride, alignment_log2: alignment.ilog2() };
                    (view(writable), Kind::StructuredBuffer, contents, ordered)
                }
            },
            ("dx.CBuffer", []) => {
                // `dx.Layout` states the size as its first number.
                let is_layout = element.kind() == TypeKind::Target && element.name() == "dx.Layout";
                let size =
                    if is_layout { element.target_parameters().1.first().copied() } else { size() };
                (
                    Class::CBuffer,
                    Kind::CBuffer,
                    Contents::Constants { size: size.ok_or_else(wrong)? },
                    0,
                )
            }
            ("dx.Sampler", &[kind]) => {
                (Class::Sampler, Kind::Sampler, Contents::Sampler { comparison: kind == 1 }, 0)
            }
            _ => return Err(wrong()),
        };
        let description = Description { class, kind, contents, rasterizer_ordered: ordered != 0 };
        Ok(HandleType { description, element })
    }
}

/// One resource, or one array of them.
pub struct Resource {
    /// Counts from 0 in each class.
    pub id: u32,
    pub binding: Binding,
    pub description: Description,
    /// See [`HandleType::element`].
    pub element: Type,
    /// The call that first binds it, for errors to point at.
    pub call: Value,
    pub increments_counter: bool,
    pub decrements_counter: bool,
}

impl Resource {
    pub fn has_counter(&self) -> bool {
        self.increments_counter || self.decrements_counter
    }

    /// The name in the source, if the binding gives one.
    pub fn name(&self) -> String {
        source_name(self.call)
    }
}

pub struct Resources {
    /// By class, then by binding.
    pub all: Vec<Resource>,
    by_call: FxHashMap<Value, usize>,
}

/// The range that a `handlefrombinding` call binds.
pub fn binding_of(call: Value) -> Result<Binding, Problem> {
    let [space, lower, size, index, ..] = call.arguments()[..] else {
        return Err(Problem::Binding);
    };
    let word = |value: Value| {
        value.as_uint().and_then(|word| word.try_into().ok()).ok_or(Problem::Binding)
    };
    if index.ty().kind() != TypeKind::Int(32) {
        return Err(Problem::Binding);
    }
    // Later front ends write an unbounded size as 0.
    let size = Some(word(size)?).filter(|&size| size != 0).unwrap_or(Binding::UNBOUNDED);
    Ok(Binding { space: word(space)?, lower: word(lower)?, size })
}

/// Names a handle's resource for a message: `the resource "table" at t1, space 0`.
pub fn describe(handle: Value, class: Class) -> String {
    let name = intrinsics::called(handle).filter(|name| name.starts_with("dx.resource.handlefrom"));
    let mut text = String::from("the resource");
    if let Some(source) =
        name.is_some().then(|| source_name(handle)).filter(|name| !name.is_empty())
    {
        text += &format!(" {source:?}");
    }
    if name.as_deref() == Some("dx.resource.handlefrombinding")
        && let Ok(binding) = binding_of(handle)
    {
        let letter = ['t', 'u', 'b', 's'][class as usize];
        text += &format!(" at {letter}{}, space {}", binding.lower, binding.space);
    }
    text
}

fn source_name(call: Value) -> String {
    let text = call.arguments().last().and_then(|name| name.as_global()?.initializer()?.as_bytes());
    String::from_utf8_lossy(&text.unwrap_or_default()).trim_end_matches('\0').into()
}

impl Resources {
    /// Reads the module before `dxil-op-lower`. Bad bindings are reported and left out.
    pub fn collect(module: &Module) -> Resources {
        let (mut found, mut counters) = (Vec::new(), Vec::new());
        for (function, name) in intrinsics::declared(module) {
            if name == "dx.resource.updatecounter" {
                counters.extend(function.calls());
            } else if name == "dx.resource.handlefrombinding" {
                let ty = function.function_type().signature().0;
                let handle = HandleType::of(module, ty);
                for call in function.calls() {
                    match (&handle, binding_of(call)) {
                        (&Ok(handle), Ok(binding)) => found.push((handle, binding, call)),
                        (Err(problem), _) => module.error(call, problem),
                        (_, Err(problem)) => module.error(call, problem),
                    }
                }
            }
        }
        found.sort_by_key(|(handle, binding, _)| (handle.description.class, *binding));

        let mut resources = Resources { all: Vec::new(), by_call: FxHashMap::default() };
        resources.by_call.reserve(found.len());
        // Calls with one binding are one resource, unless their types or names differ.
        let mut same_binding = FxHashMap::default();
        for (HandleType { description, element }, binding, call) in found {
            let previous =
                resources.all.last().filter(|last| last.description.class == description.class);
            if previous.is_none_or(|previous| previous.binding != binding) {
                same_binding.clear();
            }
            let id = previous.map_or(0, |previous| previous.id + 1);
            let name = call.operands().nth(4).and_then(|name| name.as_global()?.initializer());
            let index = *same_binding.entry((call.ty(), name)).or_insert_with(|| {
                resources.all.push(Resource {
                    id,
                    binding,
                    description,
                    element,
                    call,
                    increments_counter: false,
                    decrements_counter: false,
                });
                resources.all.len() - 1
            });
            resources.by_call.insert(call, index);
        }
        for call in counters {
            let [handle, step] = call.arguments()[..] else { continue };
            for index in resources.indices_of(handle) {
                let resource = &mut resources.all[index];
                resource.increments_counter |= step.as_int().is_none_or(|step| step > 0);
                resource.decrements_counter |= step.as_int().is_some_and(|step| step < 0);
            }
        }
        resources
    }

    /// The resource that a `handlefrombinding` call binds.
    pub fn bound_by(&self, call: Value) -> Option<&Resource> {
        self.by_call.get(&call).map(|&index| &self.all[index])
    }

    /// The places in `all` of each resource that a handle can be, through selects and phis.
    pub fn indices_of(&self, handle: Value) -> Vec<usize> {
        let (mut work, mut seen, mut indices) = (vec![handle], FxHashSet::default(), Vec::new());
        while let Some(value) = work.pop() {
            if let Some(&index) = self.by_call.get(&value) {
                indices.push(index);
            } else if matches!(value.opcode(), Some(Opcode::Select | Opcode::Phi))
                && seen.insert(value)
            {
                work.extend(value.operands());
            }
        }
        indices
    }
}
