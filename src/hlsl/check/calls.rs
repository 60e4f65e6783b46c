//! Calls: which overload is meant, and how each argument is passed.

use super::{
    Checker, Context,
    conversions::{concrete_type, contents, is_same_array},
    deduction::specificity,
    expressions::require_writable,
    ranking::Cost,
    scopes::{Callable, GLOBAL, ScopeId, Symbol},
    templates::{Given, Pattern},
};
use crate::{
    error::{Error, Result, fail},
    input::Location,
    library, limits,
    program::{Argument, Expr, ExprKind, FunctionId, Storage},
    syntax::tree::{self, Name, Path},
    types::{Modifiers, Type},
};

/// A call whose function is still to be chosen.
pub struct Call<'s> {
    pub name: Name<'s>,
    pub object: Option<Expr>,
    /// The template arguments that it writes.
    pub given: Option<Vec<Given>>,
    pub arguments: Vec<Expr>,
}

/// The less, the better: by cost, then a plain function before a template, then the more special.
type Rank = (Cost, bool, usize, bool);

impl Call<'_> {
    pub fn argument_types(&self) -> String {
        self.arguments
            .iter()
            .map(|it| concrete_type(&it.ty).to_string())
            .collect::<Vec<_>>()
            .join(", ")
    }
}

fn held(ty: &Type, location: Location) -> Expr {
    Expr::new(ty.clone(), location, ExprKind::Held(0))
}

impl<'s> Checker<'s, '_> {
    pub(super) fn call(
        &mut self,
        callee: &'s tree::Expr<'s>,
        written: &'s [tree::Expr<'s>],
        location: Location,
    ) -> Result<Expr> {
        let (object, path) = match &*callee.kind {
            tree::ExprKind::Path(path) => (None, Some(path)),
            tree::ExprKind::Member(object, path) => {
                (Some(contents(self.expr(object)?)), Some(path))
            }
            _ => (None, None),
        };
        let arguments =
            written.iter().map(|argument| self.expr(argument)).collect::<Result<_>>()?;
        let Some(path) = path else {
            let object = self.expr(callee)?;
            return self.call_operator(object, "operator()", arguments, location);
        };
        let given = path
            .last
            .arguments
            .is_some()
            .then(|| self.template_arguments(&path.last))
            .transpose()?;
        let call = Call { name: path.name(), object, given, arguments };
        match &call.object {
            Some(object) if object.ty.record().is_none() => self.call_built_in(call),
            Some(_) => self.call_method(call, path),
            None => self.call_function(call, callee, path),
        }
    }

    fn call_method(&mut self, mut call: Call<'s>, path: &'s Path<'s>) -> Result<Expr> {
        let Some((object, record)) =
            call.object.as_ref().and_then(|it| Some((it, it.ty.record()?.clone())))
        else {
            return Err(Error::Reported);
        };
        let scope = self.member_qualifier(object, path)?.unwrap_or(record.scope);
        match (self.scopes.find_in(scope, call.name.text, true), call.object.take()) {
            (Some(Symbol::Functions(callables)), object) => {
                self.call_best(Call { object, ..call }, &callables, false)
            }
            (Some(Symbol::Field(_)), Some(object)) => {
                let field = self.member(object, path)?;
                self.call_operator(field, "operator()", call.arguments, call.name.location)
            }
            _ => fail!(call.name.location, "'{}' has no method '{}'", record.name, call.name.text),
        }
    }

    fn call_function(
        &mut self,
        call: Call<'s>,
        callee: &'s tree::Expr<'s>,
        path: &'s Path<'s>,
    ) -> Result<Expr> {
        let name = call.name;
        let is_built_in = library::has_function(name.text)
            && self.qualifier(path)?.is_none_or(|scope| scope == GLOBAL);
        let mut callables = match self.look_up(path)? {
            Some(Symbol::Functions(callables)) => callables,
            None => Vec::new(),
            Some(_) => {
                let object = self.expr(callee)?;
                if object.ty.record().is_some() || !is_built_in {
                    return self.call_operator(object, "operator()", call.arguments, name.location);
                }
                Vec::new()
            }
        };
        if !path.is_qualified() {
            self.add_functions_beside(&call, &mut callables);
        }
        if callables.is_empty() && !is_built_in {
            fail!(name.location, "use of undeclared identifier '{}'", name.text);
        }
        self.call_best(call, &callables, is_built_in)
    }

    /// A function is also looked for in the namespaces of its arguments' types.
    fn add_functions_beside(&self, call: &Call, callables: &mut Vec<Callable>) {
        let own_scope = |ty: &Type| match ty.innermost() {
            Type::Struct(record) => Some(record.scope),
            Type::Enum(declared) => Some(declared.scope),
            _ => None,
        };
        let scopes = call.arguments.iter().filter_map(|argument| own_scope(&argument.ty));
        for scope in scopes.flat_map(|scope: ScopeId| self.scopes.outward(scope).skip(1).take(2)) {
            if let Some(Symbol::Functions(more)) = self.scopes.own(scope, call.name.text) {
                let new: Vec<Callable> =
                    more.iter().filter(|it| !callables.contains(it)).copied().collect();
                callables.extend(new);
            }
        }
    }

    pub(super) fn call_operator(
        &mut self,
        object: Expr,
        text: &'static str,
        mut arguments: Vec<Expr>,
        location: Location,
    ) -> Result<Expr> {
        let name = Name { text, location };
        if let Some(Symbol::Functions(methods)) =
            object.ty.record().and_then(|it| self.scopes.find_in(it.scope, text, true))
        {
            return self.call_best(
                Call { name, object: Some(object), given: None, arguments },
                &methods,
                false,
            );
        }
        let Some(Symbol::Functions(functions)) = self.scopes.find(self.context.scope, text) else {
            fail!(
                location,
                "'{}' has no '{text}'",
                arguments
                    .iter()
                    .find(|it| object.ty.record().is_none() && it.ty.record().is_some())
                    .unwrap_or(&object)
                    .ty
            );
        };
        arguments.insert(0, object);
        self.call_best(Call { name, object: None, given: None, arguments }, &functions, false)
    }

    /// `None` if the argument cannot be passed.
    pub(super) fn add_cost(
        &self,
        cost: &mut Cost,
        argument: &Type,
        parameter: &Type,
        modifiers: Modifiers,
    ) -> Option<()> {
        let (is_in, is_out) =
            (modifiers.contains(Modifiers::IN), modifiers.contains(Modifiers::OUT));
        let can_return = || {
            self.is_convertible(parameter, argument)
                || is_same_array(argument, parameter)
                || self.is_part_of(argument, parameter)
        };
        if is_in && !self.is_convertible(argument, parameter) || is_out && !can_return() {
            return None;
        }
        if is_in {
            cost.add(argument, parameter);
        }
        if is_out {
            cost.add(parameter, argument);
        }
        Some(())
    }

    /// Whether the parameter is a base class of the argument.
    fn is_part_of(&self, argument: &Type, parameter: &Type) -> bool {
        match (argument, parameter) {
            (Type::Struct(derived), Type::Struct(base)) => {
                derived.path_to_base(base.scope).is_some()
            }
            _ => false,
        }
    }

    fn rank(&mut self, call: &Call, callable: Callable) -> Result<Option<(Rank, FunctionId)>> {
        let (id, special) = match callable {
            Callable::Function(_) if call.given.is_some() => return Ok(None),
            Callable::Function(id) => (id, None),
            Callable::Template(template) => {
                let types: Vec<Type> =
                    call.arguments.iter().map(|it| concrete_type(&it.ty)).collect();
                let id = self.deduce_function(
                    template,
                    call.given.as_deref().unwrap_or_default(),
                    &types,
                    false,
                    call.name.location,
                )?;
                let (Pattern::Function(written), own) =
                    (self.templates[template].pattern, self.templates[template].own_parameters())
                else {
                    return Ok(None);
                };
                let each = written
                    .parameters
                    .iter()
                    .map(|it| specificity(&it.ty, own) + it.declarator.lengths.len());
                (id, Some(each.sum::<usize>() * 2 + usize::from(own.len() == 1)))
            }
        };
        let (parameters, signature) =
            (self.program.functions[id.0].listed_parameters(), &self.signatures[id.0]);
        if signature
            .defaults
            .get(call.arguments.len()..)
            .is_none_or(|rest| rest.iter().any(Option::is_none))
        {
            return Ok(None);
        }
        let mut cost = Cost::default();
        let mut pairs = call.arguments.iter().zip(parameters);
        let fits = pairs.all(|(argument, it)| {
            self.add_cost(&mut cost, &argument.ty, &it.ty, it.annotations.modifiers).is_some()
        });
        let is_on_const = call
            .object
            .as_ref()
            .and_then(Expr::root_variable)
            .is_some_and(|it| it.has(Modifiers::CONST));
        Ok(fits.then_some((
            (
                cost,
                special.is_some(),
                usize::MAX - special.unwrap_or(0),
                signature.is_const != is_on_const,
            ),
            id,
        )))
    }

    /// A function of the shader is preferred to a built-in one that fits as well.
    fn call_best(
        &mut self,
        call: Call<'s>,
        callables: &[Callable],
        is_built_in: bool,
    ) -> Result<Expr> {
        let (mut ranked, mut failure) = (Vec::new(), None);
        for &callable in callables {
            match self.rank(&call, callable) {
                Ok(found) => ranked.extend(found),
                Err(error) => failure = Some(error),
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let Name { text, location } = call.name;
        let beats = |checker: &mut Self, cost: Cost| {
            checker.built_in_cost(&call).is_some_and(|own| own < cost)
        };
        match ranked[..] {
            [] if is_built_in => self.call_built_in(call),
            [((cost, ..), _), ..] if is_built_in && beats(self, cost) => self.call_built_in(call),
            [(best, first), (next, second), ..] if best == next && !self.hides(first, second) => {
                fail!(
                    location,
                    "the call of '{text}' with ({}) is ambiguous",
                    call.argument_types()
                )
            }
            [(_, id), ..] => self.call_chosen(call, id),
            [] => match failure.filter(|_| callables.len() == 1) {
                Some(failure) => Err(failure),
                None => fail!(location, "no '{text}' takes ({})", call.argument_types()),
            },
        }
    }

    /// A method hides one of a base class.
    fn hides(&self, first: FunctionId, second: FunctionId) -> bool {
        let owner = |id: FunctionId| self.signatures[id.0].owner.as_ref();
        first == second
            || owner(first).zip(owner(second)).is_some_and(|(derived, base)| derived != base)
    }

    fn call_chosen(&mut self, mut call: Call<'s>, id: FunctionId) -> Result<Expr> {
        let (function, location) = (&self.program.functions[id.0], call.name.location);
        let (parameters, result, is_method) =
            (function.parameters.clone(), function.result.clone(), function.is_method);
        let defaults = self.signatures[id.0].defaults[call.arguments.len()..].to_vec();
        for (default, context) in defaults.into_iter().flatten() {
            let ty = &parameters[usize::from(is_method) + call.arguments.len()].ty;
            let template_depth = self.context.template_depth + 1;
            if template_depth > limits::TEMPLATE_NESTING {
                fail!(location, "a default argument depends on itself");
            }
            let context = Context { template_depth, ..context };
            call.arguments
                .push(self.elsewhere(context, |checker| checker.initial_value(default, ty))?);
        }
        let mut passed = Vec::new();
        if let Some(owner) =
            parameters.first().filter(|_| is_method).and_then(|this| this.ty.record())
        {
            let object = call.object.take().map_or_else(|| self.this(location), Ok)?;
            if let Some(variable) = object
                .root_variable()
                .filter(|it| !self.signatures[id.0].is_const && !it.has(Modifiers::CONST))
            {
                variable.is_assigned.set(true);
            }
            passed.push(Argument::Place(self.base_of(object, owner.scope, call.name)?));
        }
        let listed = &parameters[passed.len()..];
        let outputs = call
            .arguments
            .iter()
            .zip(listed)
            .filter(|(_, it)| it.has(Modifiers::OUT))
            .map(|(argument, _)| argument);
        let written: Vec<usize> = outputs
            .chain(passed.first().map(Argument::expr))
            .filter_map(|it| Some(it.root_variable()?.id))
            .collect();
        for (argument, parameter) in call.arguments.into_iter().zip(listed) {
            let is_shared = argument
                .root_variable()
                .is_some_and(|root| written.iter().filter(|&&id| id == root.id).count() > 1);
            passed.push(self.pass(
                argument,
                &parameter.ty,
                parameter.annotations.modifiers,
                is_shared,
            )?);
        }
        self.request_body(id, Some(location));
        let result = Expr::new(result, location, ExprKind::Call(id, passed));
        // The object of a static method is still evaluated.
        Ok(match call.object.filter(|object| object.root_variable().is_none()) {
            Some(object) => Expr::new(result.ty.clone(), location, ExprKind::Comma(object, result)),
            None => result,
        })
    }

    /// `out` and `inout` copy. Where nobody could tell the difference, the callee gets the place
    /// itself. So it does for a group-shared array, which threads go on sharing during the call.
    pub(super) fn pass(
        &mut self,
        mut argument: Expr,
        parameter: &Type,
        modifiers: Modifiers,
        is_shared: bool,
    ) -> Result<Argument> {
        if !modifiers.contains(Modifiers::OUT) {
            return self.convert(argument, parameter).map(Argument::Value);
        }
        if self.is_part_of(&argument.ty, parameter) {
            argument = self.cast(argument, parameter)?;
        }
        let (location, is_alike) = (
            argument.location,
            argument.ty == *parameter || is_same_array(&argument.ty, parameter),
        );
        let is_bound_resource = !argument.ty.contents().has_numbers
            && argument
                .root_variable()
                .is_some_and(|it| matches!(it.storage, Storage::Uniform { .. }));
        if is_alike && is_bound_resource {
            return Ok(Argument::Value(argument));
        }
        require_writable(&argument)?;
        let storage = argument.root_variable().map(|variable| &variable.storage);
        let is_direct = match storage {
            Some(Storage::Local | Storage::Parameter) => !is_shared,
            Some(Storage::GroupShared) => parameter.contents().has_arrays,
            _ => false,
        };
        let is_whole_bytes = !matches!(*argument.kind, ExprKind::BitField(..));
        if is_alike && is_whole_bytes && (is_direct || modifiers.contains(Modifiers::GROUP_SHARED))
        {
            return Ok(Argument::Place(argument));
        }
        let keeps_value = is_alike && matches!(storage, Some(Storage::Local | Storage::Static));
        let inward = (modifiers.contains(Modifiers::IN) || keeps_value)
            .then(|| self.convert(held(&argument.ty, location), parameter))
            .transpose()?;
        let outward = self.convert(held(parameter, location), &argument.ty)?;
        Ok(Argument::Copied { place: argument, inward, outward, parameter: parameter.clone() })
    }
}
