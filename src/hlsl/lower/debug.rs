//! Describes functions, variables and their types to a debugger, under `-Zi`.
//!
//! A type's leaves lie one after another with no padding, and a matrix row by row. Objects take no room.

use rustc_hash::FxHashMap;

use super::{
    Lowering,
    places::{Part, Place, Storage},
};
use crate::{
    ir::{Listed, Operand, Value, quoted},
    program::{FunctionId, Variable},
    types::{Leaf, Numeric, Scalar, Shape, Type},
};

/// Each value of a variable that is in no memory takes a record, so a longer one is not shown.
const MOST_VALUES: usize = 64;

#[derive(Default)]
pub struct Nodes {
    /// By the scopes of structs, and by the names of other types.
    types: FxHashMap<(usize, String), String>,
    inlined: FxHashMap<FunctionId, String>,
}

fn scalar_bits(scalar: Scalar) -> u64 {
    if scalar == Scalar::Bool { 32 } else { scalar.bits().into() }
}

/// Knows the size of each struct once, as structs may nest many times over.
#[derive(Default)]
struct Sizes(FxHashMap<usize, u64>);

impl Sizes {
    fn bits(&mut self, ty: &Type) -> u64 {
        match (ty, ty.numeric()) {
            (_, Some(numeric)) => scalar_bits(numeric.scalar) * u64::from(numeric.lanes()),
            (Type::Array(array), _) => {
                self.bits(&array.element).saturating_mul(array.length.into())
            }
            (Type::Struct(record), _) => self.0.get(&record.scope).copied().unwrap_or_else(|| {
                let fields = record.members().fields.iter();
                let bits =
                    fields.fold(0, |sum: u64, field| sum.saturating_add(self.bits(&field.ty)));
                *self.0.entry(record.scope).or_insert(bits)
            }),
            _ => 0,
        }
    }
}

fn bits(ty: &Type) -> u64 {
    Sizes::default().bits(ty)
}

fn basic_type(scalar: Scalar) -> String {
    let encoding = if scalar == Scalar::Bool {
        "boolean"
    } else {
        scalar.choose(["float", "signed", "unsigned"])
    };
    format!(
        "!DIBasicType(name: \"{scalar}\", size: {}, encoding: DW_ATE_{encoding})",
        scalar_bits(scalar)
    )
}

/// A struct or a class of members, each with its name, its type and its size.
fn composite(tag: &str, name: &str, members: Vec<(String, String, u64)>) -> String {
    let mut end = 0u64;
    let member = |(name, ty, size): (String, String, u64)| {
        let offset = end;
        end = end.saturating_add(size);
        format!(
            "!DIDerivedType(tag: DW_TAG_member, name: {}, baseType: {ty}, size: {size}, offset: {offset})",
            quoted(&name)
        )
    };
    let members: Vec<String> = members.into_iter().map(member).collect();
    format!(
        "!DICompositeType(tag: DW_TAG_{tag}_type, name: {}, size: {end}, elements: !{{{}}})",
        quoted(name),
        Listed(&members)
    )
}

/// Vectors and matrices are classes whose members are their lanes, as debuggers know them from DXC.
fn numeric_type(numeric: Numeric) -> String {
    let scalar = numeric.scalar;
    let (name, lanes): (String, Vec<String>) = match numeric.shape {
        Shape::Scalar => return basic_type(scalar),
        Shape::Vector(count @ ..=4) => (
            format!("vector<{scalar}, {count}>"),
            "xyzw".chars().take(count as usize).map(String::from).collect(),
        ),
        Shape::Vector(count) => (
            format!("vector<{scalar}, {count}>"),
            (0..count).map(|lane| format!("c{lane}")).collect(),
        ),
        Shape::Matrix { rows, columns } => {
            let lane = |lane: u32| format!("_{}{}", lane / columns + 1, lane % columns + 1);
            (
                format!("matrix<{scalar}, {rows}, {columns}>"),
                (0..rows * columns).map(lane).collect(),
            )
        }
    };
    composite(
        "class",
        &name,
        lanes.into_iter().map(|lane| (lane, basic_type(scalar), scalar_bits(scalar))).collect(),
    )
}

/// Calls a step with each part of a type: its leaves, its size, and whether its bits lie together.
/// Those of a struct's member in an array do not.
fn for_each_piece(ty: &Type, step: &mut impl FnMut(u64, u64, bool)) {
    match (ty, ty.contents().parts) {
        (_, 0) => {}
        (_, 1) => step(ty.contents().leaves, bits(ty), true),
        (Type::Struct(record), _) => {
            record.members().fields.iter().for_each(|field| for_each_piece(&field.ty, step))
        }
        (_, parts) => {
            (0..parts).for_each(|part| step(0, if part == 0 { bits(ty) } else { 0 }, false))
        }
    }
}

/// What holds a piece of a variable, and the piece's size.
type Piece = (Option<Value>, u64);

fn values_of(ty: &Type, values: &[Value]) -> Vec<Piece> {
    let piece =
        |(leaf, &value): (&Leaf, &Value)| (Some(value), leaf.scalar().map_or(0, scalar_bits));
    if ty.leaf_count() > MOST_VALUES {
        Vec::new()
    } else {
        ty.leaves().iter().zip(values).map(piece).collect()
    }
}

/// The locals that hold a variable's parts, and nothing else.
fn addresses_of(ty: &Type, parts: &[Part]) -> Vec<Piece> {
    let (mut parts, mut pieces) = (parts.iter(), Vec::new());
    for_each_piece(ty, &mut |leaves, size, is_together| {
        let address = match parts.next() {
            Some(Part::Memory(memory))
                if is_together && u64::from(memory.shape.count) == leaves =>
            {
                Some(memory.pointer)
            }
            _ => None,
        };
        pieces.push((address.filter(|it| matches!(it.operand, Operand::Register(_))), size));
    });
    pieces
}

impl Lowering<'_> {
    fn debug_type(&mut self, ty: &Type) -> String {
        let key =
            (ty.innermost().record().map_or(usize::MAX, |record| record.scope), ty.to_string());
        if let Some(known) = self.debug.types.get(&key) {
            return known.clone();
        }
        let text = match (ty, ty.numeric()) {
            (_, Some(numeric)) => numeric_type(numeric),
            (Type::Void | Type::String, _) => return "null".into(),
            (Type::Array(_), _) => {
                let ranges: Vec<_> = ty
                    .lengths()
                    .iter()
                    .map(|count| format!("!DISubrange(count: {count})"))
                    .collect();
                let element = self.debug_type(ty.innermost());
                format!(
                    "!DICompositeType(tag: DW_TAG_array_type, baseType: {element}, size: {}, elements: !{{{}}})",
                    bits(ty),
                    Listed(&ranges)
                )
            }
            (Type::Struct(record), _) => {
                let fields = record.members().fields.iter();
                let members = fields
                    .map(|field| (field.name.clone(), self.debug_type(&field.ty), bits(&field.ty)));
                composite("structure", &record.name, members.collect())
            }
            _ => composite("class", &key.1, Vec::new()),
        };
        let node = self.b.module.node(|_| text);
        self.debug.types.entry(key).or_insert(node).clone()
    }

    fn subprogram(&mut self, id: FunctionId) -> String {
        let function = &self.program.functions[id.0];
        let types =
            [&function.result].into_iter().chain(function.parameters.iter().map(|it| &it.ty));
        let types: Vec<String> = types.map(|ty| self.debug_type(ty)).collect();
        let name = [&function.owners[..], std::slice::from_ref(&function.name)].concat().join("::");
        self.b.subprogram(&name, function.annotations.location, &types.join(", "))
    }

    /// Starts a function of the module, which stands for this one of the source.
    pub(super) fn begin_function(&mut self, id: FunctionId) {
        if self.b.lines.is_some() {
            let (subprogram, location) =
                (self.subprogram(id), self.program.functions[id.0].annotations.location);
            self.b.location = location;
            self.b.enter_function(&subprogram, location);
            self.function.root = Some(id);
        }
    }

    /// Starts the scope of a function's body, whose parameters have their places.
    pub(super) fn enter_body(&mut self, id: FunctionId) {
        if self.b.lines.is_none() {
            return;
        }
        let function = &self.program.functions[id.0];
        if self.function.root != Some(id) {
            let subprogram =
                self.debug.inlined.get(&id).cloned().unwrap_or_else(|| self.subprogram(id));
            self.b.enter_function(
                self.debug.inlined.entry(id).or_insert(subprogram),
                function.annotations.location,
            );
        }
        self.b.location = function.annotations.location;
        (1..)
            .zip(&function.parameters)
            .for_each(|(argument, parameter)| self.describe_variable(parameter, argument));
    }

    pub(super) fn leave_body(&mut self, id: FunctionId) {
        if self.function.root != Some(id) {
            self.b.leave_scope();
        }
        self.b.location = self.location;
    }

    /// Says where a variable of the present scope is. `argument` counts from 1, and is 0 for a local.
    pub(super) fn describe_variable(&mut self, variable: &Variable, argument: usize) {
        let Some(place) = self.b.lines.as_ref().and(self.function.variables.get(&variable.id))
        else {
            return;
        };
        let Place { ty, storage, bits: bit_field, selection, .. } = place.clone();
        let is_whole = bit_field.is_none() && selection.is_none();
        let (kind, pieces) = match &storage {
            Storage::Values(values, first) if is_whole => {
                ("value", values_of(&ty, &values[*first..]))
            }
            Storage::Parts(parts) if is_whole => {
                ("declare", addresses_of(&ty, &parts.all[parts.first..]))
            }
            _ => return,
        };
        let (node, whole) = (self.debug_type(&ty), bits(&ty));
        let Some(node) =
            self.b.local_variable(&variable.name, variable.annotations.location, argument, &node)
        else {
            return;
        };
        let mut offset = 0;
        for (holder, size) in pieces.into_iter().filter(|&(_, size)| size > 0) {
            let fragment = if size == whole {
                String::new()
            } else {
                format!("DW_OP_LLVM_fragment, {offset}, {size}")
            };
            holder
                .into_iter()
                .for_each(|holder| self.b.record_variable(kind, holder, &node, &fragment));
            offset += size;
        }
    }
}
