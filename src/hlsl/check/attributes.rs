//! The attributes of functions and statements.

use std::ops::RangeInclusive;

use super::Checker;
use crate::{
    error::{Result, fail},
    program::{Attribute, ExprKind, Literal},
    syntax::tree,
    types::{Scalar, Type},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Function,
    Loop,
    Branch,
    OtherStatement,
}

#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Numbers,
    Strings,
    /// Values that are computed when the shader runs.
    Expressions,
}

use Takes::*;
use Target::*;

const KNOWN: &[(&str, Target, Takes, RangeInclusive<usize>)] = &[
    ("unroll", Loop, Numbers, 0..=1),
    ("loop", Loop, Numbers, 0..=0),
    ("fastopt", Loop, Numbers, 0..=0),
    ("allow_uav_condition", Loop, Numbers, 0..=0),
    ("branch", Branch, Numbers, 0..=0),
    ("flatten", Branch, Numbers, 0..=0),
    ("forcecase", Branch, Numbers, 0..=0),
    ("call", Branch, Numbers, 0..=0),
    ("shader", Function, Strings, 1..=1),
    ("numthreads", Function, Numbers, 3..=3),
    ("wavesize", Function, Numbers, 1..=3),
    ("rootsignature", Function, Strings, 1..=1),
    ("earlydepthstencil", Function, Numbers, 0..=0),
    ("waveopsincludehelperlanes", Function, Numbers, 0..=0),
    ("maxvertexcount", Function, Numbers, 1..=1),
    ("instance", Function, Numbers, 1..=1),
    ("domain", Function, Strings, 1..=1),
    ("partitioning", Function, Strings, 1..=1),
    ("outputtopology", Function, Strings, 1..=1),
    ("outputcontrolpoints", Function, Numbers, 1..=1),
    ("patchconstantfunc", Function, Strings, 1..=1),
    ("maxtessfactor", Function, Numbers, 1..=1),
    ("clipplanes", Function, Expressions, 1..=6),
    ("noinline", Function, Numbers, 0..=0),
];

impl<'s> Checker<'s, '_> {
    pub(super) fn literal(&mut self, written: &'s tree::Expr<'s>) -> Result<Literal> {
        let value = self.expr(written)?;
        match &*value.kind {
            ExprKind::String(text) => Ok(Literal::String(text.clone())),
            ExprKind::Constant(numbers) if numbers.len() == 1 => Ok(Literal::Number(numbers[0])),
            _ => fail!(written.location, "this must be a constant number or a string"),
        }
    }

    pub(super) fn attributes(
        &mut self,
        written: &'s [tree::Attribute<'s>],
        target: Target,
    ) -> Result<Vec<Attribute>> {
        let mut attributes = Vec::new();
        for tree::Attribute { name: tree::Name { text, location }, arguments } in written {
            let known = KNOWN
                .iter()
                .find(|(name, place, ..)| name.eq_ignore_ascii_case(text) && *place == target);
            let Some((name, _, takes, count)) = known else {
                self.messages.warn(*location, format!("the attribute '{text}' has no effect here"));
                continue;
            };
            if !count.contains(&arguments.len()) {
                fail!(*location, "'{text}' cannot take {} arguments", arguments.len());
            }
            let arguments = arguments
                .iter()
                .map(|it| self.attribute_argument(it, *takes))
                .collect::<Result<_>>()?;
            attributes.push(Attribute { name, arguments, location: *location });
        }
        Ok(attributes)
    }

    fn attribute_argument(&mut self, written: &'s tree::Expr<'s>, takes: Takes) -> Result<Literal> {
        if takes == Expressions {
            let plane = self.expr(written)?;
            let ty = Type::vector(Scalar::Float, 4);
            return self.convert(plane, &ty).map(Literal::Expr);
        }
        match (self.literal(written)?, takes) {
            (Literal::String(_), Numbers) => {
                fail!(written.location, "this attribute takes numbers")
            }
            (Literal::Number(_), Strings) => {
                fail!(written.location, "this attribute takes a string")
            }
            (literal, _) => Ok(literal),
        }
    }
}
