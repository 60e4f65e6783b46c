//! Reads each resource's name and type from annotated bitcode.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outline::{self, Node, Outline, TypeId};
use crate::{
    dxil::{
        flags::Flags,
        numbered::Numbered,
        reflection::{
            Contents, MOST_NESTING, Matrix, Member, Precision, ROW_MAJOR, Struct, Type,
            annotations, tag,
        },
        resource::{Class, Kind},
        signature::Scalar,
        stage,
    },
    passes::op_raise::table::field,
};

/// What DXC puts before a struct's name, in this order.
const PREFIXES: [&str; 4] = ["dx.alignment.legacy.", "hostlayout.", "struct.", "class."];

/// The place of the properties in a node of `!dx.entryPoints`.
pub const PROPERTIES: usize = 4;

pub struct Resource<'a> {
    pub class: Class,
    pub kind: Kind,
    pub name: &'a str,
    /// Its node in `!dx.resources`.
    pub node: Node<'a>,
    /// Those of a typed resource's element, if that is a scalar or a vector.
    pub lanes: Option<u32>,
    pub contents: Option<Contents>,
    /// For each variable of a constant buffer, whether the code reads it.
    pub used: Vec<bool>,
}

/// How a buffer lays out its structs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layout {
    /// As their annotations say.
    Rows,
    Packed,
}

struct Reader<'a> {
    outline: &'a Outline,
    precision: Precision,
    annotations: FxHashMap<TypeId, Node<'a>>,
    structs: FxHashMap<(TypeId, Layout), Rc<Struct>>,
}

pub fn precision(outline: &Outline) -> Precision {
    let first = outline.named("dx.entryPoints").next();
    let flags = first.and_then(|it| it.get(PROPERTIES)?.tagged(stage::tag::FLAGS)?.integer());
    let flags = Flags::from_bits_retain(flags.unwrap_or(0));
    Precision { is_native: flags.contains(Flags::NATIVE_LOW_PRECISION) }
}

/// The scalar, vector or matrix that a member's annotation says it holds. `None` for a struct.
fn annotated_numbers(annotation: Node, lanes: Option<u32>) -> Option<Type> {
    let number = annotation.tagged(tag::SCALAR)?.word()?;
    // The packed 8-bit types are words.
    let scalar = Scalar::from_number(number).unwrap_or(Scalar::U32);
    if let Some(shape) = annotation.tagged(tag::MATRIX) {
        let (rows, columns) = (shape.word_at(0)?, shape.word_at(1)?);
        let is_row_major = shape.word_at(2)? == ROW_MAJOR;
        return Some(Type::Matrix(Matrix { scalar, rows, columns, is_row_major }));
    }
    let lanes = annotation.tagged(tag::LANES).and_then(Node::word).or(lanes);
    Some(lanes.map_or(Type::Scalar(scalar), |lanes| Type::Vector(scalar, lanes)))
}

impl<'a> Reader<'a> {
    fn member_type(&mut self, id: TypeId, note: Node, layout: Layout, depth: u32) -> Option<Type> {
        let (inner, mut lengths) = self.outline.innermost(id);
        let stored = self.outline.types.get(inner)?;
        let lanes = if let outline::Type::Vector(lanes) = *stored { Some(lanes) } else { None };
        let ty = match annotated_numbers(note, lanes) {
            Some(numbers) => numbers,
            None => Type::Struct(self.structure(inner, layout, depth + 1)?),
        };
        // A vector or matrix that is no struct may be stored as arrays, which are its own.
        let scalars = match ty {
            _ if matches!(stored, outline::Type::Struct { .. }) => 1,
            Type::Vector(_, lanes) => lanes,
            Type::Matrix(matrix) => matrix.rows.saturating_mul(matrix.columns),
            _ => 1,
        };
        let mut held = lanes.unwrap_or(1);
        while held < scalars {
            held = held.saturating_mul(lengths.pop()?);
        }
        (lengths.len() < MOST_NESTING as usize).then_some(())?;
        Some(lengths.iter().rfold(ty, |element, &length| Type::Array(Rc::new(element), length)))
    }

    fn structure(&mut self, id: TypeId, layout: Layout, depth: u32) -> Option<Rc<Struct>> {
        if let Some(known) = self.structs.get(&(id, layout)) {
            return Some(known.clone());
        }
        let Some(outline::Type::Struct { name, members: types }) = self.outline.types.get(id)
        else {
            return None;
        };
        (depth <= MOST_NESTING).then_some(())?;
        let (mut members, mut end) = (Vec::new(), 0u32);
        // The struct's size comes first. An empty struct and a resource have no annotation.
        let notes =
            self.annotations.get(&id).copied().into_iter().flat_map(|it| it.items().skip(1));
        for (&id, note) in types.iter().zip(notes) {
            let ty = self.member_type(id, note, layout, depth)?;
            let offset = match layout {
                Layout::Rows => note.tagged(tag::OFFSET).and_then(Node::word).unwrap_or(0),
                Layout::Packed => {
                    end.checked_next_multiple_of(ty.packed_alignment(self.precision))?
                }
            };
            end = offset.saturating_add(ty.packed_size(self.precision));
            let fields = note.tagged(tag::BIT_FIELDS).into_iter().flat_map(Node::items);
            let width =
                |field: Node| field.tagged(tag::BIT_WIDTH).and_then(Node::word).unwrap_or(0);
            let bit_fields = fields.map(|field| (member_name(field), width(field))).collect();
            members.push(Member { name: member_name(note), offset, ty, bit_fields });
        }
        let name =
            PREFIXES.iter().fold(name.as_str(), |name, it| name.trim_start_matches(it)).into();
        let new = Rc::new(Struct { name, members });
        self.structs.insert((id, layout), new.clone());
        Some(new)
    }

    fn resource(&mut self, class: Class, node: Node<'a>) -> Option<Resource<'a>> {
        let kind = match class {
            Class::CBuffer => Kind::CBuffer,
            Class::Sampler => Kind::Sampler,
            Class::Srv | Class::Uav => Kind::numbered(node.word_at(field::KIND)?)?,
        };
        let name = node.get(field::NAME)?.text()?;
        let mut resource =
            Resource { class, kind, name, node, lanes: None, contents: None, used: Vec::new() };
        let symbol = node.get(field::SYMBOL).and_then(|it| self.outline.types.get(it.ty()?));
        let Some(&outline::Type::Pointer(symbol)) = symbol else { return Some(resource) };
        let (one, lengths) = self.outline.innermost(symbol);
        let annotation = self.annotations.get(&one).copied();
        match (kind, annotation) {
            (Kind::CBuffer | Kind::TBuffer, Some(annotation)) => {
                let ty = Type::Struct(self.structure(one, Layout::Rows, 0)?);
                // DXC marks nothing in a buffer of one variable, which is there as it is used.
                let count = ty.members().len();
                let is_used = |note: Node| count == 1 || note.tagged(tag::IS_USED).is_some();
                resource.used = annotation.items().skip(1).take(count).map(is_used).collect();
                resource.contents = Some(Contents { ty, lengths });
            }
            (Kind::StructuredBuffer, Some(_)) => {
                let ty = self.structure(one, Layout::Packed, 0)?.members.first()?.ty.clone();
                resource.contents = Some(Contents { ty, lengths });
            }
            _ if kind.is_typed() && kind != Kind::TBuffer => resource.lanes = self.lanes(one),
            _ => {}
        }
        Some(resource)
    }

    fn lanes(&self, resource: TypeId) -> Option<u32> {
        let outline::Type::Struct { members, .. } = self.outline.types.get(resource)? else {
            return None;
        };
        match self.outline.types[*members.first()?] {
            outline::Type::Vector(lanes @ 1..=4) => Some(lanes),
            outline::Type::Other => Some(1),
            _ => None,
        }
    }
}

fn member_name(annotation: Node) -> String {
    annotation.tagged(tag::NAME).and_then(Node::text).unwrap_or_default().into()
}

/// By class, then as they are listed. `None` if the metadata is malformed.
pub fn resources(outline: &Outline) -> Option<Vec<Resource<'_>>> {
    let (annotations, structs) = Default::default();
    let mut reader = Reader { outline, precision: precision(outline), annotations, structs };
    let lists = outline.named(annotations::NAME);
    for list in lists.filter(|list| list.word_at(0) == Some(annotations::STRUCTS)) {
        let items: Vec<Node> = list.items().skip(1).collect();
        for pair in items.chunks_exact(2) {
            reader.annotations.insert(pair[0].ty()?, pair[1]);
        }
    }
    let (table, mut all) = (outline.named("dx.resources").next(), Vec::new());
    for class in Class::ALL {
        let list = table.and_then(|table| table.get(class as usize));
        for node in list.into_iter().flat_map(Node::items) {
            all.push(reader.resource(class, node)?);
        }
    }
    Some(all)
}
