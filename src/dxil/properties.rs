//! The two words that `AnnotateHandle` describes a resource with.

use super::resource::{Class, Coherence, Component, Contents, Description, Kind};

bitflags::bitflags! {
    /// The flags in the first word, above the kind and the alignment.
    struct Marks: u32 {
        const UAV = 1 << 12;
        const RASTERIZER_ORDERED = 1 << 13;
        const GLOBALLY_COHERENT = 1 << 14;
        const COMPARISON_OR_COUNTER = 1 << 15;
        const REORDER_COHERENT = 1 << 16;
    }
}

/// The four bits of the first word's second byte that are no marks.
const ALIGNMENT_BITS: u8 = 0xf;

pub fn encode(resource: Description, has_counter: bool) -> [u32; 2] {
    let (mut marks, mut alignment) = (Marks::empty(), 0);
    if resource.class == Class::Uav {
        marks = Marks::UAV;
        marks.set(Marks::RASTERIZER_ORDERED, resource.rasterizer_ordered);
        marks.set(Marks::GLOBALLY_COHERENT, resource.coherence == Coherence::Global);
        marks.set(Marks::REORDER_COHERENT, resource.coherence == Coherence::Reorder);
        marks.set(Marks::COMPARISON_OR_COUNTER, has_counter);
    }
    let second = match resource.contents {
        Contents::Typed { component, lanes, samples } => {
            u32::from_le_bytes([component as u8, lanes as u8, samples as u8, 0])
        }
        Contents::Raw => 0,
        Contents::Structured { stride, alignment_log2 } => {
            alignment = alignment_log2 as u8 & ALIGNMENT_BITS;
            stride
        }
        Contents::Constants { size } => size,
        Contents::Sampler { comparison } => {
            marks.set(Marks::COMPARISON_OR_COUNTER, comparison);
            0
        }
        Contents::Feedback { regions } => regions.into(),
    };
    [u32::from_le_bytes([resource.kind as u8, alignment, 0, 0]) | marks.bits(), second]
}

/// The resource, and whether it has a counter. `None` if the words describe none.
pub fn decode([first, second]: [u32; 2]) -> Option<(Description, bool)> {
    let ([kind, alignment, ..], marks) = (first.to_le_bytes(), Marks::from_bits_truncate(first));
    let kind = Kind::numbered(kind.into())?;
    let is_marked = marks.contains(Marks::COMPARISON_OR_COUNTER);
    let view = if marks.contains(Marks::UAV) { Class::Uav } else { Class::Srv };
    let (class, contents) = match kind {
        Kind::CBuffer => (Class::CBuffer, Contents::Constants { size: second }),
        Kind::Sampler => (Class::Sampler, Contents::Sampler { comparison: is_marked }),
        Kind::RawBuffer | Kind::AccelerationStructure => (view, Contents::Raw),
        Kind::TBuffer => (view, Contents::TBUFFER),
        Kind::StructuredBuffer => {
            let alignment_log2 = (alignment & ALIGNMENT_BITS).into();
            (view, Contents::Structured { stride: second, alignment_log2 })
        }
        _ if kind.is_feedback() => (view, Contents::Feedback { regions: second != 0 }),
        _ => {
            let [component, lanes, samples, _] = second.to_le_bytes().map(u32::from);
            (view, Contents::Typed { component: Component::numbered(component)?, lanes, samples })
        }
    };
    let coherence = if marks.contains(Marks::GLOBALLY_COHERENT) {
        Coherence::Global
    } else if marks.contains(Marks::REORDER_COHERENT) {
        Coherence::Reorder
    } else {
        Coherence::Group
    };
    let rasterizer_ordered = marks.contains(Marks::RASTERIZER_ORDERED);
    let description = Description { class, kind, contents, rasterizer_ordered, coherence };
    Some((description, class == Class::Uav && is_marked))
}
