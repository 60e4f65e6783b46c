//! Implicit conversions and casts.

use super::{Checker, fold::node};
use crate::{
    error::{Result, fail},
    input::Version,
    limits,
    program::{Expr, ExprKind},
    types::{Leaf, Numeric, Scalar, Type},
};

/// Whether one leaf of a flat cast or a list can fill another.
pub fn leaf_fits(from: &Leaf, to: &Leaf) -> bool {
    match (from, to) {
        (Leaf::Scalar(_), Leaf::Scalar(_)) => true,
        (Leaf::Object(from), Leaf::Object(to)) => from == to || to.can_be_in(from),
        _ => false,
    }
}

pub fn field(whole: Expr, path: &[usize]) -> Expr {
    path.iter().fold(whole, |whole, &index| {
        let ty = whole
            .ty
            .record()
            .map_or(Type::Void, |record| record.members().fields[index].ty.clone());
        node(ty, whole.location, ExprKind::Field(whole, index))
    })
}

/// A `ConstantBuffer<T>` stands for its `T`.
pub fn contents(expr: Expr) -> Expr {
    match expr.ty.object().and_then(|object| object.constants()).cloned() {
        Some(ty) => Expr::new(
            ty,
            expr.location,
            ExprKind::Element { resource: expr, index: None, level: None },
        ),
        None => expr,
    }
}

/// Converts each lane. What is computed from literals alone is computed in the type that it is used as.
pub fn with_scalar(expr: Expr, scalar: Scalar) -> Expr {
    let Some(from) = expr
        .ty
        .numeric()
        .filter(|from| from.scalar != scalar || !matches!(expr.ty, Type::Numeric(_)))
    else {
        return expr;
    };
    let (ty, location) = (Type::from(from.with_scalar(scalar)), expr.location);
    if !from.scalar.is_literal() || expr.constant().is_some() {
        return node(ty, location, ExprKind::Convert(expr));
    }
    let is_same_family = from.scalar.is_float() == scalar.is_float() && scalar != Scalar::Bool;
    let kind = match *expr.kind {
        ExprKind::Conditional(test, a, b) => {
            ExprKind::Conditional(test, with_scalar(a, scalar), with_scalar(b, scalar))
        }
        ExprKind::Select(test, a, b) => {
            ExprKind::Select(test, with_scalar(a, scalar), with_scalar(b, scalar))
        }
        ExprKind::Comma(first, last) => ExprKind::Comma(first, with_scalar(last, scalar)),
        ExprKind::Lanes(whole, lanes) => ExprKind::Lanes(with_scalar(whole, scalar), lanes),
        ExprKind::Index(whole, index) => ExprKind::Index(with_scalar(whole, scalar), index),
        ExprKind::Binary(operator, a, b) if is_same_family => {
            ExprKind::Binary(operator, with_scalar(a, scalar), with_scalar(b, scalar))
        }
        ExprKind::Unary(operator, operand) if is_same_family => {
            ExprKind::Unary(operator, with_scalar(operand, scalar))
        }
        kind @ (ExprKind::Binary(..) | ExprKind::Unary(..)) => {
            ExprKind::Convert(concrete(Expr::new(expr.ty, location, kind)))
        }
        kind => ExprKind::Convert(Expr::new(expr.ty, location, kind)),
    };
    node(ty, location, kind)
}

/// Gives a literal the type that it has where nothing asks for one.
pub fn concrete(expr: Expr) -> Expr {
    match expr.ty.scalar().filter(|scalar| scalar.is_literal()) {
        Some(literal) => with_scalar(expr, literal.concrete()),
        None => expr,
    }
}

pub fn concrete_type(ty: &Type) -> Type {
    match ty {
        Type::Numeric(numeric) => numeric.with_scalar(numeric.scalar.concrete()).into(),
        other => other.clone(),
    }
}

/// A splat converts one lane and then copies it, and a cut converts only what is left.
fn to_numeric(mut expr: Expr, from: Numeric, to: Numeric, lanes: Vec<u32>) -> Expr {
    if from.lanes() == 1 {
        expr = with_scalar(expr, to.scalar);
    }
    if from.shape != to.shape {
        let scalar = expr.ty.scalar().unwrap_or(from.scalar);
        expr = node(to.with_scalar(scalar).into(), expr.location, ExprKind::Lanes(expr, lanes));
    }
    with_scalar(expr, to.scalar)
}

/// Whether an array is passed as it is: to or from one of no given length, or from a patch.
pub fn is_same_array(from: &Type, to: &Type) -> bool {
    matches!((from, to), (Type::Array(from), Type::Array(to))
        if from.element == to.element && (to.length == 0 || from.length == 0 || to.length == from.length))
}

impl Checker<'_, '_> {
    pub(super) fn is_convertible(&self, from: &Type, to: &Type) -> bool {
        let has_same_leaves = || {
            from.leaf_count() == to.leaf_count()
                && from.contents().leaves <= limits::VALUE_SCALARS
                && from.leaves() == to.leaves()
        };
        match (from, to) {
            _ if from == to || is_same_array(from, to) => true,
            (Type::Enum(declared), _) if declared.is_scoped => false,
            (Type::Numeric(_) | Type::Enum(_), Type::Numeric(to)) => {
                from.numeric().is_some_and(|from| from.shape.lanes_for(to.shape).is_some())
            }
            (Type::Object(slot), Type::Object(object)) => object.can_be_in(slot),
            (Type::Object(object), _) => {
                object.constants().is_some_and(|inner| self.is_convertible(inner, to))
            }
            (Type::Struct(derived), Type::Struct(base))
                if derived.path_to_base(base.scope).is_some() =>
            {
                true
            }
            (Type::Array(_), Type::Array(_)) => has_same_leaves(),
            (Type::Array(_) | Type::Struct(_), Type::Array(_) | Type::Struct(_)) => {
                self.options.version < Version::V2021 && has_same_leaves()
            }
            _ => false,
        }
    }

    pub(super) fn convert(&mut self, expr: Expr, to: &Type) -> Result<Expr> {
        if !self.is_convertible(&expr.ty, to) {
            fail!(expr.location, "cannot convert '{}' to '{to}'", expr.ty);
        }
        if expr.ty.numeric().zip(to.numeric()).is_some_and(|(from, to)| to.lanes() < from.lanes()) {
            self.messages.warn(
                expr.location,
                format!("implicit truncation of '{}' to '{to}' [-Wconversion]", expr.ty),
            );
        }
        self.cast(expr, to)
    }

    pub(super) fn cast(&mut self, expr: Expr, to: &Type) -> Result<Expr> {
        let (from, location) = (expr.ty.clone(), expr.location);
        let adds_coherence = to.object().is_some_and(|object| !object.coherence.is_empty());
        if from == *to && !adds_coherence || is_same_array(&from, to) {
            return Ok(expr);
        }
        if let Some((source, target)) = from.numeric().zip(to.numeric()) {
            let Some(lanes) = source.shape.lanes_for(target.shape) else {
                fail!(location, "cannot convert '{from}' to '{to}'")
            };
            return Ok(Expr { ty: to.clone(), ..to_numeric(expr, source, target, lanes) });
        }
        match (&from, to) {
            (_, Type::Void) => {
                return Ok(Expr::new(Type::Void, location, ExprKind::Convert(concrete(expr))));
            }
            (Type::Object(object), _) if object.constants().is_some() && from != *to => {
                return self.cast(contents(expr), to);
            }
            (Type::Struct(derived), Type::Struct(base)) => {
                if let Some(path) = derived.path_to_base(base.scope) {
                    return Ok(field(expr, &path));
                }
            }
            _ => {}
        }
        let is_splat = from.numeric().is_some_and(|numeric| numeric.lanes() == 1);
        let operand = if expr.constant().is_some() { expr } else { concrete(expr) };
        from.check_value_size(location)?;
        to.check_value_size(location)?;
        let fits = || {
            from.leaf_count() >= to.leaf_count()
                && from.leaves().iter().zip(&to.leaves()).all(|(a, b)| leaf_fits(a, b))
        };
        let can_splat = is_splat && to.object().is_none();
        if !to.is_complete() || *to == Type::String || from == Type::Void || !can_splat && !fits() {
            fail!(location, "cannot convert '{from}' to '{to}'");
        }
        Ok(node(to.clone(), location, ExprKind::Convert(operand)))
    }
}
