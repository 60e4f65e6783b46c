//! Where values lie in buffers.

use super::{Field, Numeric, Struct, Type};

/// The bytes of one register of a constant buffer.
pub const ROW: u32 = 16;
pub const WORD: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Structured and byte-address buffers, and `sizeof`: each scalar is aligned to its size.
    Raw,
    /// Constant buffers: a vector crosses no row. Structs, the elements of arrays and the vectors of
    /// matrices each start one, and what follows may fill the rest of their last.
    Constant,
}

#[derive(Default)]
pub struct Placement {
    offsets: Vec<u32>,
    size: u32,
    alignment: u32,
}

fn round_up(size: u32, unit: u32) -> u32 {
    size.checked_next_multiple_of(unit.max(1)).unwrap_or(u32::MAX)
}

impl Layout {
    fn placement(self, record: &Struct) -> &Placement {
        match self {
            Layout::Raw => &record.members().raw,
            Layout::Constant => &record.members().constant,
        }
    }

    pub fn offset(self, record: &Struct, field: usize) -> u32 {
        self.placement(record).offsets[field]
    }

    fn padded(self, size: u32) -> u32 {
        if self == Layout::Constant { round_up(size, ROW) } else { size }
    }

    /// The bytes from one element of an array to the next.
    pub fn stride(self, element: &Type) -> u32 {
        self.padded(self.size(element))
    }

    /// The bytes from one stored vector of a matrix to the next.
    pub fn vector_stride(self, numeric: Numeric) -> u32 {
        self.padded(numeric.stored_vectors().1 * numeric.scalar.stored_bytes())
    }

    /// Resources take no room.
    pub fn size(self, ty: &Type) -> u32 {
        match (ty, ty.numeric()) {
            (_, Some(numeric)) => {
                let (vectors, lanes) = numeric.stored_vectors();
                // In DXC's constant buffers, a 16-bit matrix ends where one of words would.
                let least =
                    if self == Layout::Constant && numeric.shape.is_matrix() { WORD } else { 0 };
                (vectors - 1) * self.vector_stride(numeric)
                    + lanes * numeric.scalar.stored_bytes().max(least)
            }
            (Type::Array(array), _) if array.length > 0 => {
                let last = self.size(&array.element);
                (array.length - 1).saturating_mul(self.padded(last)).saturating_add(last)
            }
            (Type::Struct(record), _) => self.placement(record).size,
            _ => 0,
        }
    }

    pub fn alignment(self, ty: &Type) -> u32 {
        match ty.innermost() {
            Type::Struct(record) => self.placement(record).alignment.max(1),
            other => other.scalar().map_or(1, |scalar| scalar.stored_bytes()),
        }
    }

    /// Where a value goes if the bytes before `end` are taken.
    pub fn next_offset(self, end: u32, ty: &Type) -> u32 {
        let (aligned, size) = (round_up(end, self.alignment(ty)), self.size(ty));
        if self == Layout::Raw || size == 0 {
            return aligned;
        }
        let is_one_vector = ty.numeric().is_some_and(|numeric| numeric.stored_vectors().0 == 1);
        let fits_in_row = is_one_vector && aligned % ROW + size <= ROW;
        if fits_in_row { aligned } else { round_up(aligned, ROW) }
    }

    pub(super) fn place(self, fields: &[Field]) -> Placement {
        let mut placement = Placement::default();
        for field in fields {
            let offset = self.next_offset(placement.size, &field.ty);
            placement.offsets.push(offset);
            placement.size = offset.saturating_add(self.size(&field.ty));
            placement.alignment = placement.alignment.max(self.alignment(&field.ty));
        }
        if self == Layout::Raw {
            placement.size = round_up(placement.size, placement.alignment);
        }
        placement
    }
}

/// The offsets of a constant buffer's variables, and its size. Those that are given no offset follow
/// all that are. Variables of minimum precision share no row with others.
pub fn place_variables(variables: &[(&Type, Option<u32>)]) -> (Vec<u32>, u32) {
    let layout = Layout::Constant;
    let ends =
        variables.iter().filter_map(|&(ty, given)| Some(given?.saturating_add(layout.size(ty))));
    let (mut end, mut row_is_minimal) = (ends.max().unwrap_or(0), false);
    let mut offsets = Vec::new();
    for &(ty, given) in variables {
        offsets.push(given.unwrap_or_else(|| {
            if !matches!(ty, Type::Array(_)) && layout.size(ty) > 0 {
                let is_minimal = ends_in_minimum_precision(ty);
                if std::mem::replace(&mut row_is_minimal, is_minimal) != is_minimal {
                    end = round_up(end, ROW);
                }
            }
            let offset = layout.next_offset(end, ty);
            end = offset.saturating_add(layout.size(ty));
            offset
        }));
    }
    (offsets, end)
}

fn ends_in_minimum_precision(ty: &Type) -> bool {
    match ty.innermost() {
        Type::Struct(record) => {
            record.members().fields.last().is_some_and(|last| ends_in_minimum_precision(&last.ty))
        }
        other => other.scalar().is_some_and(|scalar| scalar.is_minimum_precision()),
    }
}
