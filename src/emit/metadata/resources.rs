//! `!dx.resources`, and the symbols that it names.

use super::{list, word};
use crate::{
    analysis::resources::Resource,
    dxil::{
        resource::{Binding, Class, Coherence, Component, Contents, Description, Kind, Reading},
        shader::Record,
    },
    llvm::{Context, Metadata, Type, TypeKind, Value},
};

/// A constant buffer's type, without the padding that only its layout needs.
fn without_padding(ty: Type) -> Type {
    match ty.kind() {
        TypeKind::Array(element, length) => without_padding(element).array(length),
        TypeKind::Struct => {
            let fields = ty.fields().into_iter().filter(|field| field.name() != "dx.Padding");
            let fields: Vec<Type> = fields.map(without_padding).collect();
            match (&fields[..], fields.first().map(|first| first.kind())) {
                (&[only], _) => only,
                // A padded array is all but its last element, then that one.
                (&[_, last], Some(TypeKind::Array(element, length))) if element == last => {
                    element.array(length + 1)
                }
                _ => ty.context().literal_struct(&fields, false),
            }
        }
        _ => ty,
    }
}

/// An element type as a template argument, such as `<float4>`. An unnamed struct has none.
fn argument(mut ty: Type, signed: bool) -> String {
    let mut lengths = String::new();
    while let TypeKind::Array(element, length) = ty.kind() {
        lengths += &format!("[{length}]");
        ty = element;
    }
    let name = match ty.scalar().kind() {
        TypeKind::Int(1) => "bool".into(),
        TypeKind::Int(bits) => format!("{}int{bits}_t", if signed { "" } else { "u" }),
        TypeKind::Struct if ty.name().is_empty() => return String::new(),
        TypeKind::Struct => ty.name(),
        _ => ty.scalar().to_string(),
    };
    let lanes = if ty.is_vector() { ty.lanes().to_string() } else { String::new() };
    format!("<{name}{lanes}{lengths}>")
}

/// The struct that stands for a resource, named as in HLSL, or an array of them.
pub fn symbol_type(resource: &Resource) -> Type {
    let Resource { description, element, .. } = *resource;
    let cx = element.context();
    let access = match description.class {
        Class::Uav if description.rasterizer_ordered => "RasterizerOrdered",
        Class::Uav if !description.kind.is_feedback() => "RW",
        _ => "",
    };
    let (name, fields) = match description.contents {
        Contents::Typed { component, .. } => {
            let kind = match description.kind {
                Kind::TypedBuffer => "Buffer".into(),
                texture => format!("{texture:?}").replace("Ms", "MS"),
            };
            let signed = component.shape().0 != Reading::Unsigned;
            (kind + &argument(element, signed), vec![element])
        }
        Contents::Raw if description.kind == Kind::AccelerationStructure => {
            ("RaytracingAccelerationStructure".into(), vec![cx.int(32)])
        }
        Contents::Raw => ("ByteAddressBuffer".into(), vec![cx.int(32)]),
        Contents::Feedback { regions } => {
            (format!("{:?}<{}>", description.kind, u32::from(regions)), vec![cx.int(32)])
        }
        Contents::Structured { .. } => {
            (format!("StructuredBuffer{}", argument(element, true)), vec![element])
        }
        Contents::Sampler { comparison } => (
            format!("Sampler{}State", if comparison { "Comparison" } else { "" }),
            vec![cx.int(32)],
        ),
        Contents::Constants { .. } => {
            let name = format!("CBuffer.{}", resource.name()).trim_end_matches('.').into();
            match element.kind() {
                TypeKind::Target => (name, layout_fields(element)),
                _ => (name, vec![without_padding(element)]),
            }
        }
    };
    let ty = cx.named_struct(&format!("{access}{name}"), &fields);
    match resource.binding.size {
        1 => ty,
        Binding::UNBOUNDED => ty.array(0),
        size => ty.array(size.into()),
    }
}

/// The fields of the struct that a `dx.Layout` wraps.
fn layout_fields(layout: Type) -> Vec<Type> {
    let wrapped = layout.target_parameters().0.first().map(|ty| ty.fields());
    wrapped.unwrap_or_default().into_iter().map(without_padding).collect()
}

/// The tags of the list that ends a resource's node.
pub mod tag {
    pub const COMPONENT: u32 = 0;
    pub const STRIDE: u32 = 1;
    pub const FEEDBACK_KIND: u32 = 2;
    pub const ATOMIC64: u32 = 3;
    pub const REORDER_COHERENT: u32 = 4;
}

/// What DXC gives an acceleration structure, which has no components.
const SCENE_COMPONENT: u32 = Component::I32 as u32;

fn tagged_values(cx: Context, resource: &Record) -> Option<Metadata> {
    let Description { kind, contents, coherence, .. } = resource.description;
    let mut pairs = Vec::new();
    let mut add = |tag, value| pairs.extend([word(cx, tag), value]);
    match contents.stored() {
        Contents::Typed { component, .. } => add(tag::COMPONENT, word(cx, component as u32)),
        Contents::Structured { stride, .. } => add(tag::STRIDE, word(cx, stride)),
        Contents::Feedback { regions } => add(tag::FEEDBACK_KIND, word(cx, regions.into())),
        _ if kind == Kind::AccelerationStructure => add(tag::COMPONENT, word(cx, SCENE_COMPONENT)),
        _ => {}
    }
    if resource.has_atomic64 {
        add(tag::ATOMIC64, word(cx, 1));
    }
    if coherence == Coherence::Reorder {
        add(tag::REORDER_COHERENT, Some(cx.bool(true).as_metadata()));
    }
    list(cx, &pairs)
}

fn node(symbol: Value, resource: &Record) -> Metadata {
    let cx = symbol.ty().context();
    let Record { id, binding, description, .. } = *resource;
    let name = Some(cx.metadata_string(&resource.name));
    let mut fields = vec![word(cx, id), Some(symbol.as_metadata()), name];
    fields.extend([binding.space, binding.lower, binding.size].map(|value| word(cx, value)));
    fields.push(match description.contents {
        Contents::Constants { size } => word(cx, size),
        Contents::Sampler { comparison } => word(cx, comparison.into()),
        _ => word(cx, description.kind as u32),
    });
    match (description.class, description.contents) {
        (Class::Srv, Contents::Typed { samples, .. }) => fields.push(word(cx, samples)),
        (Class::Srv, _) => fields.push(word(cx, 0)),
        (Class::Uav, _) => {
            let is_coherent = description.coherence == Coherence::Global;
            let marks = [is_coherent, resource.has_counter, description.rasterizer_ordered];
            fields.extend(marks.map(|mark| Some(cx.bool(mark).as_metadata())));
        }
        _ => {}
    }
    fields.push(tagged_values(cx, resource));
    cx.node(&fields)
}

/// Lists the resources by class, and then by id.
pub fn table(cx: Context, resources: &[Record], symbols: impl Iterator<Item = Value>) -> Metadata {
    let mut lists = Class::ALL.map(|_| Vec::new());
    let mut all: Vec<_> = resources.iter().zip(symbols).collect();
    all.sort_by_key(|(resource, _)| resource.id);
    for (resource, symbol) in all {
        lists[resource.description.class as usize].push(Some(node(symbol, resource)));
    }
    cx.node(&lists.map(|nodes| list(cx, &nodes)))
}
