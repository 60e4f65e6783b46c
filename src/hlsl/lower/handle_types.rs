//! The types of handles, as `docs/front-ends.md` spells them.

use super::Lowering;
use crate::{
    dxil::resource::Kind,
    ir::{I8, I32, Ty},
    types::{Access, Modifiers, Object, ObjectKind, Scalar, Shape, layout::Layout},
};

/// Numbers of the greatest size that fill so many bytes.
fn filler(bytes: u32, alignment: u32) -> String {
    let unit = 1 << bytes.trailing_zeros().min(alignment.trailing_zeros());
    format!("[{} x i{}]", bytes / unit, unit * 8)
}

pub fn constants_type(kind: Kind, size: u32) -> String {
    match kind {
        Kind::TBuffer => "target(\"dx.TBuffer\")".into(),
        _ => format!("target(\"dx.CBuffer\", {})", filler(size, 4)),
    }
}

fn typed_type(kind: Kind, object: &Object, access: &str) -> Option<String> {
    let element = object.element.as_ref()?.numeric()?;
    let lane = if element.scalar == Scalar::Bool { I32 } else { element.scalar.into() };
    let ty = if element.shape == Shape::Scalar || element.lanes() == 1 {
        lane.to_string()
    } else {
        format!("<{} x {lane}>", element.lanes())
    };
    let norm = match element.modifiers & Modifiers::NORM {
        Modifiers::SNORM => ", 1",
        Modifiers::UNORM => ", 2",
        _ => "",
    };
    let (signed, number) = (u32::from(element.scalar.is_signed()), kind as u32);
    Some(match kind {
        Kind::TypedBuffer => format!("target(\"dx.TypedBuffer\", {ty}, {access}, {signed}{norm})"),
        _ if kind.is_multisampled() => {
            format!(
                "target(\"dx.MSTexture\", {ty}, {}, {}, {signed}, {number}{norm})",
                u32::from(object.is_writable()),
                object.number
            )
        }
        _ => format!("target(\"dx.Texture\", {ty}, {access}, {signed}, {number}{norm})"),
    })
}

fn resource_type(kind: Kind, access: Access, object: &Object) -> Option<String> {
    let access =
        format!("{}, {}", u32::from(access != Access::Read), u32::from(access == Access::Ordered));
    Some(match (kind, &object.element) {
        (Kind::AccelerationStructure, _) => "target(\"dx.RTAccelerationStructure\")".into(),
        (Kind::RawBuffer, _) => format!("target(\"dx.RawBuffer\", {I8}, {access})"),
        (Kind::StructuredBuffer, Some(element)) => {
            let words = filler(Layout::Raw.size(element), Layout::Raw.alignment(element));
            let ty = if element.record().is_some() { format!("{{ {words} }}") } else { words };
            format!("target(\"dx.RawBuffer\", {ty}, {access})")
        }
        (Kind::CBuffer | Kind::TBuffer, Some(element)) => {
            constants_type(kind, Layout::Constant.size(element))
        }
        _ if kind.is_feedback() => {
            format!("target(\"dx.FeedbackTexture\", {}, {})", object.number, kind as u32)
        }
        _ => typed_type(kind, object, &access)?,
    })
}

impl Lowering<'_> {
    /// Ray queries, streams and the slots of heaps are numbers.
    pub(super) fn handle_type(&mut self, object: &Object) -> Ty {
        let text = match object.kind {
            ObjectKind::Resource(kind, access) => resource_type(kind, access, object),
            ObjectKind::Sampler => Some("target(\"dx.Sampler\", 0)".into()),
            ObjectKind::ComparisonSampler => Some("target(\"dx.Sampler\", 1)".into()),
            _ => None,
        };
        text.map_or(I32, |text| self.b.module.handle_type(text, object.is_writable()))
    }
}
