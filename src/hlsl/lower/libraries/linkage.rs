//! Functions that libraries export and import.
//!
//! A scalar, a vector or a matrix that only goes in is a value. All else is reached by a pointer,
//! and so is a result that is a struct or an array.

use super::mangle;
use crate::{
    dxil::shader_model::Stage,
    error::{Result, fail},
    ir::{Listed, POINTER, Ty, VOID, Value},
    lower::{
        Lowering,
        places::{Place, Record, Storage},
    },
    program::{FunctionId, Variable},
    types::{Modifiers, Numeric, Shape, Type},
};

fn by_value(parameter: &Variable) -> Option<Numeric> {
    parameter.ty.numeric().filter(|_| !parameter.has(Modifiers::OUT))
}

impl Lowering<'_> {
    /// A matrix is a struct of its rows.
    fn value_type(&mut self, numeric: Numeric) -> Ty {
        let (lane, columns) = (Ty::from(numeric.scalar), numeric.shape.columns());
        self.note_scalar(Some(numeric.scalar));
        match numeric.shape {
            Shape::Scalar => lane,
            Shape::Vector(_) => self.b.vector_type(lane, columns as usize),
            Shape::Matrix { rows, .. } => {
                let name = format!("%class.matrix.{}.{rows}.{columns}", numeric.scalar.exact());
                let ty = self.b.module.ty(name);
                if self.matrix_types.insert(ty) {
                    self.b
                        .module
                        .add(format_args!("{ty} = type {{ [{rows} x <{columns} x {lane}>] }}"));
                }
                ty
            }
        }
    }

    fn pack(&mut self, numeric: Numeric, lanes: &[Value]) -> Value {
        let ty = self.value_type(numeric);
        match numeric.shape {
            Shape::Scalar => lanes[0],
            Shape::Vector(_) => self.b.vector(lanes),
            Shape::Matrix { columns, .. } => lanes.chunks(columns as usize).enumerate().fold(
                ty.undefined(),
                |matrix, (index, row)| {
                    let row = self.b.vector(row);
                    self.b.instruction(
                        ty,
                        "insertvalue",
                        format_args!("{matrix}, {row}, 0, {index}"),
                        &[matrix, row],
                    )
                },
            ),
        }
    }

    fn unpack(&mut self, numeric: Numeric, value: Value) -> Vec<Value> {
        let (lane, columns) = (Ty::from(numeric.scalar), numeric.shape.columns() as usize);
        let rows = match numeric.shape {
            Shape::Scalar => return vec![value],
            Shape::Vector(_) => vec![value],
            Shape::Matrix { rows, .. } => {
                let row_type = self.b.vector_type(lane, columns);
                (0..rows).map(|row| self.b.extract(value, row_type, &[0, row])).collect()
            }
        };
        rows.into_iter().flat_map(|row| self.b.lanes(row, lane, columns)).collect()
    }

    /// A parameter that is a pointer, and the place that it points to.
    fn pointer_parameter(&mut self, ty: &Type) -> Result<(Value, Place)> {
        let pointer = self.b.fresh(POINTER);
        let record = Record::new(self.record_type(ty)?, pointer);
        Ok((self.by_reference(pointer, ty)?, Place::new(ty, Storage::Record(record))))
    }

    pub(super) fn export(&mut self, id: FunctionId, name: &str) -> Result {
        let function = &self.program.functions[id.0];
        let (result, mut parameters, mut places) = (&function.result, Vec::new(), Vec::new());
        let returned = (result.numeric().is_none() && *result != Type::Void)
            .then(|| self.pointer_parameter(result))
            .transpose()?;
        parameters.extend(returned.as_ref().map(|(pointer, _)| *pointer));
        self.begin_function(id);
        self.initialize_statics()?;
        for parameter in &function.parameters {
            let (value, place) = match by_value(parameter) {
                Some(numeric) => {
                    let ty = self.value_type(numeric);
                    let value = self.b.fresh(ty);
                    (value, Place::of_values(&parameter.ty, self.unpack(numeric, value)))
                }
                None => self.pointer_parameter(&parameter.ty)?,
            };
            let is_direct = parameter.has(Modifiers::OUT) || !parameter.is_assigned.get();
            parameters.push(value);
            places.push(if is_direct { place } else { self.copy_for(parameter, place)? });
        }
        let values = self.inline(id, places)?;
        returned.iter().try_for_each(|(_, place)| self.store(place, &values))?;
        let value = result.numeric().map(|numeric| self.pack(numeric, &values));
        self.b.terminate(format_args!(
            "ret {}",
            value.map_or(VOID.to_string(), |value| value.to_string())
        ));
        let symbol = self.b.module.symbol('@', &mangle::name(function, name));
        self.finish_function(&format!(
            "{} {symbol}({}) \"hlsl.export\"",
            value.map_or(VOID, |it| it.ty),
            Listed(&parameters)
        ));
        Ok(())
    }

    /// Calls a function that has no body, which another library must define.
    pub(in crate::lower) fn call_import(
        &mut self,
        id: FunctionId,
        places: &[Place],
    ) -> Result<Vec<Value>> {
        let function = &self.program.functions[id.0];
        if self.options.model.stage != Stage::Library {
            fail!(self.location, "'{}' is declared, but never defined", function.name);
        }
        let (result, mut arguments, mut copies) = (&function.result, Vec::new(), Vec::new());
        let returned = (result.numeric().is_none() && *result != Type::Void)
            .then(|| self.local_record(result))
            .transpose()?;
        arguments.extend(
            returned
                .as_ref()
                .map(|&(_, pointer)| self.by_reference(pointer, result))
                .transpose()?,
        );
        for (parameter, place) in function.parameters.iter().zip(places) {
            let values = self.load(place)?;
            if let Some(numeric) = by_value(parameter) {
                arguments.push(self.pack(numeric, &values));
                continue;
            }
            let (copy, pointer) = self.local_record(&parameter.ty)?;
            self.store(&copy, &values)?;
            arguments.push(self.by_reference(pointer, &parameter.ty)?);
            copies.extend(
                (parameter.has(Modifiers::OUT) && !place.is_constant()).then_some((copy, place)),
            );
        }
        let ty = result.numeric().map_or(VOID, |numeric| self.value_type(numeric));
        let symbol = *self.imports.entry(id.0).or_insert_with(|| {
            let symbol = self.b.module.symbol('@', &mangle::name(function, &function.name));
            self.b.module.add(format_args!(
                "declare {ty} {symbol}({}) convergent",
                Listed(arguments.iter().map(|it| it.ty))
            ));
            symbol
        });
        let value = self.b.call_symbol(symbol, ty, &arguments);
        for (copy, place) in copies {
            let values = self.load(&copy)?;
            self.store(place, &values)?;
        }
        match (result.numeric(), returned) {
            (Some(numeric), _) => Ok(self.unpack(numeric, value)),
            (None, returned) => returned.map_or(Ok(Vec::new()), |(place, _)| self.load(&place)),
        }
    }
}
