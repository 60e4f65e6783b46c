//! Initializer lists and constructors. Braces and shapes mean nothing in them: only the scalars count.

use super::{
    Checker,
    conversions::{concrete, contents, leaf_fits, with_scalar},
    fold::node,
};
use crate::{
    error::{Result, fail},
    input::Location,
    limits,
    program::{Expr, ExprKind},
    syntax::tree,
    types::{Leaf, Shape, Type},
};

impl<'s> Checker<'s, '_> {
    /// An array of no given length takes that of its value.
    pub(super) fn initial_value(&mut self, written: &'s tree::Expr<'s>, ty: &Type) -> Result<Expr> {
        if let tree::ExprKind::List(items) = &*written.kind {
            return self.list(items, ty, written.location);
        }
        let value = self.expr(written)?;
        self.convert(value, ty)
    }

    pub(super) fn construct(
        &mut self,
        ty: &Type,
        arguments: &'s [tree::Expr<'s>],
        location: Location,
    ) -> Result<Expr> {
        let has_lanes = ty.numeric().is_some_and(|numeric| numeric.shape != Shape::Scalar);
        match arguments {
            [only] if !has_lanes => {
                let value = self.expr(only)?;
                self.cast(value, ty)
            }
            [] if ty.contents().has_ray_queries => {
                Ok(Expr::new(ty.clone(), location, ExprKind::NewRayQuery))
            }
            _ if ty.numeric().is_some() => self.list(arguments, ty, location),
            _ => fail!(
                location,
                "'{ty}' has no constructor: only numbers, vectors and matrices have"
            ),
        }
    }

    fn add_items(&mut self, written: &'s [tree::Expr<'s>], items: &mut Vec<Expr>) -> Result {
        for item in written {
            match &*item.kind {
                tree::ExprKind::List(inner) => self.add_items(inner, items)?,
                _ => items.push(self.expr(item)?),
            }
        }
        Ok(())
    }

    pub(super) fn list(
        &mut self,
        written: &'s [tree::Expr<'s>],
        ty: &Type,
        location: Location,
    ) -> Result<Expr> {
        let mut items = Vec::new();
        self.add_items(written, &mut items)?;
        if !ty.contents().has_objects {
            items = items.into_iter().map(contents).collect();
        }
        if items.iter().map(|item| item.ty.contents().leaves).sum::<u64>() > limits::VALUE_SCALARS {
            fail!(location, "a list cannot have more than {} scalars", limits::VALUE_SCALARS);
        }
        let given: Vec<Vec<Leaf>> = items
            .iter()
            .map(|item| item.ty.slots().into_iter().map(|slot| slot.ty).collect())
            .collect();
        let count: usize = given.iter().map(Vec::len).sum();
        let ty = match ty {
            Type::Array(array)
                if array.length == 0
                    && array.element.contents().leaves <= limits::VALUE_SCALARS =>
            {
                array
                    .element
                    .clone()
                    .array(count.div_ceil(array.element.slots().len().max(1)).max(1) as u32)
            }
            _ => ty.clone(),
        };
        ty.check_value_size(location)?;
        let slots = ty.slots();
        if slots.len() != count || ty == Type::Void {
            fail!(location, "'{ty}' needs {} scalars, and is given {count}", slots.len());
        }
        let (mut rest, mut settled) = (&slots[..], Vec::new());
        for (item, leaves) in items.into_iter().zip(given) {
            let (own, later) = rest.split_at(leaves.len());
            if !leaves.iter().zip(own).all(|(leaf, slot)| leaf_fits(leaf, &slot.ty))
                || matches!(item.ty, Type::Void | Type::String)
            {
                fail!(item.location, "'{}' cannot fill this part of '{ty}'", item.ty);
            }
            settled.push(match own {
                _ if item.constant().is_some()
                    || !item.ty.scalar().is_some_and(|it| it.is_literal()) =>
                {
                    item
                }
                [slot] => slot.ty.scalar().into_iter().fold(item, with_scalar),
                _ => concrete(item),
            });
            rest = later;
        }
        Ok(node(ty, location, ExprKind::List(settled)))
    }
}
