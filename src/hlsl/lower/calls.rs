//! Inlines a call: binds the parameters to places, and gathers what is returned.

use std::collections::BTreeMap;

use super::{Lowering, places::Place, statements::Enclosing};
use crate::{
    error::{Error, Result, fail},
    ir::{Block, Value},
    program::{Argument, Expr, FunctionId, Statement, Variable},
    types::{Modifiers, Type},
};

pub struct Frame {
    pub enclosing: Vec<Enclosing>,
    /// Where `return` leaves its value, and goes to. Made by the first one that is not the last statement.
    exit: Option<(Place, Block)>,
    result: Type,
}

/// An `out` argument, until the call has ended.
pub struct Pending<'e> {
    pub place: Place,
    pub outward: &'e Expr,
}

/// The positions of a call's arguments, in the order in which DXC computes them: a method's object
/// first, and then from right to left.
pub fn evaluation_order(count: usize, has_object: bool) -> impl Iterator<Item = usize> {
    let first_listed = usize::from(has_object);
    (0..first_listed).chain((first_listed..count).rev())
}

impl Lowering<'_> {
    pub(super) fn call(&mut self, id: FunctionId, arguments: &[Argument]) -> Result<Vec<Value>> {
        let function = &self.program.functions[id.0];
        let mut computed = BTreeMap::new();
        for position in evaluation_order(arguments.len(), function.is_method) {
            let argument = self.argument(&arguments[position], &function.parameters[position])?;
            computed.insert(position, argument);
        }
        let (mut places, mut pending) = (Vec::new(), Vec::new());
        for (place, copied) in computed.into_values() {
            pending.extend(copied.map(|copied| (copied, place.clone())));
            places.push(place);
        }
        let result = match function.body {
            Some(_) => self.inline(id, places)?,
            None => self.call_import(id, &places)?,
        };
        for (copied, copy) in pending {
            let values = self.load(&copy)?;
            self.copy_out(&copied, &values)?;
        }
        Ok(result)
    }

    pub(super) fn copy_out(&mut self, pending: &Pending, values: &[Value]) -> Result {
        let converted = self.value_from(&[values], pending.outward)?;
        self.store(&pending.place, &converted)
    }

    /// The value that an `out` or `inout` parameter starts with.
    pub(super) fn copy_in(
        &mut self,
        place: &Place,
        inward: Option<&Expr>,
    ) -> Result<Option<Vec<Value>>> {
        let Some(inward) = inward else { return Ok(None) };
        let values = self.load(place)?;
        self.value_from(&[&values], inward).map(Some)
    }

    fn argument<'e>(
        &mut self,
        argument: &'e Argument,
        parameter: &Variable,
    ) -> Result<(Place, Option<Pending<'e>>)> {
        let is_precise = parameter.has(Modifiers::PRECISE);
        Ok(match argument {
            Argument::Value(value) => (self.declared_place(parameter, value)?, None),
            Argument::Place(place) => {
                let place = self.place(place)?;
                // A method may change an object that is only a value, or a copy of a constant.
                let is_copied = place.is_constant()
                    && parameter.is_assigned.get()
                    && !place.ty.lengths().contains(&0);
                (
                    if is_copied {
                        self.copy_for(parameter, place)?
                    } else {
                        Place { is_precise: place.is_precise || is_precise, ..place }
                    },
                    None,
                )
            }
            Argument::Copied { place, inward, outward, parameter: ty } => {
                let (place, copy) =
                    (self.place(place)?, Place { is_precise, ..self.cleared_local(ty) });
                self.copy_in(&place, inward.as_ref())?
                    .into_iter()
                    .try_for_each(|values| self.store(&copy, &values))?;
                (copy, Some(Pending { place, outward }))
            }
        })
    }

    /// Lowers a function's body, with a place for each parameter. Gives its result.
    pub(super) fn inline(&mut self, id: FunctionId, places: Vec<Place>) -> Result<Vec<Value>> {
        let function = &self.program.functions[id.0];
        if !self.function.inlined.insert(id) {
            fail!(
                self.location,
                "'{}' calls itself, and a shader cannot be recursive",
                function.name
            );
        }
        function.result.check_value_size(self.location)?;
        self.function
            .variables
            .extend(function.parameters.iter().map(|parameter| parameter.id).zip(places));
        self.function.frames.push(Frame {
            enclosing: Vec::new(),
            exit: None,
            result: function.result.clone(),
        });
        self.enter_body(id);
        let (body, last_value) = match function.body.as_deref().unwrap_or_default() {
            [body @ .., Statement::Return(value)] => (body, value.as_ref()),
            body => (body, None),
        };
        self.statements(body)?;
        let mut result = last_value
            .map(|value| self.value(value))
            .transpose()?
            .unwrap_or_else(|| self.zero(&function.result));
        if let Some((place, exit)) = self.function.frames.pop().and_then(|frame| frame.exit) {
            self.store(&place, &result)?;
            self.b.enter(exit);
            result = self.load(&place)?;
        }
        if function.annotations.modifiers.contains(Modifiers::PRECISE) {
            self.b.require_precise(&result);
        }
        self.leave_body(id);
        self.function.inlined.remove(&id);
        Ok(result)
    }

    pub(super) fn return_statement(&mut self, value: Option<&Expr>) -> Result {
        let values = value.map(|value| self.value(value)).transpose()?.unwrap_or_default();
        let mut frame = self.function.frames.pop().ok_or(Error::Reported)?;
        let (place, exit) = frame
            .exit
            .get_or_insert_with(|| (self.cleared_local(&frame.result), self.b.block()))
            .clone();
        self.function.frames.push(frame);
        self.store(&place, &values)?;
        self.leave_loop(exit)
    }
}
