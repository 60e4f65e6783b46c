//! Memory that ops and other functions reach by pointer, and that so keeps its struct's type.

use super::{Lane, Place, Selection, Storage};
use crate::{
    error::{Result, fail},
    ir::{Builder, I32, Listed, Ty, Value, word},
    lower::Lowering,
    types::{Numeric, Scalar, Shape, Type},
};

#[derive(Clone)]
pub struct Record {
    pub ty: Ty,
    pub pointer: Value,
    /// The indices of a `getelementptr`.
    pub path: Vec<Value>,
    pub is_constant: bool,
}

fn cell_type(scalar: Scalar) -> Ty {
    if scalar == Scalar::Bool { I32 } else { scalar.into() }
}

/// DXIL has no arrays of arrays, so such an element is the one field of a struct.
fn is_wrapped(element: &Type) -> bool {
    matches!(element, Type::Array(_)) || element.numeric().is_some_and(|it| it.shape.is_matrix())
}

impl Record {
    pub fn step_into(&mut self, element: &Type, index: Value) {
        self.path.push(index);
        self.path.extend(is_wrapped(element).then_some(word(0)));
    }
    pub fn new(ty: Ty, pointer: Value) -> Record {
        Record { ty, pointer, path: vec![word(0)], is_constant: false }
    }

    pub fn address(&self, b: &mut Builder) -> Value {
        b.address(self.ty, self.pointer, &self.path)
    }

    pub fn lane_address(&self, b: &mut Builder, whole: Numeric, lane: Lane) -> Value {
        let (vector, place) = whole.in_stored_order(lane.row, lane.column);
        let cell =
            (whole.shape != Shape::Scalar).then(|| b.step(vector, whole.stored_vectors().1, place));
        b.address(self.ty, self.pointer, &[&self.path, cell.as_slice()].concat())
    }

    pub(super) fn load(&self, b: &mut Builder, selection: &Selection) -> Vec<Value> {
        let scalar = selection.whole.scalar;
        let load = |&lane: &Lane| {
            let address = self.lane_address(b, selection.whole, lane);
            let value = b.load(cell_type(scalar), address);
            if scalar == Scalar::Bool { b.is_nonzero(value) } else { value }
        };
        selection.lanes.iter().map(load).collect()
    }

    pub(super) fn store(&self, b: &mut Builder, selection: &Selection, values: &[Value]) {
        let scalar = selection.whole.scalar;
        for (&lane, &value) in selection.lanes.iter().zip(values) {
            let address = self.lane_address(b, selection.whole, lane);
            let value =
                if scalar == Scalar::Bool { b.convert(value, scalar, Scalar::Uint) } else { value };
            b.store(value, address, self.pointer);
        }
    }
}

impl Lowering<'_> {
    /// A matrix is an array of its lanes, in their stored order.
    pub(in crate::lower) fn record_type(&mut self, ty: &Type) -> Result<Ty> {
        if let Some(numeric) = ty.numeric() {
            let (lane, count) = (cell_type(numeric.scalar), numeric.lanes());
            self.note_scalar(Some(numeric.scalar));
            return Ok(match numeric.shape {
                Shape::Scalar => lane,
                Shape::Vector(_) => self.b.vector_type(lane, count as usize),
                Shape::Matrix { .. } => self.b.module.ty(format!("[{count} x {lane}]")),
            });
        }
        match ty {
            Type::Array(array) => {
                let mut element = self.record_type(&array.element)?;
                if is_wrapped(&array.element) {
                    element = self.b.module.named_structure("element", element);
                }
                Ok(self.b.module.ty(format!("[{} x {element}]", array.length)))
            }
            Type::Struct(record) if !self.record_types.contains_key(&record.scope) => {
                let fields = record
                    .members()
                    .fields
                    .iter()
                    .map(|it| self.record_type(&it.ty))
                    .collect::<Result<Vec<_>>>()?;
                let name = self.b.module.symbol('%', &format!("struct.{}", record.name));
                self.b.module.add(format_args!("{name} = type {{ {} }}", Listed(&fields)));
                Ok(*self.record_types.entry(record.scope).or_insert(Ty::Other(name)))
            }
            Type::Struct(record) => Ok(self.record_types[&record.scope]),
            _ => fail!(self.location, "a '{ty}' cannot be passed to another shader or library"),
        }
    }

    pub(in crate::lower) fn local_record(&mut self, ty: &Type) -> Result<(Place, Value)> {
        let record_type = self.record_type(ty)?;
        let pointer = self.b.variable(record_type);
        Ok((Place::new(ty, Storage::Record(Record::new(record_type, pointer))), pointer))
    }

    /// A pointer as an argument or a parameter, which names the type that it points to.
    pub(in crate::lower) fn by_reference(&mut self, pointer: Value, ty: &Type) -> Result<Value> {
        let record_type = self.record_type(ty)?;
        Ok(Value {
            ty: self.b.module.ty(format!("{} byref({record_type})", pointer.ty)),
            ..pointer
        })
    }
}
