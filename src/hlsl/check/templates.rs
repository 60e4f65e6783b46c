//! Declarations of templates: of structs, aliases, functions and variables.

use std::{fmt, rc::Rc};

use super::{
    Checker, Context,
    scopes::{Callable, Symbol},
};
use crate::{
    error::{Result, fail},
    program::{FunctionId, Variable},
    syntax::tree::{
        self, BaseType, Declaration, Segment, TemplateArgument, TemplateParameter, TypeName,
    },
    types::Type,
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
    Variable(&'s Declaration<'s>),
}

#[derive(Clone)]
pub enum Instance {
    Type(Type),
    Function(FunctionId),
    Variable(Rc<Variable>),
}

pub struct Template<'s> {
    pub name: &'s str,
    /// Those of each declaration. Any of them may give a default.
    pub parameters: Vec<Parameters<'s>>,
    pub pattern: Pattern<'s>,
    pub context: Context,
    pub specializations: Vec<(Parameters<'s>, &'s tree::Struct<'s>)>,
    /// A struct's methods that are defined outside it.
    pub methods: Vec<(Parameters<'s>, &'s Declaration<'s>)>,
    pub instances: Vec<(Vec<Given>, Instance)>,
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
            Declaration::Variables(ty, declarators) => match &declarators[..] {
                [only] if !only.path.is_qualified() && only.path.last.arguments.is_none() => {
                    let name = only.path.name();
                    let id = self.add_template(name.text, parameters, Pattern::Variable(inner));
                    self.declare(name, Symbol::VariableTemplate(id))
                }
                _ => fail!(ty.location, "a template declares one variable, with a plain name"),
            },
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

    pub(super) fn declare_function_template(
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
}
