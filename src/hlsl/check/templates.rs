//! Templates of structs, aliases and functions. Each instance checks the template's syntax anew.

use std::fmt;

use super::{
    Checker, Context,
    scopes::{Callable, Symbol},
};
use crate::{
    error::{Error, Result, fail},
    input::Location,
    limits,
    program::{Expr, ExprKind, FunctionId},
    syntax::tree::{
        self, BaseType, Declaration, Segment, TemplateArgument, TemplateParameter, TypeName,
    },
    types::{Number, Scalar, Type},
};

pub type TemplateId = usize;
pub type Parameters<'s> = &'s [TemplateParameter<'s>];

/// A template's argument.
#[derive(Clone, PartialEq)]
pub enum Given {
    Type(Type),
    Value(i64),
}

#[derive(Clone, Copy)]
pub enum Pattern<'s> {
    Struct(&'s tree::Struct<'s>),
    Alias(&'s TypeName<'s>),
    Function(&'s tree::Function<'s>),
}

#[derive(Clone)]
enum Instance {
    Type(Type),
    Function(FunctionId),
}

pub struct Template<'s> {
    name: &'s str,
    /// Those of each declaration. Any of them may give a default.
    pub parameters: Vec<Parameters<'s>>,
    pub pattern: Pattern<'s>,
    pub context: Context,
    specializations: Vec<(Parameters<'s>, &'s tree::Struct<'s>)>,
    /// A struct's methods that are defined outside it.
    methods: Vec<(Parameters<'s>, &'s Declaration<'s>)>,
    instances: Vec<(Vec<Given>, Instance)>,
}

impl<'s> Template<'s> {
    /// The names that its pattern uses.
    pub fn own_parameters(&self) -> Parameters<'s> {
        self.parameters[0]
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Given::Type(ty) => ty.fmt(f),
            Given::Value(value) => value.fmt(f),
        }
    }
}

impl<'s> Checker<'s, '_> {
    pub(super) fn template_argument(&mut self, written: &'s TemplateArgument<'s>) -> Result<Given> {
        match written {
            TemplateArgument::Type(name) => self.type_named(name).map(Given::Type),
            TemplateArgument::Value(value) => self.constant_integer(value).map(Given::Value),
        }
    }

    pub(super) fn template_arguments(&mut self, segment: &'s Segment<'s>) -> Result<Vec<Given>> {
        segment
            .arguments
            .iter()
            .flatten()
            .map(|argument| self.template_argument(argument))
            .collect()
    }

    fn add_template(
        &mut self,
        name: &'s str,
        parameters: Parameters<'s>,
        pattern: Pattern<'s>,
    ) -> TemplateId {
        let (parameters, context) = (vec![parameters], self.context.clone());
        let (specializations, methods, instances) = Default::default();
        self.templates.push(Template {
            name,
            parameters,
            pattern,
            context,
            specializations,
            methods,
            instances,
        });
        self.templates.len() - 1
    }

    pub(super) fn declare_template(
        &mut self,
        parameters: Parameters<'s>,
        inner: &'s Declaration<'s>,
    ) -> Result {
        match inner {
            Declaration::Variables(TypeName { base: BaseType::Struct(declared), .. }, _) => {
                self.declare_struct_template(parameters, declared)
            }
            Declaration::Alias(name, ty) => {
                let id = self.add_template(name.text, parameters, Pattern::Alias(ty));
                self.declare(*name, Symbol::TypeTemplate(id))
            }
            Declaration::Function(function)
                if self.is_method_of_template(parameters, function, inner)? =>
            {
                Ok(())
            }
            Declaration::Function(function) => {
                let scope =
                    self.qualifier(&function.declarator.path)?.unwrap_or(self.context.scope);
                self.in_scope(scope, |checker| {
                    checker.declare_function_template(parameters, function)
                })
            }
            Declaration::Template(_, innermost) => match &**innermost {
                Declaration::Function(function)
                    if self.is_method_of_template(parameters, function, inner)? =>
                {
                    Ok(())
                }
                _ => self.declaration(inner).map(drop),
            },
            Declaration::Variables(ty, _) => fail!(ty.location, "a variable cannot be a template"),
            _ => Ok(()),
        }
    }

    /// Keeps a definition such as `template<class T> T S<T>::get() {...}` for the instances of `S`.
    fn is_method_of_template(
        &mut self,
        parameters: Parameters<'s>,
        function: &'s tree::Function<'s>,
        whole: &'s Declaration<'s>,
    ) -> Result<bool> {
        let owner = function
            .declarator
            .path
            .scopes
            .last()
            .filter(|it| it.arguments.is_some() && !parameters.is_empty());
        let Some(owner) = owner.map(|segment| segment.name) else { return Ok(false) };
        match self.scopes.find(self.context.scope, owner.text) {
            Some(Symbol::TypeTemplate(id)) => self.templates[id].methods.push((parameters, whole)),
            _ => fail!(owner.location, "'{}' is not a template", owner.text),
        }
        Ok(true)
    }

    fn declare_struct_template(
        &mut self,
        parameters: Parameters<'s>,
        declared: &'s tree::Struct<'s>,
    ) -> Result {
        let Some(Segment { name, arguments }) = &declared.name else {
            fail!(declared.location, "a template needs a name")
        };
        let known = match arguments {
            Some(_) => self.scopes.find(self.context.scope, name.text),
            None => self.scopes.own(self.context.scope, name.text).cloned(),
        };
        match (known, arguments) {
            (Some(Symbol::TypeTemplate(id)), Some(_)) => {
                self.templates[id].specializations.push((parameters, declared))
            }
            (_, Some(_)) => fail!(name.location, "'{}' is not a template", name.text),
            (Some(Symbol::TypeTemplate(id)), None) if declared.members.is_none() => {
                self.templates[id].parameters.push(parameters)
            }
            (Some(Symbol::TypeTemplate(id)), None) if matches!(self.templates[id].pattern, Pattern::Struct(old) if old.members.is_none()) =>
            {
                self.templates[id].parameters.insert(0, parameters);
                self.templates[id].pattern = Pattern::Struct(declared);
            }
            _ => {
                let id = self.add_template(name.text, parameters, Pattern::Struct(declared));
                self.declare(*name, Symbol::TypeTemplate(id))?;
            }
        }
        Ok(())
    }

    fn declare_function_template(
        &mut self,
        parameters: Parameters<'s>,
        function: &'s tree::Function<'s>,
    ) -> Result {
        let name = function.declarator.path.name();
        let known = self
            .callables(name.text)
            .into_iter()
            .filter_map(|it| if let Callable::Template(id) = it { Some(id) } else { None });
        let known: Vec<TemplateId> = known.collect();
        if parameters.is_empty() {
            return if known.is_empty() {
                self.declare_function_here(function)
            } else {
                self.specialize_function(&known, function)
            };
        }
        let is_its_prototype = |&id: &TemplateId| {
            let Template { pattern: Pattern::Function(old), .. } = &self.templates[id] else {
                return false;
            };
            old.body.is_none()
                && (self.templates[id].own_parameters().len(), old.parameters.len())
                    == (parameters.len(), function.parameters.len())
        };
        let Some(id) = known.into_iter().find(is_its_prototype).filter(|_| function.body.is_some())
        else {
            let id = self.add_template(name.text, parameters, Pattern::Function(function));
            return self.add_callable(name, Callable::Template(id));
        };
        self.templates[id].parameters.insert(0, parameters);
        self.templates[id].pattern = Pattern::Function(function);
        for (given, instance) in self.templates[id].instances.clone() {
            if let Instance::Function(instance) = instance {
                self.in_instance(id, parameters, &given, name.location, |checker| {
                    let head = checker.function_head(function)?;
                    checker.redeclare(instance, head, function);
                    checker.request_body(instance, None);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    fn specialize_function(
        &mut self,
        templates: &[TemplateId],
        written: &'s tree::Function<'s>,
    ) -> Result {
        let (name, head) = (written.declarator.path.name(), self.function_head(written)?);
        let given = self.template_arguments(&written.declarator.path.last)?;
        let mut types: Vec<Type> =
            head.listed_parameters().iter().map(|it| it.ty.clone()).collect();
        types.push(head.result.clone());
        for &template in templates {
            if let Ok(id) = self.deduce_function(template, &given, &types, true, name.location)
                && self.program.functions[id.0].has_parameters_of(&head)
            {
                self.redeclare(id, head, written);
                self.request_body(id, None);
                return Ok(());
            }
        }
        fail!(name.location, "no template '{}' has an instance with these parameters", name.text)
    }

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
            Pattern::Function(_) => fail!(location, "'{}' is not a type", self.templates[id].name),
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

/// The name of an instance could double at each level of nesting.
const LONGEST_NAME: usize = 256;
