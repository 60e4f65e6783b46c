//! Reads `!dx.reflection`, in which a front end lists its resources and their variables.

pub mod usage;

use std::{ops::RangeInclusive, rc::Rc};

use rustc_hash::FxHashMap;

use crate::{
    dxil::reflection::{self, Contents, MOST_NESTING, Matrix, Member, Struct, Type},
    ir::fields::Fields,
    llvm::{Metadata, Module, Place},
};

pub const METADATA: &str = "dx.reflection";

/// What each buffer holds, by the name of its resource.
pub type Buffers = FxHashMap<String, Contents>;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("node {0} of !{METADATA} must start with the name of a resource")]
    Name(usize),
    #[error(
        "the type of {0:?} in !{METADATA} is malformed, or nests more than {MOST_NESTING} deep"
    )]
    Type(String),
}

/// Of a vector, and of a matrix's rows and columns.
const LANES: RangeInclusive<u32> = 1..=1024;

/// Many variables share one node for their type.
#[derive(Default)]
struct Reader {
    known: FxHashMap<Metadata, Type>,
}

impl Reader {
    fn contents(&mut self, mut fields: Fields) -> Option<Contents> {
        Some(Contents { ty: self.ty(fields.any()?, 0)?, lengths: fields.rest(Fields::word)? })
    }

    fn ty(&mut self, node: Metadata, depth: u32) -> Option<Type> {
        if let Some(known) = self.known.get(&node) {
            return Some(known.clone());
        }
        let mut fields = Fields::of(node).filter(|_| depth <= MOST_NESTING)?;
        let ty = match fields.text()?.as_str() {
            "array" => {
                let length = fields.word()?;
                Type::Array(Rc::new(self.ty(fields.any()?, depth + 1)?), length)
            }
            "struct" => {
                let name = fields.text()?;
                let members = fields.rest(|fields| self.member(fields.node()?, depth + 1))?;
                Type::Struct(Rc::new(Struct { name, members }))
            }
            scalar => numbers(scalar, &mut fields)?,
        };
        self.known.insert(node, ty.clone());
        fields.is_empty().then_some(ty)
    }

    fn member(&mut self, mut fields: Fields, depth: u32) -> Option<Member> {
        let bit_field = |fields: &mut Fields| {
            let mut field = fields.node()?;
            Some((field.text()?, field.word()?))
        };
        Some(Member {
            name: fields.text()?,
            offset: fields.word()?,
            ty: self.ty(fields.any()?, depth)?,
            bit_fields: fields.rest(bit_field)?,
        })
    }
}

/// A scalar, a vector or a matrix, by how many fields follow the scalar's name.
fn numbers(name: &str, fields: &mut Fields) -> Option<Type> {
    let scalar = reflection::scalar_named(name)?;
    if fields.is_empty() {
        return Some(Type::Scalar(scalar));
    }
    let count = fields.word().filter(|count| LANES.contains(count))?;
    if fields.is_empty() {
        return Some(Type::Vector(scalar, count));
    }
    let (columns, order) = (fields.word().filter(|count| LANES.contains(count))?, fields.text()?);
    let matrix = Matrix { scalar, rows: count, columns, is_row_major: order == "row_major" };
    (matrix.order() == order).then_some(Type::Matrix(matrix))
}

/// The place of each resource's name among the declarations.
pub fn order(module: &Module) -> FxHashMap<String, usize> {
    let nodes = module.named_metadata(METADATA).into_iter();
    nodes.filter_map(|node| Fields::of(node)?.text()).zip(0..).collect()
}

/// `None` if the module has no such metadata. Malformed nodes are reported and left out.
pub fn read(module: &Module) -> Option<Buffers> {
    module.metadata_names().iter().find(|name| *name == METADATA)?;
    let (mut reader, mut buffers) = (Reader::default(), Buffers::default());
    for (position, node) in module.named_metadata(METADATA).into_iter().enumerate() {
        let named = Fields::of(node).and_then(|mut fields| Some((fields.text()?, fields)));
        if named.as_ref().is_some_and(|(_, fields)| fields.is_empty()) {
            continue;
        }
        match named.map(|(name, fields)| (name, reader.contents(fields))) {
            Some((name, Some(contents))) => _ = buffers.insert(name, contents),
            Some((name, None)) => module.error(Place::Module, Problem::Type(name)),
            None => module.error(Place::Module, Problem::Name(position)),
        }
    }
    Some(buffers)
}
