//! Instances of templates. Each checks the template's syntax anew.

use std::rc::Rc;

use super::{
    Checker, Context,
    scopes::Symbol,
    templates::{Given, Instance, Parameters, Pattern, TemplateId},
};
use crate::{
    error::{Error, Result, fail},
    input::Location,
    limits,
    program::{Expr, ExprKind, FunctionId, Variable},
    syntax::tree::{self, Declaration, Name, Segment, TemplateParameter},
    types::{Modifiers, Number, Scalar, Type},
};

/// The name of an instance could double at each level of nesting.
const LONGEST_NAME: usize = 256;

impl<'s> Checker<'s, '_> {
    fn bind_parameter(
        &mut self,
        parameter: &'s TemplateParameter<'s>,
        given: &Given,
        location: Location,
    ) -> Result {
        let symbol = match (&parameter.value_type, given) {
            (None, Given::Type(ty)) => Symbol::Type(ty.clone()),
            (Some(name), &Given::Value(value)) => {
                let (ty, literal) =
                    (self.type_named(name)?, ExprKind::Constant([Number::Int(value)].into()));
                Symbol::Constant(
                    self.cast(Expr::new(Scalar::LiteralInt.into(), location, literal), &ty)?,
                )
            }
            _ => fail!(
                location,
                "'{given}' cannot be the template's argument '{}'",
                parameter.name.text
            ),
        };
        self.scopes.set(self.context.scope, parameter.name.text, symbol);
        Ok(())
    }

    /// Runs a step where the template stands, with the first of its parameters bound.
    pub(super) fn in_instance<T>(
        &mut self,
        id: TemplateId,
        parameters: Parameters<'s>,
        given: &[Given],
        location: Location,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let template_depth = self.context.template_depth + 1;
        if template_depth > limits::TEMPLATE_NESTING {
            fail!(
                location,
                "templates are instantiated more than {} levels deep",
                limits::TEMPLATE_NESTING
            );
        }
        self.elsewhere(
            Context { template_depth, ..self.templates[id].context.clone() },
            |checker| {
                checker.in_new_scope(|checker| {
                    parameters
                        .iter()
                        .zip(given)
                        .try_for_each(|(it, given)| checker.bind_parameter(it, given, location))?;
                    step(checker)
                })
            },
        )
    }

    /// Fills the arguments that are missing with their defaults.
    pub(super) fn complete_arguments(
        &mut self,
        id: TemplateId,
        known: Vec<Option<Given>>,
        location: Location,
    ) -> Result<Vec<Given>> {
        let (name, declarations) = (self.templates[id].name, self.templates[id].parameters.clone());
        if known.len() > declarations[0].len() {
            fail!(location, "'{name}' takes {} template arguments", declarations[0].len());
        }
        let mut given = Vec::new();
        for (position, parameter) in declarations[0].iter().enumerate() {
            let default = declarations
                .iter()
                .find_map(|&all| Some((all, all.get(position)?.default.as_ref()?)));
            let next = match (known.get(position).cloned().flatten(), default) {
                (Some(known), _) => known,
                (None, Some((all, default))) => {
                    self.in_instance(id, all, &given, location, |checker| {
                        checker.template_argument(default)
                    })?
                }
                (None, None) => fail!(
                    location,
                    "the template argument '{}' of '{name}' is missing",
                    parameter.name.text
                ),
            };
            given.push(next);
        }
        Ok(given)
    }

    /// Otherwise counts a new one.
    fn known_instance(
        &mut self,
        id: TemplateId,
        given: &[Given],
        location: Location,
    ) -> Result<Option<Instance>> {
        if let Some((_, instance)) =
            self.templates[id].instances.iter().find(|(known, _)| known == given)
        {
            return Ok(Some(instance.clone()));
        }
        self.instance_count += 1;
        match self.instance_count > limits::TEMPLATE_INSTANCES {
            true if self.messages.errors > 0 => Err(Error::Reported),
            true => {
                fail!(location, "templates have more than {} instances", limits::TEMPLATE_INSTANCES)
            }
            false => Ok(None),
        }
    }

    pub(super) fn instantiate_function(
        &mut self,
        id: TemplateId,
        written: &'s tree::Function<'s>,
        given: Vec<Given>,
        location: Location,
    ) -> Result<FunctionId> {
        if let Some(Instance::Function(known)) = self.known_instance(id, &given, location)? {
            return Ok(known);
        }
        let function = self.in_instance(
            id,
            self.templates[id].own_parameters(),
            &given,
            location,
            |checker| {
                let head = checker.function_head(written)?;
                Ok(checker.add_function(head, written))
            },
        )?;
        self.templates[id].instances.push((given, Instance::Function(function)));
        Ok(function)
    }

    pub(super) fn instantiate_variable(
        &mut self,
        id: TemplateId,
        segment: &'s Segment<'s>,
    ) -> Result<Rc<Variable>> {
        let Name { text, location } = segment.name;
        let written = self.template_arguments(segment)?.into_iter().map(Some).collect();
        let given = self.complete_arguments(id, written, location)?;
        if let Some(Instance::Variable(known)) = self.known_instance(id, &given, location)? {
            return Ok(known);
        }
        let (own, pattern) = (self.templates[id].own_parameters(), self.templates[id].pattern);
        let variable = self.in_instance(id, own, &given, location, |checker| {
            if let Pattern::Variable(declaration) = pattern {
                checker.declaration(declaration)?;
            }
            match checker.scopes.own(checker.context.scope, text) {
                Some(Symbol::Variable(variable)) if variable.has(Modifiers::STATIC) => {
                    Ok(variable.clone())
                }
                _ => fail!(location, "'{text}' must be static to be a template"),
            }
        })?;
        self.templates[id].instances.push((given, Instance::Variable(variable.clone())));
        Ok(variable)
    }

    pub(super) fn instantiate_type(
        &mut self,
        id: TemplateId,
        written: Vec<Given>,
        location: Location,
    ) -> Result<Type> {
        let given =
            self.complete_arguments(id, written.into_iter().map(Some).collect(), location)?;
        if let Some(Instance::Type(known)) = self.known_instance(id, &given, location)? {
            return Ok(known);
        }
        let own = self.templates[id].own_parameters();
        let primary = match self.templates[id].pattern {
            Pattern::Struct(primary) => primary,
            Pattern::Alias(ty) => {
                return self
                    .in_instance(id, own, &given, location, |checker| checker.type_named(ty));
            }
            Pattern::Function(_) | Pattern::Variable(_) => {
                fail!(location, "'{}' is not a type", self.templates[id].name)
            }
        };
        let specializations = self.templates[id].specializations.clone();
        let special = self.best_specialization(id, &specializations, &given, location);
        let methods =
            if special.is_some() { Vec::new() } else { self.templates[id].methods.clone() };
        let (parameters, declared, bound) = special.unwrap_or((own, primary, given.clone()));
        let list: Vec<String> = given.iter().map(Given::to_string).collect();
        let mut name = format!("{}<{}>", self.templates[id].name, list.join(", "));
        name.truncate(name.floor_char_boundary(LONGEST_NAME));
        let record = self.in_instance(id, parameters, &bound, location, |checker| {
            let record = checker.new_struct(name);
            if declared.members.is_some() {
                checker.templates[id]
                    .instances
                    .push((given.clone(), Instance::Type(Type::Struct(record.clone()))));
            }
            checker.origins.insert(record.scope, (id, given.clone()));
            checker.define_struct(&record, declared).map(|()| record)
        })?;
        for (parameters, method) in methods {
            self.in_instance(id, parameters, &given, location, |checker| {
                checker.scopes.include(record.scope, checker.context.scope);
                match method {
                    Declaration::Function(function) => checker.declare_function(function),
                    Declaration::Template(inner, method) => {
                        checker.in_scope(record.scope, |checker| match &**method {
                            Declaration::Function(function) => {
                                checker.declare_function_template(inner, function)
                            }
                            _ => Ok(()),
                        })
                    }
                    _ => Ok(()),
                }
            })?;
        }
        Ok(Type::Struct(record))
    }
}
