//! How each argument of a call is passed, once the function is chosen.

use super::{
    Checker, Context, calls::Call, conversions::is_same_array, expressions::require_writable,
};
use crate::{
    error::{Result, fail},
    input::Location,
    limits,
    program::{Argument, Expr, ExprKind, FunctionId, Storage},
    types::{Modifiers, Type},
};

fn held(ty: &Type, location: Location) -> Expr {
    Expr::new(ty.clone(), location, ExprKind::Held(0))
}

impl<'s> Checker<'s, '_> {
    pub(super) fn call_chosen(&mut self, mut call: Call<'s>, id: FunctionId) -> Result<Expr> {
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
