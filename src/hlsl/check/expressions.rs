//! Hands each kind of expression to what checks it, and resolves names.

use std::rc::Rc;

use super::{
    Checker,
    conversions::{concrete, concrete_type, field},
    scopes::{ScopeId, Symbol},
};
use crate::{
    error::{Result, fail},
    input::Location,
    library,
    program::{Expr, ExprKind, Storage, Variable},
    syntax::tree::{self, Name, Path, TemplateArgument},
    types::{self, Modifiers, Number, Scalar, Type, layout::Layout},
};

fn constant(number: Number, scalar: Scalar, location: Location) -> Expr {
    Expr::new(scalar.into(), location, ExprKind::Constant([number].into()))
}

/// Refuses what cannot be written, and notes that its variable is.
pub fn require_writable(place: &Expr) -> Result {
    let location = place.location;
    match &*place.kind {
        ExprKind::Lanes(_, lanes)
            if (1..lanes.len()).any(|at| lanes[..at].contains(&lanes[at])) =>
        {
            fail!(location, "a swizzle that names a lane twice cannot be written")
        }
        ExprKind::Variable(variable) if matches!(variable.storage, Storage::Uniform { .. }) => {
            fail!(
                location,
                "'{}' cannot be written: a global is constant unless it is static or groupshared",
                variable.name
            )
        }
        ExprKind::Variable(variable) if variable.has(Modifiers::CONST) => {
            fail!(location, "'{}' is const, and cannot be written", variable.name)
        }
        ExprKind::Variable(variable) => variable.is_assigned.set(true),
        ExprKind::Element { resource, .. }
            if resource.ty.object().is_some_and(|it| it.is_writable()) => {}
        ExprKind::Element { resource, .. } => {
            fail!(location, "a '{}' cannot be written", resource.ty)
        }
        ExprKind::Constant(_) => fail!(location, "a constant cannot be written"),
        _ => match place.whole() {
            Some(whole) => require_writable(whole)?,
            None => fail!(location, "this is a value, and no place that can be written"),
        },
    }
    Ok(())
}

impl<'s> Checker<'s, '_> {
    pub(super) fn expr(&mut self, written: &'s tree::Expr<'s>) -> Result<Expr> {
        use tree::ExprKind::*;
        let location = written.location;
        match &*written.kind {
            Number(number, scalar) => Ok(constant(*number, *scalar, location)),
            String(text) => {
                Ok(Expr::new(Type::String, location, ExprKind::String(text.as_str().into())))
            }
            Path(path) => self.named(path),
            This => self.this(location),
            Unary(operator, operand) => {
                self.expr(operand).and_then(|it| self.unary(*operator, it, location))
            }
            Step { operator, operand, is_postfix } => {
                let one = constant(types::Number::Int(1), Scalar::LiteralInt, location);
                self.expr(operand)
                    .and_then(|place| self.update(*operator, place, one, *is_postfix, location))
            }
            Binary(operator, left, right) => {
                let (left, right) = (self.expr(left)?, self.expr(right)?);
                self.binary(*operator, left, right, location)
            }
            Assign(operator, place, value) => {
                let place = self.expr(place)?;
                match operator {
                    Some(operator) => self
                        .expr(value)
                        .and_then(|it| self.update(*operator, place, it, false, location)),
                    None => self.assign(place, value, location),
                }
            }
            Conditional(condition, chosen, other) => {
                let operands = [self.expr(condition)?, self.expr(chosen)?, self.expr(other)?];
                self.conditional(operands, location)
            }
            Comma(first, last) => {
                let (first, last) = (self.concrete_expr(first)?, self.expr(last)?);
                Ok(Expr::new(last.ty.clone(), location, ExprKind::Comma(first, last)))
            }
            Member(whole, path) => self.expr(whole).and_then(|whole| self.member(whole, path)),
            Index(whole, index) => self.index(whole, index, location),
            Call(callee, arguments) => self.call(callee, arguments, location),
            Cast(ty, operand) => {
                let (ty, operand) = (self.type_named(ty)?, self.expr(operand)?);
                self.cast(operand, &ty)
            }
            Construct(ty, arguments) => {
                self.type_named(ty).and_then(|ty| self.construct(&ty, arguments, location))
            }
            List(_) => fail!(location, "a list in braces can only initialize a variable"),
            SizeOf(operand) => self.size_of(operand, location),
        }
    }

    pub(super) fn concrete_expr(&mut self, written: &'s tree::Expr<'s>) -> Result<Expr> {
        self.expr(written).map(concrete)
    }

    pub(super) fn constant_integer(&mut self, written: &'s tree::Expr<'s>) -> Result<i64> {
        match self.expr(written)?.constant().map(|numbers| &**numbers) {
            Some(&[Number::Int(value)]) => Ok(value),
            _ => fail!(written.location, "this must be a constant integer"),
        }
    }

    fn size_of(&mut self, operand: &'s TemplateArgument<'s>, location: Location) -> Result<Expr> {
        let ty = match operand {
            TemplateArgument::Type(name) => self.type_named(name)?,
            TemplateArgument::Value(value) => concrete_type(&self.expr(value)?.ty),
        };
        if !ty.is_complete() || ty.contents().has_objects {
            fail!(location, "'{ty}' has no size");
        }
        Ok(constant(Number::Int(Layout::Raw.size(&ty).into()), Scalar::Uint, location))
    }

    pub(super) fn this(&mut self, location: Location) -> Result<Expr> {
        match self.body.as_ref().and_then(|body| body.this.clone()) {
            Some(this) => Ok(self.variable(this, location)),
            None => fail!(location, "this needs an object, and is not in a method that has one"),
        }
    }

    /// A constant with a known value is that value.
    pub(super) fn variable(&self, variable: Rc<Variable>, location: Location) -> Expr {
        let is_known = |value: &&Expr| {
            variable.has(Modifiers::CONST) && value.constant().is_some() || value.ty == Type::String
        };
        match variable.initializer.get().filter(is_known) {
            Some(value) => Expr::new(variable.ty.clone(), location, (*value.kind).clone()),
            None => Expr::new(variable.ty.clone(), location, ExprKind::Variable(variable)),
        }
    }

    /// The part of an object that is the struct of this scope.
    pub(super) fn base_of(&self, object: Expr, scope: ScopeId, name: Name) -> Result<Expr> {
        match object.ty.record().and_then(|record| record.path_to_base(scope)) {
            Some(path) => Ok(field(object, &path)),
            None => fail!(name.location, "'{}' is not a member of '{}'", name.text, object.ty),
        }
    }

    fn named(&mut self, path: &'s Path<'s>) -> Result<Expr> {
        let name @ Name { text, location } = path.name();
        match self.look_up(path)? {
            Some(Symbol::Variable(variable)) => Ok(self.variable(variable, location)),
            Some(Symbol::VariableTemplate(id)) => {
                let variable = self.instantiate_variable(id, &path.last)?;
                Ok(self.variable(variable, location))
            }
            Some(Symbol::Constant(value)) => Ok(Expr { location, ..value }),
            Some(Symbol::Field(scope)) => {
                let this = self.this(location)?;
                self.field_named(self.base_of(this, scope, name)?, name)
            }
            Some(Symbol::Functions(_)) => fail!(location, "the function '{text}' must be called"),
            Some(_) => fail!(location, "'{text}' is not a value"),
            None => match library::constant(text) {
                Some(value) => Ok(constant(Number::Int(value.into()), Scalar::Uint, location)),
                None => fail!(location, "use of undeclared identifier '{text}'"),
            },
        }
    }
}
