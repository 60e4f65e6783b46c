//! Takes a parameter apart into vectors and matrices, and gives each its semantic.

use rustc_hash::FxHashMap;

use crate::{
    dxil::{
        shader_model::Stage,
        signature::{Side, semantic::Semantic},
    },
    error::{Result, fail},
    input::Location,
    program::Function,
    types::{Annotations, Modifiers, Numeric, Type},
};

/// More rows than all signatures have together.
const MOST_ROWS: u64 = 4096;

/// One vector or matrix of a parameter, with a semantic index for each row that its arrays give it.
#[derive(Clone)]
pub struct Member {
    pub name: String,
    pub indices: Vec<u32>,
    pub ty: Numeric,
    pub modifiers: Modifiers,
    pub location: Location,
}

#[derive(Default)]
struct Walk {
    members: Vec<Option<Member>>,
    /// The next index of each semantic, by the first part that it covers.
    next_indices: FxHashMap<usize, u32>,
}

/// A semantic's name, and the first part that it covers.
type Covering<'a> = Option<(&'a str, usize)>;

fn split_index(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (name, semantic[name.len()..].parse().unwrap_or(0))
}

impl Walk {
    /// An outer semantic overrides those inside it, and an inner interpolation mode those around it.
    fn annotated<'a>(
        &mut self,
        ty: &'a Type,
        own: &'a Annotations,
        part: usize,
        outer: Covering<'a>,
        modifiers: Modifiers,
    ) -> Result {
        let covering = outer.or_else(|| {
            let (name, index) = split_index(own.semantic.as_ref()?);
            self.next_indices.entry(part).or_insert(index);
            Some((name, part))
        });
        let kept = if own.modifiers.intersects(Modifiers::INTERPOLATION) {
            modifiers - Modifiers::INTERPOLATION
        } else {
            modifiers
        };
        self.walk(ty, part, covering, kept | own.modifiers, own.location)
    }

    fn walk(
        &mut self,
        ty: &Type,
        part: usize,
        covering: Covering,
        modifiers: Modifiers,
        location: Location,
    ) -> Result {
        match (ty, ty.numeric(), covering) {
            _ if ty.leaf_count() == 0 => Ok(()),
            (Type::Array(array), ..) => (0..array.length)
                .try_for_each(|_| self.walk(&array.element, part, covering, modifiers, location)),
            (Type::Struct(record), ..) => {
                let members = record.members();
                let mut fields = members.fields.iter().enumerate();
                fields.try_for_each(|(index, it)| {
                    self.annotated(
                        &it.ty,
                        &it.annotations,
                        part + members.first_part(index),
                        covering,
                        modifiers,
                    )
                })
            }
            (_, Some(ty), Some((name, first))) => {
                let next = self.next_indices.entry(first).or_default();
                let member = self.members[part].get_or_insert_with(|| Member {
                    name: name.into(),
                    indices: Vec::new(),
                    ty,
                    modifiers,
                    location,
                });
                let end = next.saturating_add(ty.stored_vectors().0);
                member.indices.extend(std::mem::replace(next, end)..end);
                Ok(())
            }
            (_, Some(_), None) => {
                fail!(location, "each input and output of an entry point needs a semantic")
            }
            _ => fail!(location, "a '{ty}' cannot be an input or an output"),
        }
    }
}

pub fn members(ty: &Type, annotations: &Annotations) -> Result<Vec<Member>> {
    if ty.contents().leaves > MOST_ROWS || ty.lengths().contains(&0) {
        fail!(annotations.location, "'{ty}' does not fit in a signature");
    }
    let mut walk = Walk::default();
    walk.members.resize_with(ty.contents().parts as usize, || None);
    walk.annotated(ty, annotations, 0, None, Modifiers::empty())?;
    Ok(walk.members.into_iter().flatten().collect())
}

/// Whether a function has an output that is `SV_TessFactor`.
pub fn gives_factors(function: &Function) -> bool {
    let outputs = function
        .parameters
        .iter()
        .filter(|it| it.has(Modifiers::OUT))
        .map(|it| (&it.ty, &it.annotations));
    let mut all = outputs
        .chain([(&function.result, &function.annotations)])
        .flat_map(|(ty, it)| members(ty, it).unwrap_or_default());
    all.any(|member| Semantic::spelled(&member.name) == Some(Semantic::TessFactor))
}

/// Direct3D 9's names for system values.
pub fn modern_name(name: &str, stage: Stage, side: Side) -> Option<&'static str> {
    Some(match (name.to_ascii_uppercase().as_str(), stage, side) {
        ("COLOR", Stage::Pixel, Side::Output) => "SV_Target",
        ("DEPTH", Stage::Pixel, Side::Output) => "SV_Depth",
        ("POSITION", Stage::Vertex, Side::Output) | ("VPOS", Stage::Pixel, Side::Input) => {
            "SV_Position"
        }
        _ => return None,
    })
}
