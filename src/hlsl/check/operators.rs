//! The types that operators compute in.

use super::{
    Checker,
    conversions::{contents, with_scalar},
    expressions::require_writable,
    fold::node,
};
use crate::{
    error::{Result, fail},
    input::{Location, Version},
    program::{BinaryOperator, Expr, ExprKind, UnaryOperator},
    syntax::tree,
    types::{Number, Numeric, Scalar, Shape, Type},
};

fn operand_type(operand: &Expr, symbol: &str) -> Result<Numeric> {
    match operand.ty.numeric() {
        Some(numeric) => Ok(Numeric::new(numeric.scalar, numeric.shape)),
        None => fail!(operand.location, "'{symbol}' takes numbers, not '{}'", operand.ty),
    }
}

fn common_shape(left: Numeric, right: Numeric, location: Location) -> Result<Shape> {
    match left.shape.common(right.shape) {
        Some(shape) => Ok(shape),
        None => fail!(location, "the shapes of '{left}' and '{right}' do not fit together"),
    }
}

/// A shift has the type of its left operand, and arithmetic on bools is that of `int`.
fn common_scalar(operator: BinaryOperator, left: Scalar, right: Scalar) -> Scalar {
    let scalar = match left {
        _ if operator.is_logical() => return Scalar::Bool,
        _ if !operator.is_shift() => left.common(right),
        Scalar::LiteralInt if right == Scalar::Uint => Scalar::Uint,
        Scalar::LiteralInt if !right.is_literal() => Scalar::Int,
        _ => left,
    };
    if scalar == Scalar::Bool && !operator.is_comparison() { Scalar::Int } else { scalar }
}

fn boolean(value: bool, location: Location) -> Expr {
    Expr::new(Scalar::Bool.into(), location, ExprKind::Constant([Number::Int(value.into())].into()))
}

impl<'s> Checker<'s, '_> {
    /// An enum of any kind takes part as its integer.
    fn operand(&mut self, operand: Expr, ty: Numeric) -> Result<Expr> {
        if matches!(operand.ty, Type::Enum(_)) {
            self.cast(operand, &ty.into())
        } else {
            self.convert(operand, &ty.into())
        }
    }

    pub(super) fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: Expr,
        location: Location,
    ) -> Result<Expr> {
        if operand.ty.record().is_some() {
            return self.call_operator(operand, operator.method_name(), Vec::new(), location);
        }
        let given = operand_type(&operand, operator.symbol())?;
        let ty = given.with_scalar(match (operator, given.scalar) {
            (UnaryOperator::Not, _) => Scalar::Bool,
            (UnaryOperator::Complement, scalar) if scalar.is_float() => {
                fail!(location, "'~' takes integers, not '{given}'")
            }
            (_, Scalar::Bool) => Scalar::Int,
            (_, scalar) => scalar,
        });
        Ok(node(ty.into(), location, ExprKind::Unary(operator, self.operand(operand, ty)?)))
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOperator,
        left: Expr,
        right: Expr,
        location: Location,
    ) -> Result<Expr> {
        let left = contents(left);
        if left.ty.record().is_some() || right.ty.record().is_some() {
            return self.call_operator(left, operator.method_name(), vec![right], location);
        }
        let shape = common_shape(
            operand_type(&left, operator.symbol())?,
            operand_type(&right, operator.symbol())?,
            location,
        )?;
        self.binary_in_shape(operator, left, right, shape, location)
    }

    fn binary_in_shape(
        &mut self,
        operator: BinaryOperator,
        left: Expr,
        right: Expr,
        shape: Shape,
        location: Location,
    ) -> Result<Expr> {
        let symbol = operator.symbol();
        let (a, b) = (operand_type(&left, symbol)?, operand_type(&right, symbol)?);
        if (operator.is_bitwise() || operator.is_shift())
            && (a.scalar.is_float() || b.scalar.is_float())
        {
            fail!(location, "'{symbol}' takes integers, not '{a}' and '{b}'");
        }
        let mut ty = Numeric::new(common_scalar(operator, a.scalar, b.scalar), shape);
        let is_constant = left.constant().is_some() && right.constant().is_some();
        if operator.is_comparison() && !is_constant {
            ty.scalar = ty.scalar.concrete();
        }
        if operator == BinaryOperator::Remainder && ty.scalar == Scalar::Double {
            fail!(location, "'%' does not take doubles");
        }
        let (left, right) = (self.operand(left, ty)?, self.operand(right, ty)?);
        if operator.is_logical() && self.options.version >= Version::V2021 {
            return short_circuit(operator, left, right, location);
        }
        let result = if operator.is_comparison() { ty.with_scalar(Scalar::Bool) } else { ty };
        Ok(node(result.into(), location, ExprKind::Binary(operator, left, right)))
    }

    pub(super) fn assign(
        &mut self,
        place: Expr,
        value: &'s tree::Expr<'s>,
        location: Location,
    ) -> Result<Expr> {
        require_writable(&place)?;
        let value = self.initial_value(value, &place.ty)?;
        Ok(Expr::new(place.ty.clone(), location, ExprKind::Assign(place, value)))
    }

    /// `+=` and its kin, `++` and `--`. They compute in the common type, and in the place's shape.
    pub(super) fn update(
        &mut self,
        operator: BinaryOperator,
        place: Expr,
        operand: Expr,
        gives_old: bool,
        location: Location,
    ) -> Result<Expr> {
        // The result of `++a` or `a += b` is `a` itself.
        if let ExprKind::Update { place: inner, gives_old: false, .. } | ExprKind::Assign(inner, _) =
            &*place.kind
            && matches!(*inner.kind, ExprKind::Variable(_))
        {
            let last = self.update(operator, inner.clone(), operand, gives_old, location)?;
            return Ok(Expr::new(last.ty.clone(), location, ExprKind::Comma(place, last)));
        }
        if let ExprKind::Comma(first, last) = &*place.kind {
            let last = self.update(operator, last.clone(), operand, gives_old, location)?;
            return Ok(Expr::new(last.ty.clone(), location, ExprKind::Comma(first.clone(), last)));
        }
        require_writable(&place)?;
        let (ty, numeric) = (place.ty.clone(), operand_type(&place, operator.symbol())?);
        if numeric.scalar == Scalar::Bool && !operator.is_bitwise() {
            fail!(location, "a bool cannot be changed by '{}'", operator.symbol());
        }
        let old = Expr::new(ty.clone(), place.location, ExprKind::Held(0));
        let scalar = common_scalar(
            operator,
            numeric.scalar,
            operand_type(&operand, operator.symbol())?.scalar,
        );
        let is_literal_integer = operand.ty.scalar() == Some(Scalar::LiteralInt);
        let operand = if is_literal_integer || scalar.is_float() {
            with_scalar(operand, scalar)
        } else {
            operand
        };
        let held = Expr::new(operand.ty.clone(), operand.location, ExprKind::Held(1));
        let new = self.binary_in_shape(operator, old, held, numeric.shape, location)?;
        let value = self.cast(new, &ty)?;
        Ok(Expr::new(ty, location, ExprKind::Update { place, operand, value, gives_old }))
    }

    pub(super) fn conditional(
        &mut self,
        [test, chosen, other]: [Expr; 3],
        location: Location,
    ) -> Result<Expr> {
        let (test_type, is_lazy) =
            (operand_type(&test, "?")?, self.options.version >= Version::V2021);
        if is_lazy && test_type.lanes() > 1 {
            fail!(
                test.location,
                "the condition of '?' is a scalar since HLSL 2021: use select() for '{test_type}'"
            );
        }
        let Some((a, b)) = chosen.ty.numeric().zip(other.ty.numeric()).filter(|_| {
            chosen.ty != other.ty
                || chosen.ty.numeric().is_some() && !matches!(chosen.ty, Type::Enum(_))
        }) else {
            let ty = if self.is_convertible(&other.ty, &chosen.ty) {
                chosen.ty.clone()
            } else {
                other.ty.clone()
            };
            let (test, chosen, other) = (
                self.operand(test, Numeric::new(Scalar::Bool, Shape::Scalar))?,
                self.convert(chosen, &ty)?,
                self.convert(other, &ty)?,
            );
            return Ok(node(ty, location, ExprKind::Conditional(test, chosen, other)));
        };
        let mut ty = Numeric::new(a.scalar.common(b.scalar), common_shape(a, b, location)?);
        if test_type.lanes() > 1 {
            ty.shape = common_shape(test_type, ty, location)?;
        }
        let (chosen, other) = (self.operand(chosen, ty)?, self.operand(other, ty)?);
        let test = self.operand(
            test,
            Numeric::new(Scalar::Bool, if is_lazy { Shape::Scalar } else { ty.shape }),
        )?;
        // In any version, DXC skips the scalar that a constant condition does not choose.
        let is_settled = ty.shape == Shape::Scalar && test.constant().is_some();
        let choice = if is_lazy || is_settled { ExprKind::Conditional } else { ExprKind::Select };
        Ok(node(ty.into(), location, choice(test, chosen, other)))
    }
}

fn short_circuit(
    operator: BinaryOperator,
    left: Expr,
    right: Expr,
    location: Location,
) -> Result<Expr> {
    let is_and = operator == BinaryOperator::LogicalAnd;
    if left.ty.numeric().is_some_and(|numeric| numeric.lanes() > 1) {
        let function = if is_and { "and" } else { "or" };
        fail!(
            location,
            "'{}' takes scalars since HLSL 2021: use {function}() for '{}'",
            operator.symbol(),
            left.ty
        );
    }
    let (ty, decided) = (left.ty.clone(), boolean(!is_and, location));
    let (chosen, other) = if is_and { (right, decided) } else { (decided, right) };
    Ok(node(ty, location, ExprKind::Conditional(left, chosen, other)))
}
