//! The `target("dx...")` types of handles, decoded and encoded.

use crate::{
    dxil::resource::{Class, Coherence, Component, Contents, Description, Kind, Reading},
    llvm::{Context, Module, Type, TypeKind},
};

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{0} is not a resource handle type")]
    NotAHandle(Type),
    #[error("a typed resource holds one to four integers or floats, not {0}")]
    Element(Type),
}

/// The optional last number of a typed resource's type.
const SNORM: u32 = 1;
const UNORM: u32 = 2;
const COMPARISON_SAMPLER: u32 = 1;

#[derive(Clone, Copy)]
pub struct HandleType {
    pub description: Description,
    /// The type of an element, or of a whole constant buffer. It is void where there is none.
    pub element: Type,
}

fn typed(element: Type, signed: u32, samples: u32, rest: &[u32]) -> Result<Contents, Problem> {
    let reading = match (element.scalar().is_float(), rest) {
        (true, [SNORM]) => Reading::SNorm,
        (true, [UNORM]) => Reading::UNorm,
        (true, _) => Reading::Float,
        (false, _) if signed != 0 && element.bits() > 1 => Reading::Signed,
        (false, _) => Reading::Unsigned,
    };
    let component = Component::of(reading, element.bits()).filter(|_| element.lanes() <= 4);
    let component = component.ok_or(Problem::Element(element))?;
    Ok(Contents::Typed { component, lanes: element.lanes(), samples })
}

fn size(module: &Module, ty: Type) -> Option<u32> {
    // `dx.Layout` states the size as its first number.
    if ty.kind() == TypeKind::Target && ty.name() == "dx.Layout" {
        return ty.target_parameters().1.first().copied();
    }
    ty.is_sized().then(|| module.size_of(ty))?.try_into().ok()
}

fn raw(module: &Module, element: Type) -> Option<(Kind, Contents)> {
    if matches!(element.kind(), TypeKind::Int(8) | TypeKind::Void) {
        return Some((Kind::RawBuffer, Contents::Raw));
    }
    let stride = size(module, element)?;
    let alignment = if element.kind() == TypeKind::Struct { module.align_of(element) } else { 1 };
    let contents = Contents::Structured { stride, alignment_log2: alignment.ilog2() };
    Some((Kind::StructuredBuffer, contents))
}

impl HandleType {
    pub fn of(module: &Module, ty: Type) -> Result<HandleType, Problem> {
        let wrong = || Problem::NotAHandle(ty);
        if ty.kind() != TypeKind::Target {
            return Err(wrong());
        }
        let (types, numbers) = ty.target_parameters();
        let mut element = types.first().copied().unwrap_or(module.context().void());
        let kind_that = |fits: fn(Kind) -> bool, number| {
            Kind::numbered(number).filter(|&kind| fits(kind)).ok_or_else(wrong)
        };
        let view = |writable| if writable == 0 { Class::Srv } else { Class::Uav };
        let (class, (kind, contents), ordered) = match (ty.name().as_str(), &numbers[..]) {
            ("dx.TypedBuffer", &[writable, ordered, signed, ref rest @ ..]) => {
                (view(writable), (Kind::TypedBuffer, typed(element, signed, 0, rest)?), ordered)
            }
            ("dx.Texture", &[writable, ordered, signed, kind, ref rest @ ..]) => {
                let kind = kind_that(Kind::is_texture, kind)?;
                (view(writable), (kind, typed(element, signed, 0, rest)?), ordered)
            }
            ("dx.MSTexture", &[writable, samples, signed, kind, ref rest @ ..]) => {
                let kind = kind_that(Kind::is_multisampled, kind)?;
                (view(writable), (kind, typed(element, signed, samples, rest)?), 0)
            }
            ("dx.RawBuffer", &[writable, ordered, ..]) => {
                (view(writable), raw(module, element).ok_or_else(wrong)?, ordered)
            }
            ("dx.CBuffer", []) => {
                let size = size(module, element).ok_or_else(wrong)?;
                (Class::CBuffer, (Kind::CBuffer, Contents::Constants { size }), 0)
            }
            ("dx.TBuffer", []) => {
                element = module.context().int(32).vector(4);
                (Class::Srv, (Kind::TBuffer, Contents::TBUFFER), 0)
            }
            ("dx.Sampler", &[kind]) => {
                let contents = Contents::Sampler { comparison: kind == COMPARISON_SAMPLER };
                (Class::Sampler, (Kind::Sampler, contents), 0)
            }
            ("dx.FeedbackTexture", &[regions, kind]) => {
                let contents = Contents::Feedback { regions: regions != 0 };
                (Class::Uav, (kind_that(Kind::is_feedback, kind)?, contents), 0)
            }
            ("dx.RTAccelerationStructure", []) => {
                (Class::Srv, (Kind::AccelerationStructure, Contents::Raw), 0)
            }
            _ => return Err(wrong()),
        };
        let (rasterizer_ordered, coherence) = (ordered != 0, Coherence::default());
        let description = Description { class, kind, contents, rasterizer_ordered, coherence };
        Ok(HandleType { description, element })
    }
}

/// An array of the widest integers, up to a word, that fill a size.
fn filler(cx: Context, bytes: u32) -> Type {
    let unit = 1 << bytes.trailing_zeros().min(2);
    cx.int(8 * unit).array((bytes / unit).into())
}

/// A type that [`HandleType::of`] reads as this description. It cannot say the coherence.
pub fn encode(cx: Context, description: Description) -> Option<Type> {
    let Description { class, kind, contents, rasterizer_ordered, .. } = description;
    let access = [u32::from(class == Class::Uav), rasterizer_ordered.into()];
    Some(match contents {
        Contents::Typed { lanes: 0 | 5.., .. } => return None,
        _ if kind == Kind::TBuffer => cx.target_type("dx.TBuffer", &[], &[]),
        _ if kind == Kind::AccelerationStructure => {
            cx.target_type("dx.RTAccelerationStructure", &[], &[])
        }
        Contents::Raw => cx.target_type("dx.RawBuffer", &[cx.int(8)], &access),
        Contents::Structured { stride, .. } => {
            cx.target_type("dx.RawBuffer", &[filler(cx, stride)], &access)
        }
        Contents::Constants { size } => cx.target_type("dx.CBuffer", &[filler(cx, size)], &[]),
        Contents::Sampler { comparison } => cx.target_type("dx.Sampler", &[], &[comparison.into()]),
        Contents::Feedback { regions } => {
            cx.target_type("dx.FeedbackTexture", &[], &[regions.into(), kind as u32])
        }
        Contents::Typed { component, lanes, samples } => {
            let (reading, bits) = component.shape();
            let lane = if component.is_float() { cx.float(bits) } else { cx.int(bits) };
            let ([writable, ordered], signed) = (access, (reading == Reading::Signed).into());
            let (name, mut numbers) = match kind {
                Kind::TypedBuffer => ("dx.TypedBuffer", vec![writable, ordered, signed]),
                _ if kind.is_multisampled() => {
                    ("dx.MSTexture", vec![writable, samples, signed, kind as u32])
                }
                _ => ("dx.Texture", vec![writable, ordered, signed, kind as u32]),
            };
            match reading {
                Reading::SNorm => numbers.push(SNORM),
                Reading::UNorm => numbers.push(UNORM),
                _ => {}
            }
            cx.target_type(name, &[if lanes > 1 { lane.vector(lanes) } else { lane }], &numbers)
        }
    })
}
