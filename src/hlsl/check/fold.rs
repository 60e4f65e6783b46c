//! Makes the nodes of expressions, and computes at once those whose operands are constants.

use crate::{
    input::Location,
    limits,
    program::{Expr, ExprKind},
    types::{Leaf, Number, Type},
};

pub fn node(ty: Type, location: Location, kind: ExprKind) -> Expr {
    if let ExprKind::Conditional(condition, chosen, other) = &kind
        && let Some(condition) = condition.constant()
        && let Some(numbers) = (if condition[0].is_true() { chosen } else { other }).constant()
    {
        return Expr::new(ty, location, ExprKind::Constant(numbers.clone()));
    }
    let is_small = ty.contents().leaves <= limits::VALUE_SCALARS;
    match is_small.then(|| value(&ty, &kind)).flatten() {
        Some(numbers) => Expr::new(ty, location, ExprKind::Constant(numbers.into())),
        None => Expr::new(ty, location, kind),
    }
}

fn converted(numbers: &[Number], from: &[Leaf], to: &[Leaf]) -> Option<Vec<Number>> {
    let convert = |(at, target): (usize, &Leaf)| {
        let at = at.min(numbers.len().checked_sub(1)?);
        Some(numbers[at].convert(from[at].scalar()?, target.scalar()?))
    };
    to.iter().enumerate().map(convert).collect()
}

fn value(ty: &Type, kind: &ExprKind) -> Option<Vec<Number>> {
    let part = |whole: &[Number], start: usize| {
        Some(whole.get(start..start.checked_add(ty.leaf_count())?)?.to_vec())
    };
    match kind {
        ExprKind::Field(whole, field) => {
            part(whole.constant()?, whole.ty.record()?.members().first_leaf(*field))
        }
        ExprKind::Index(whole, index) => part(
            whole.constant()?,
            usize::try_from(index.constant()?[0].as_int()).ok()?.checked_mul(ty.leaf_count())?,
        ),
        ExprKind::Lanes(whole, lanes) => {
            whole.constant().map(|all| lanes.iter().map(|&lane| all[lane as usize]).collect())
        }
        ExprKind::Convert(operand) => {
            converted(operand.constant()?, &operand.ty.leaves(), &ty.leaves())
        }
        ExprKind::List(items) => {
            let (mut numbers, mut leaves) = (Vec::new(), Vec::new());
            for item in items {
                numbers.extend_from_slice(
                    item.constant().filter(|_| !item.ty.contents().has_bit_fields)?,
                );
                leaves.extend(item.ty.leaves());
            }
            converted(&numbers, &leaves, &ty.leaves()).filter(|_| !ty.contents().has_bit_fields)
        }
        ExprKind::Unary(operator, operand) => operand
            .constant()?
            .iter()
            .map(|&number| Some(operator.apply(number, ty.scalar()?)))
            .collect(),
        ExprKind::Binary(operator, left, right) => {
            let pairs = left.constant()?.iter().zip(right.constant()?.iter());
            pairs.map(|(&a, &b)| operator.apply(a, b, left.ty.scalar()?)).collect()
        }
        ExprKind::Select(condition, chosen, other) => {
            let (chosen, other) = (chosen.constant()?, other.constant()?);
            let choose = |(lane, test): (usize, &Number)| {
                if test.is_true() { chosen[lane] } else { other[lane] }
            };
            Some(condition.constant()?.iter().enumerate().map(choose).collect())
        }
        _ => None,
    }
}
