//! How far an argument is from a parameter. Of several overloads, the one of least cost is called.

use crate::types::{Scalar, Type};

/// From the worst. Any number of a lesser step cost less than one of a greater.
#[derive(Clone, Copy)]
enum Step {
    Truncation,
    /// Between bool, integers and floats, or to less precision.
    ArgumentCast,
    ParameterCast,
    /// Between signed and unsigned.
    ArgumentSign,
    ParameterSign,
    Promotion,
    Splat,
    /// To another shape with as many lanes, or from an enum to its integer.
    Reshape,
    UnusualLiteral,
}

const STEPS: usize = Step::UnusualLiteral as usize + 1;

/// How many arguments take each step.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost([u32; STEPS]);

/// What it takes to get from one scalar type to another.
enum Change {
    Promotion,
    Sign,
    Cast,
}

fn change(from: Scalar, to: Scalar) -> Option<Change> {
    let is_exact = |scalar: Scalar| scalar != Scalar::Bool && !scalar.is_minimum_precision();
    let is_same_family = from.is_float() == to.is_float() && is_exact(from) && is_exact(to);
    if from == to || is_same_family && (from.is_literal() || to.is_literal()) {
        None
    } else if from.promotes_to(to) {
        Some(Change::Promotion)
    } else if is_same_family && from.is_integer() && from.bits() == to.bits() {
        Some(Change::Sign)
    } else {
        Some(Change::Cast)
    }
}

impl Cost {
    fn take(&mut self, step: Step) {
        self.0[step as usize] += 1;
    }

    /// A conversion is ranked as two: from the argument to the common type, and on to the parameter.
    pub fn add(&mut self, argument: &Type, parameter: &Type) {
        if argument == parameter {
            return;
        }
        let Some((from, to)) = argument.numeric().zip(parameter.numeric()) else {
            return self.take(Step::ParameterCast);
        };
        match from.lanes().cmp(&to.lanes()) {
            std::cmp::Ordering::Less => self.take(Step::Splat),
            std::cmp::Ordering::Greater => self.take(Step::Truncation),
            std::cmp::Ordering::Equal
                if from.shape != to.shape || matches!(argument, Type::Enum(_)) =>
            {
                self.take(Step::Reshape)
            }
            std::cmp::Ordering::Equal => {}
        }
        let (from, to) = (from.scalar.as_named(), to.scalar.as_named());
        let common = to.common(from);
        match change(from, common) {
            Some(Change::Promotion) => self.take(Step::Promotion),
            Some(Change::Sign) => self.take(Step::ArgumentSign),
            Some(Change::Cast) => self.take(Step::ArgumentCast),
            None => {}
        }
        match change(common, to) {
            Some(Change::Sign) => self.take(Step::ParameterSign),
            Some(_) => self.take(Step::ParameterCast),
            None => {}
        }
        // Of the types that a literal fits equally well, it prefers the one that it has by default.
        if from.is_literal() && from != to && from.concrete() != to {
            self.take(Step::UnusualLiteral);
        }
    }
}
