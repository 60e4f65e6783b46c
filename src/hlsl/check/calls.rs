//! Which function a call means.

use super::{
    Checker,
    conversions::{concrete_type, contents, is_same_array},
    deduction::specificity,
    ranking::Cost,
    scopes::{Callable, GLOBAL, ScopeId, Symbol},
    templates::{Given, Pattern},
};
use crate::{
    error::{Error, Result, fail},
    input::Location,
    library,
    program::{Expr, FunctionId},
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
    pub(super) fn is_part_of(&self, argument: &Type, parameter: &Type) -> bool {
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
}
