//! Names the variables of constant buffers and the elements of structured ones, as
//! `docs/reflection.md` describes.

use std::rc::Rc;

use super::{Lowering, resources::Binding};
use crate::{
    dxil::resource::Kind,
    ir::quoted,
    program::Variable,
    types::{Field, Object, Scalar, Shape, Type, layout::Layout},
};

/// What a binding holds.
pub enum Described {
    /// With their offsets.
    Buffer(Vec<(Rc<Variable>, u32)>),
    /// With the lengths of its array.
    Resource(Rc<Object>, Vec<u32>),
}

fn structure(name: &str, members: impl Iterator<Item = String>) -> String {
    format!(
        "!{{!\"struct\", !{}{}}}",
        quoted(name),
        members.map(|member| format!(", {member}")).collect::<String>()
    )
}

fn member(name: &str, offset: u32, ty: &str) -> String {
    format!("!{{!{}, i32 {offset}, {ty}}}", quoted(name))
}

fn is_listed(field: &Field) -> bool {
    field.ty.contents().has_numbers || !field.ty.contents().has_objects
}

impl Lowering<'_> {
    fn type_node(&mut self, ty: &Type, layout: Layout) -> String {
        if let Some(numeric) = ty.numeric() {
            let scalar = match numeric.scalar {
                Scalar::WideHalf => Scalar::Float,
                Scalar::Min10Float => Scalar::Min16Float,
                Scalar::Min12Int => Scalar::Min16Int,
                Scalar::PackedInt8 | Scalar::PackedUint8 => Scalar::Uint,
                other => other.exact(),
            };
            let order = if numeric.is_column_major() { "column_major" } else { "row_major" };
            return match numeric.shape {
                Shape::Scalar => format!("!{{!\"{scalar}\"}}"),
                Shape::Vector(lanes) => format!("!{{!\"{scalar}\", i32 {lanes}}}"),
                Shape::Matrix { rows, columns } => {
                    format!("!{{!\"{scalar}\", i32 {rows}, i32 {columns}, !\"{order}\"}}")
                }
            };
        }
        let record = match ty {
            Type::Array(array) => {
                return format!(
                    "!{{!\"array\", i32 {}, {}}}",
                    array.length,
                    self.type_node(&array.element, layout)
                );
            }
            Type::Struct(record) => record,
            _ => return structure("", std::iter::empty()),
        };
        let key = (record.scope, layout == Layout::Raw);
        if let Some(known) = self.described_structs.get(&key) {
            return known.clone();
        }
        let fields =
            record.members().fields.iter().enumerate().filter(|(_, field)| is_listed(field));
        let members = fields.map(|(index, field)| {
            let bit_fields = field
                .bit_fields
                .iter()
                .map(|it| format!(", !{{!{}, i32 {}}}", quoted(&it.name), it.bits.len()));
            member(
                &field.name,
                layout.offset(record, index),
                &(self.type_node(&field.ty, layout) + &bit_fields.collect::<String>()),
            )
        });
        let text = structure(&record.name, members);
        let node = self.b.module.node(|_| text);
        self.described_structs.entry(key).or_insert(node).clone()
    }

    pub(super) fn describe(&mut self, binding: &Binding) {
        let name = &binding.name;
        let description = match &binding.described {
            Described::Buffer(variables) => structure(
                name,
                variables.iter().map(|(it, offset)| {
                    member(&it.name, *offset, &self.type_node(&it.ty, Layout::Constant))
                }),
            ),
            Described::Resource(object, lengths) => {
                let ty = match (object.resource_kind(), &object.element) {
                    (Some(Kind::StructuredBuffer), Some(element)) => {
                        self.type_node(element, Layout::Raw)
                    }
                    (Some(Kind::CBuffer | Kind::TBuffer), Some(element)) => structure(
                        name,
                        [member(name, 0, &self.type_node(element, Layout::Constant))].into_iter(),
                    ),
                    _ => {
                        return drop(
                            self.described.insert(binding.order, format!("!{}", quoted(name))),
                        );
                    }
                };
                lengths.iter().fold(ty, |text, length| format!("{text}, i32 {length}"))
            }
        };
        self.described.insert(binding.order, format!("!{}, {description}", quoted(name)));
    }
}
