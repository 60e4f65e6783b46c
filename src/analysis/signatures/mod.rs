//! Reads `!dx.semantic.signatures`, and gives each element its place.

pub mod accesses;
mod dependence;
pub mod usage;

use rustc_hash::FxHashMap;

use super::target;
use crate::{
    dxil::{
        numbered::Numbered,
        shader_model::Stage,
        signature::{
            COLUMNS, Element, Interpolation, Place, Point, ROWS, STREAMS, Side, Signatures,
            packing::{self, Conflict},
            semantic::{Role, Semantic},
        },
    },
    llvm::{self, Function, Metadata, Module},
};

pub const METADATA: &str = "dx.semantic.signatures";

const LONGEST_NAME: usize = 64;
/// The row and the column of an element with no place.
const UNPLACED: i64 = -1;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(
        "each node of !{METADATA} must be a function, its inputs, its outputs and optionally its \
         patch constants or primitive outputs"
    )]
    Table,
    #[error("!{METADATA} lists this function twice")]
    Repeated,
    #[error("the {0} signature must be a list of elements, or null")]
    List(&'static str),
    #[error("a {0} shader has no {1} signature")]
    NoSignature(Stage, &'static str),
    #[error("{side} element {index}{name}: {fault}")]
    Element { side: &'static str, index: usize, name: String, fault: Fault },
}

/// What is wrong with one element.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("expected a node of 13 operands")]
    Operands,
    #[error("its {0} is invalid: expected {1}")]
    Field(&'static str, String),
    #[error("a semantic name has 1 to {LONGEST_NAME} letters, digits and underscores")]
    Name,
    #[error("a semantic name cannot end in a digit: its number goes in the list of indices")]
    NameEndsInDigit,
    #[error("there is no such system value")]
    Unknown,
    #[error("this stage cannot have that semantic in this signature")]
    NotHere,
    #[error("this system value has no place, so its row and column must be -1")]
    Placed,
    #[error(transparent)]
    Packing(Conflict),
}

fn number(field: Option<Metadata>) -> Option<u32> {
    field?.as_uint()?.try_into().ok()
}

fn within(
    what: &'static str,
    field: Option<Metadata>,
    least: u32,
    most: u32,
) -> Result<u32, Fault> {
    let expected = || if least == most { least.to_string() } else { format!("{least} to {most}") };
    let valid = number(field).filter(|number| (least..=most).contains(number));
    valid.ok_or_else(|| Fault::Field(what, expected()))
}

fn member<T: Numbered>(what: &'static str, field: Option<Metadata>) -> Result<T, Fault> {
    let expected = || format!("{} to {}", T::ALL[0].number(), T::ALL[T::ALL.len() - 1].number());
    number(field).and_then(T::from_number).ok_or_else(|| Fault::Field(what, expected()))
}

fn semantic_name(field: Option<Metadata>) -> Result<String, Fault> {
    let name = field.and_then(Metadata::as_string).ok_or(Fault::Name)?;
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word || !(1..=LONGEST_NAME).contains(&name.len()) {
        return Err(Fault::Name);
    }
    if name.ends_with(|c: char| c.is_ascii_digit()) {
        Err(Fault::NameEndsInDigit)
    } else {
        Ok(name)
    }
}

fn semantic_indices(list: Option<Metadata>, rows: u32) -> Result<Vec<u32>, Fault> {
    let indices = list.and_then(|list| list.as_node()?.into_iter().map(number).collect());
    let fits = |indices: &Vec<u32>| indices.len() == rows as usize;
    let expected = || format!("a number for each of its {rows} rows");
    indices.filter(fits).ok_or_else(|| Fault::Field("list of indices", expected()))
}

fn place(row: Option<Metadata>, column: Option<Metadata>) -> Result<Option<Place>, Fault> {
    let is_unplaced = |field: Option<Metadata>| {
        field.and_then(|field| field.as_constant()?.as_int()) == Some(UNPLACED)
    };
    if is_unplaced(row) && is_unplaced(column) {
        return Ok(None);
    }
    let row = within("start row", row, 0, ROWS - 1)?;
    Ok(Some(Place { row, column: within("start column", column, 0, COLUMNS - 1)? }))
}

/// Sets what the element's name means at this point. `kind` is what the front end says it means.
fn interpret(element: &mut Element, kind: Semantic, point: Point) -> Result<(), Fault> {
    let spelled = Semantic::spelled(&element.name).ok_or(Fault::Unknown)?;
    element.role = spelled.role(point).ok_or(Fault::NotHere)?;
    if element.role != Role::Arbitrary {
        (element.semantic, element.name) = (spelled, spelled.to_string());
    }
    if kind != spelled && kind != element.semantic {
        return Err(Fault::Field("semantic kind", format!("{} for this name", spelled.number())));
    }
    if element.role == Role::Unpacked && element.place.is_some() {
        return Err(Fault::Placed);
    }
    Ok(())
}

/// Elements of different modes share no row, so the stages before a pixel shader need the mode too.
fn settle_interpolation(element: &mut Element, point: Point) {
    let is_to_be_packed = element.place.is_none() && element.role != Role::Unpacked;
    if is_to_be_packed || matches!(point, Point::PixelInput | Point::MeshPrimitive) {
        if element.interpolation == Interpolation::Undefined {
            element.interpolation = element.default_interpolation(point);
        }
        if element.semantic == Semantic::Position {
            element.interpolation = element.interpolation.without_perspective();
        }
    }
}

fn element(fields: &[Option<Metadata>], index: u32, point: Point) -> Result<Element, Fault> {
    let &[id, name, scalar, kind, indices, mode, rows, columns, row, column, used, indexed, stream] =
        fields
    else {
        return Err(Fault::Operands);
    };
    within("id", id, index, index)?;
    let indices = semantic_indices(indices, within("number of rows", rows, 1, ROWS)?)?;
    let columns = within("number of columns", columns, 1, COLUMNS)?;
    let mask = |what, field| within(what, field, 0, (1 << COLUMNS) - 1).map(|mask| mask as u8);
    let last_stream = if point == Point::GeometryOutput { STREAMS - 1 } else { 0 };
    let mut element = Element {
        interpolation: member("interpolation mode", mode)?,
        place: place(row, column)?,
        stream: within("stream", stream, 0, last_stream)?,
        ..Element::new(&semantic_name(name)?, member("component type", scalar)?, indices, columns)
    };
    element.used = mask("usage mask", used)? & element.all_columns();
    element.indexed = mask("dynamic index mask", indexed)? & element.all_columns();
    interpret(&mut element, member("semantic kind", kind)?, point)?;
    settle_interpolation(&mut element, point);
    Ok(element)
}

fn signature(
    module: &Module,
    list: Metadata,
    stage: Stage,
    side: Side,
) -> Result<Vec<Element>, Problem> {
    let nodes = list.as_node().ok_or(Problem::List(side.name(stage)))?;
    if nodes.is_empty() {
        return Ok(Vec::new());
    }
    let point = Point::of(stage, side).ok_or(Problem::NoSignature(stage, side.name(stage)))?;
    let fields = |index: usize| nodes[index].and_then(Metadata::as_node).unwrap_or_default();
    let blame = |index, fault| {
        let name = fields(index).get(1).and_then(|&name| name?.as_string());
        let name = name.map_or(String::new(), |name| format!(" ({name:?})"));
        Problem::Element { side: side.name(stage), index, name, fault }
    };
    let read = |index| element(&fields(index), index as u32, point).map_err(|it| blame(index, it));
    let mut elements = (0..nodes.len()).map(read).collect::<Result<Vec<_>, _>>()?;
    let is_tight = target::is_set(module, target::TIGHT_SIGNATURES);
    packing::pack(&mut elements, point, target::has_native_16_bits(module), is_tight)
        .map_err(|(index, conflict)| blame(index, Fault::Packing(conflict)))?;
    Ok(elements)
}

/// The lists of elements that each function has, in the order of [`Side::ALL`].
pub struct Table<'m> {
    module: &'m Module,
    lists: FxHashMap<Function, Vec<Option<Metadata>>>,
}

impl<'m> Table<'m> {
    pub fn read(module: &'m Module) -> Table<'m> {
        let mut lists = FxHashMap::default();
        for node in module.named_metadata(METADATA) {
            let fields = node.as_node().unwrap_or_default();
            let function = fields.first().map(|&it| it.map(|it| it.as_constant()?.as_function()));
            match (function, fields.len()) {
                // The function has been removed as unused.
                (Some(None), _) => {}
                (Some(Some(Some(function))), 3 | 4) => {
                    if lists.insert(function, fields[1..].to_vec()).is_some() {
                        module.error(function, Problem::Repeated);
                    }
                }
                _ => module.error(llvm::Place::Module, Problem::Table),
            }
        }
        Table { module, lists }
    }

    /// An entry point's signatures. One that is at fault is reported and left empty.
    pub fn signatures_of(&self, function: Function, stage: Stage) -> Signatures {
        let mut signatures = Signatures::default();
        let lists = self.lists.get(&function).into_iter().flatten();
        for (side, &list) in Side::ALL.into_iter().zip(lists) {
            match list.map(|list| signature(self.module, list, stage, side)) {
                Some(Ok(elements)) => signatures[side] = elements,
                Some(Err(why)) => self.module.error(function, why),
                None => {}
            }
        }
        signatures
    }
}
