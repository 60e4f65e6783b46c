//! Finds the place of a variable, and makes those of static and group-shared ones.
//!
//! A shader is one function, so its static variables are that function's locals. Only in a library
//! that exports functions do those that change have to be globals.

use std::rc::Rc;

use super::{
    Lowering,
    places::{Cells, Memory, Place, Record, Storage},
};
use crate::{
    dxil::shader_model::Stage,
    error::{Result, fail},
    ir::{Builder, POINTER, SHARED_POINTER, word},
    program::{self, Expr, Variable},
    types::{Modifiers, Scalar, Type},
};

impl Lowering<'_> {
    pub(super) fn variable(&mut self, variable: &Rc<Variable>) -> Result<Place> {
        if let Some(known) =
            self.function.variables.get(&variable.id).or(self.module_variables.get(&variable.id))
        {
            return Ok(known.clone());
        }
        let mut place = match variable.storage {
            program::Storage::Uniform { buffer, .. } => return self.uniform(variable, buffer),
            program::Storage::GroupShared => self.group_shared(variable)?,
            program::Storage::Static => self.static_variable(variable)?,
            _ if variable.initializer.get().is_some() => self.static_variable(variable)?,
            _ => fail!(
                self.location,
                "'{}' belongs to another function, or has no value yet",
                variable.name
            ),
        };
        place.is_precise = variable.has(Modifiers::PRECISE);
        let is_global = matches!(variable.storage, program::Storage::GroupShared)
            || self.is_kept_between_calls(variable);
        let known =
            if is_global { &mut self.module_variables } else { &mut self.function.variables };
        Ok(known.entry(variable.id).or_insert(place).clone())
    }

    fn is_kept_between_calls(&self, variable: &Variable) -> bool {
        self.has_exports && variable.is_assigned.get() && !variable.ty.contents().has_objects
    }

    /// A struct stays whole where it may be an amplification shader's payload.
    fn group_shared(&mut self, variable: &Variable) -> Result<Place> {
        let define = |b: &mut Builder, ty: &dyn std::fmt::Display| {
            b.module.global(
                &variable.name,
                SHARED_POINTER,
                format_args!("internal addrspace(3) global {ty} undef"),
            )
        };
        if self.has_amplification && variable.ty.innermost().record().is_some() {
            let ty = self.record_type(&variable.ty)?;
            return Ok(Place::new(
                &variable.ty,
                Storage::Record(Record::new(ty, define(&mut self.b, &ty))),
            ));
        }
        Ok(self.allocate(&variable.ty, None, |b, shape, _| Memory {
            pointer: define(b, &shape),
            shape,
            is_constant: false,
        }))
    }

    /// It starts as its initializer if that is a constant, and else as zero.
    fn static_variable(&mut self, variable: &Variable) -> Result<Place> {
        let (ty, initializer) = (&variable.ty, variable.initializer.get());
        let values = initializer
            .filter(|it| it.constant().is_some())
            .map(|it| self.value(it))
            .transpose()?;
        if let Some(values) = values.clone().filter(|_| !variable.is_assigned.get()) {
            return self.settle(ty, values);
        }
        let is_global = self.is_kept_between_calls(variable);
        let is_only_function = self.options.model.stage != Stage::Library;
        Ok(self.allocate(ty, values, |b, shape: Cells, own| {
            let contents =
                if own.is_empty() { format!("{shape} zeroinitializer") } else { shape.filled(own) };
            // An array's first values are data, and no code.
            if is_global || shape.is_in_array && shape.ty.bits() > 0 && is_only_function {
                let pointer = b.module.global(
                    &variable.name,
                    POINTER,
                    format_args!("internal global {contents}"),
                );
                return Memory { pointer, shape, is_constant: false };
            }
            let pointer = b.variable(shape);
            if shape.ty.bits() > 0 {
                b.in_prologue(|b| b.effect(format_args!("store {contents}, {pointer}")));
            }
            Memory { pointer, shape, is_constant: false }
        }))
    }

    /// Runs the initializers that are no constants, in the order of their declarations.
    pub(super) fn initialize_statics(&mut self) -> Result {
        for variable in &self.program.globals {
            let Some(value) = variable
                .initializer
                .get()
                .filter(|it| it.constant().is_none() && it.ty != Type::String)
            else {
                continue;
            };
            if self.is_kept_between_calls(variable) {
                self.initialize_once(variable, value)?;
            } else {
                let place = self.declared_place(variable, value)?;
                self.function.variables.insert(variable.id, place);
            }
        }
        Ok(())
    }

    /// Initializes a static variable the first time that the code comes here.
    pub(super) fn initialize_once(&mut self, variable: &Rc<Variable>, value: &Expr) -> Result {
        let flag_id = usize::MAX - variable.id;
        let known =
            self.function.variables.get(&flag_id).or(self.module_variables.get(&flag_id)).cloned();
        let flag =
            known.unwrap_or_else(|| self.new_flag(flag_id, self.is_kept_between_calls(variable)));
        let was_set = self.load(&flag)?[0];
        let (is_first, [first, after]) =
            (self.b.compare("eq", was_set, word(0)), [self.b.block(), self.b.block()]);
        self.b.branch(is_first, [first, after], "");
        self.b.enter(first);
        let (place, values) = (self.variable(variable)?, self.value(value)?);
        self.store(&flag, &[word(1)])?;
        self.store(&place, &values)?;
        self.b.enter(after);
        Ok(())
    }

    /// A word that starts as zero. Its id is that of no variable.
    pub(super) fn new_flag(&mut self, id: usize, is_global: bool) -> Place {
        let flag = self.allocate(&Scalar::Uint.into(), None, |b, shape, _| {
            let pointer = match is_global {
                true => b.module.global(
                    "is.initialized",
                    POINTER,
                    format_args!("internal global {}", word(0)),
                ),
                false => b.variable(shape),
            };
            if !is_global {
                b.in_prologue(|b| b.store(word(0), pointer, pointer));
            }
            Memory { pointer, shape, is_constant: false }
        });
        let known =
            if is_global { &mut self.module_variables } else { &mut self.function.variables };
        known.entry(id).or_insert(flag).clone()
    }
}
