//! Gives each member of a parameter an element of a signature, or an op that reads it.

use super::{
    elements::{Access, Element},
    semantics::{Member, members, modern_name},
};
use crate::{
    dxil::{
        numbered::Numbered,
        shader_model::Stage,
        signature::{self, Interpolation, Point, Side, semantic::Semantic},
    },
    error::{Result, fail},
    ir::{F32, I8, I32, Listed, Ty, quoted, word},
    lower::{Lowering, places::Part},
    types::{Annotations, Modifiers, Scalar, Type},
};

/// For each side, its elements with their streams.
#[derive(Default)]
pub struct Signatures([Vec<(Member, u32)>; Side::ALL.len()]);

/// The op that reads a system value, and whether it takes the number of a component.
fn reading_op(semantic: Semantic, stage: Stage) -> Option<(&'static str, Option<Ty>)> {
    use Semantic::*;
    Some(match semantic {
        DispatchThreadId => ("dx.thread.id", Some(I32)),
        GroupId => ("dx.group.id", Some(I32)),
        GroupThreadId => ("dx.thread.id.in.group", Some(I32)),
        DomainLocation => ("dx.domain.location", Some(I8)),
        GroupIndex => ("dx.flattened.thread.id.in.group", None),
        ViewId => ("dx.view.id", None),
        OutputControlPointId => ("dx.output.control.point.id", None),
        PrimitiveId if stage != Stage::Pixel => ("dx.primitive.id", None),
        GeometryInstanceId => ("dx.gs.instance.id", None),
        SampleIndex => ("dx.sample.index", None),
        Coverage => ("dx.coverage", None),
        InnerCoverage => ("dx.inner.coverage", None),
        StartVertexLocation => ("dx.start.vertex.location", None),
        StartInstanceLocation => ("dx.start.instance.location", None),
        _ => return None,
    })
}

impl Member {
    fn component(&self) -> Result<signature::Scalar> {
        use signature::Scalar::*;
        let norm = self.ty.modifiers & Modifiers::NORM;
        let float = |[plain, snorm, unorm]: [signature::Scalar; 3]| match norm {
            Modifiers::SNORM => snorm,
            Modifiers::UNORM => unorm,
            _ => plain,
        };
        Ok(match self.ty.scalar.bits() {
            1 if Semantic::spelled(&self.name) == Some(Semantic::IsFrontFace) => U32,
            1 => Bool,
            16 => self.ty.scalar.choose([float([F16, SnormF16, UnormF16]), I16, U16]),
            32 => self.ty.scalar.choose([float([F32, SnormF32, UnormF32]), I32, U32]),
            _ => fail!(self.location, "a signature cannot hold '{}', which has 64 bits", self.ty),
        })
    }

    fn interpolation(&self) -> Interpolation {
        let has = |modifier| self.modifiers.contains(modifier);
        let by_perspective =
            |with, without| if has(Modifiers::NO_PERSPECTIVE) { without } else { with };
        match self.modifiers & Modifiers::INTERPOLATION {
            // As in DXC, or the stages of the two compilers would not link.
            none if none.is_empty() && self.ty.modifiers.intersects(Modifiers::NORM) => {
                Interpolation::Constant
            }
            none if none.is_empty() => Interpolation::Undefined,
            _ if has(Modifiers::NO_INTERPOLATION) => Interpolation::Constant,
            _ if has(Modifiers::SAMPLE) => {
                by_perspective(Interpolation::Sample, Interpolation::NoPerspectiveSample)
            }
            _ if has(Modifiers::CENTROID) => {
                by_perspective(Interpolation::Centroid, Interpolation::NoPerspectiveCentroid)
            }
            _ => by_perspective(Interpolation::Linear, Interpolation::NoPerspective),
        }
    }

    fn node(&self, id: usize, stream: u32, point: Option<Point>) -> Result<String> {
        let semantic = Semantic::spelled(&self.name).unwrap_or(Semantic::Arbitrary);
        let mode = if point.is_some_and(Point::has_interpolation) {
            self.interpolation()
        } else {
            Interpolation::Undefined
        };
        let indices = Listed(self.indices.iter().map(|&index| word(index)));
        let (name, ty, rows, columns) = (
            quoted(&self.name),
            self.component()?.number(),
            self.indices.len(),
            self.ty.stored_vectors().1,
        );
        Ok(format!(
            "!{{i32 {id}, !{name}, i32 {ty}, i32 {}, !{{{indices}}}, i32 {}, i32 {rows}, i8 {columns}, i32 -1, i8 -1, i8 0, i8 0, i32 {stream}}}",
            semantic.number(),
            mode.number()
        ))
    }
}

impl Lowering<'_> {
    /// The parts of a parameter or a result that goes through a signature.
    pub(super) fn signature_parts(
        &mut self,
        ty: &Type,
        annotations: &Annotations,
        access: Access,
        stream: u32,
    ) -> Result<Vec<Part>> {
        members(ty, annotations)?
            .into_iter()
            .map(|member| self.signature_part(member, access, stream))
            .collect()
    }

    fn signature_part(&mut self, mut member: Member, access: Access, stream: u32) -> Result<Part> {
        let (stage, side, location) =
            (self.function.entry.stage.unwrap_or(Stage::Compute), access.side(), member.location);
        if self.options.is_backward_compatible {
            member.name = modern_name(&member.name, stage, side).map_or(member.name, Into::into);
        }
        let Some(semantic) = Semantic::spelled(&member.name) else {
            fail!(location, "'{}' is not a system value", member.name)
        };
        if (semantic, stage, side) == (Semantic::CullPrimitive, Stage::Pixel, Side::Input) {
            // A primitive that is culled has no pixels.
            let no = Ty::from(member.ty.scalar).int(0);
            return Ok(Part::Values(vec![no; member.ty.lanes() as usize]));
        }
        let is_listed = Point::of(stage, side).and_then(|point| semantic.role(point)).is_some();
        let is_patch_input = self.function.entry.is_patch_function && access == Access::Input;
        self.note_scalar(Some(member.ty.scalar));
        let read = reading_op(semantic, stage)
            .filter(|_| access.is_input())
            .map(|op| self.read_system_value(op, &member))
            .transpose()?;
        if read.is_none() && (!is_listed || is_patch_input) {
            fail!(
                location,
                "'{}' cannot be this {} of a {stage} shader",
                member.name,
                side.name(stage)
            );
        }
        member.component()?;
        let is_precise = member.modifiers.contains(Modifiers::PRECISE)
            || self.options.precise_outputs.iter().any(|it| it.eq_ignore_ascii_case(&member.name));
        let has_id_per_row = semantic == Semantic::Target;
        let id = match is_listed {
            true if has_id_per_row => self.first_target_id(member, access)?,
            true => self.element_id(member, access, stream)?,
            false => 0,
        };
        Ok(read.unwrap_or(Part::Element(Element {
            id,
            has_id_per_row,
            may_stay_unwritten: matches!(semantic, Semantic::Arbitrary | Semantic::Target),
            access,
            is_precise,
            is_position: semantic == Semantic::Position,
        })))
    }

    /// Each render target of an array is an element of its own.
    fn first_target_id(&mut self, member: Member, access: Access) -> Result<u32> {
        let target = |&index: &u32| {
            self.element_id(Member { indices: vec![index], ..member.clone() }, access, 0)
        };
        Ok(member.indices.iter().map(target).collect::<Result<Vec<_>>>()?[0])
    }

    /// A patch constant function reads elements that its hull shader has listed.
    fn element_id(&mut self, member: Member, access: Access, stream: u32) -> Result<u32> {
        let entry = &mut self.function.entry;
        let listed = &mut entry.signatures.0[access.side() as usize];
        let overlaps = |(other, own_stream): &(Member, u32)| {
            *own_stream == stream
                && other.name.eq_ignore_ascii_case(&member.name)
                && other.indices.iter().any(|it| member.indices.contains(it))
        };
        match listed.iter().position(overlaps) {
            Some(id)
                if entry.is_patch_function
                    && access.is_input()
                    && listed[id].0.indices == member.indices =>
            {
                return Ok(id as u32);
            }
            Some(_) => fail!(
                member.location,
                "the semantic '{}{}' is used twice",
                member.name,
                member.indices[0]
            ),
            None if access == Access::OutputPoint => {
                fail!(member.location, "the hull shader has no output '{}'", member.name)
            }
            None => listed.push((member, stream)),
        }
        Ok(listed.len() as u32 - 1)
    }

    fn read_system_value(
        &mut self,
        (name, selector): (&'static str, Option<Ty>),
        member: &Member,
    ) -> Result<Part> {
        let most = if selector.is_some() { 3 } else { 1 };
        if member.ty.lanes() > most || member.indices.len() > 1 && !member.ty.shape.is_matrix() {
            fail!(member.location, "'{}' has at most {most} components", member.name);
        }
        let (ty, scalar) =
            if name == "dx.domain.location" { (F32, Scalar::Float) } else { (I32, Scalar::Uint) };
        let lane = |lane: u32| {
            let value = self.b.call(
                name,
                ty,
                selector.map(|selector| selector.int(lane.into())).as_slice(),
            );
            self.b.convert(value, scalar, member.ty.scalar)
        };
        Ok(Part::Values((0..member.ty.lanes()).map(lane).collect()))
    }

    pub(super) fn add_signatures(
        &mut self,
        symbol: &str,
        stage: Stage,
        signatures: &Signatures,
    ) -> Result {
        let list = |side: Side| {
            let nodes = signatures.0[side as usize]
                .iter()
                .enumerate()
                .map(|(id, (member, stream))| member.node(id, *stream, Point::of(stage, side)));
            nodes.collect::<Result<Vec<_>>>().map(|nodes| {
                if nodes.is_empty() { "null".into() } else { format!("!{{{}}}", Listed(&nodes)) }
            })
        };
        if signatures.0.iter().any(|side| !side.is_empty()) {
            let lists = Side::ALL.into_iter().map(list).collect::<Result<Vec<String>>>()?;
            self.b
                .module
                .list("dx.semantic.signatures", format_args!("ptr {symbol}, {}", Listed(&lists)));
        }
        Ok(())
    }
}
