//! `!dx.resources`, and the symbols that it names.

use super::{list, word};
use crate::{
    analysis::resources::Resource,
    dxil::{
        resource::{Binding, Class, Component, Contents, Kind},
        shader::{Record, Shader},
    },
    llvm::{Context, Global, Metadata, Type, TypeKind},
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
        // LLVM's tests pin this name for `uint64_t`.
        TypeKind::Int(64) if !signed => "uint32_t".into(),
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
        Class::Uav => "RW",
        _ => "",
    };
    let (name, fields) = match description.contents {
        Contents::Typed { component, .. } => {
            let kind = match description.kind {
                Kind::TypedBuffer => "Buffer".into(),
                texture => format!("{texture:?}").replace("Ms", "MS"),
            };
            let signed = !matches!(component, Component::U16 | Component::U32 | Component::U64);
            (kind + &argument(element, signed), vec![element])
        }
        Contents::Raw => ("ByteAddressBuffer".into(), vec![cx.int(32)]),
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

fn node(symbol: Global, resource: &Record) -> Metadata {
    let cx = symbol.ty().context();
    let Record { id, binding, description, .. } = *resource;
    let name = Some(cx.metadata_string(&resource.name));
    let mut fields = vec![word(cx, id), Some(symbol.as_metadata()), name];
    fields.extend([binding.space, binding.lower, binding.size].map(|value| word(cx, value)));
    // What follows the binding, the sample count, and pairs of a tag and a value.
    let (next, samples, mut extra) = match description.contents {
        Contents::Typed { component, samples, .. } => {
            (description.kind as u32, samples, vec![0, component.stored() as u32])
        }
        Contents::Raw => (description.kind as u32, 0, vec![]),
        Contents::Structured { stride, .. } => (description.kind as u32, 0, vec![1, stride]),
        Contents::Constants { size } => (size, 0, vec![]),
        Contents::Sampler { comparison } => (comparison.into(), 0, vec![]),
    };
    fields.push(word(cx, next));
    if description.class == Class::Srv {
        fields.push(word(cx, samples));
    } else if description.class == Class::Uav {
        let globally_coherent = false;
        let marks = [globally_coherent, resource.has_counter, description.rasterizer_ordered];
        fields.extend(marks.map(|mark| Some(cx.bool(mark).as_metadata())));
    }
    if resource.has_atomic64 {
        extra.extend([3, 1]);
    }
    fields.push(list(cx, &extra.into_iter().map(|value| word(cx, value)).collect::<Vec<_>>()));
    cx.node(&fields)
}

/// Lists the resources by class.
pub fn table(cx: Context, shader: &Shader, symbols: &[Global]) -> Metadata {
    let mut lists = Class::ALL.map(|_| Vec::new());
    for (resource, &symbol) in shader.resources.iter().zip(symbols) {
        lists[resource.description.class as usize].push(Some(node(symbol, resource)));
    }
    cx.node(&lists.map(|nodes| list(cx, &nodes)))
}
