//! Fits the prototypes of the library's rows to the arguments of a call.

use super::{
    Checker,
    calls::Call,
    conversions::{concrete_type, with_scalar},
    expressions::require_writable,
    ranking::Cost,
    templates::Given,
};
use crate::{
    error::{Result, fail},
    library::{
        self, Callee, Elements,
        prototype::{Base, Dimension, Form, Passing, Pattern},
    },
    program::{Argument, Expr, ExprKind},
    syntax::tree::Name,
    types::{Modifiers, Number, Numeric, Object, Scalar, Shape, Type},
};

/// What a call gives the letters of a prototype.
#[derive(Default)]
struct Letters<'a> {
    object: Option<&'a Object>,
    scalar: Option<Scalar>,
    shape: Option<Shape>,
    counts: Vec<(char, u32)>,
    /// The type that `Load<T>` or `Store<T>` moves.
    stored: Option<Type>,
}

struct Fit {
    callee: Callee,
    cost: Cost,
    parameters: Vec<(&'static str, Passing, Type)>,
    result: Type,
}

impl Letters<'_> {
    /// Arguments of different sizes are cut to the least.
    fn limit(&mut self, dimension: Dimension, count: u32) {
        let Dimension::Letter(letter) = dimension else { return };
        match self.counts.iter_mut().find(|(known, _)| *known == letter) {
            Some((_, least)) => *least = count.min(*least),
            None => self.counts.push((letter, count)),
        }
    }

    fn learn(&mut self, pattern: Pattern, passing: Passing, argument: &Type) -> Option<()> {
        if matches!(pattern.base, Base::Stored) && self.stored.is_none() {
            self.stored = Some(concrete_type(argument));
        }
        let Some(numeric) = argument.numeric() else { return Some(()) };
        if matches!(pattern.base, Base::Generic) && passing != Passing::Out {
            self.scalar =
                Some(self.scalar.map_or(numeric.scalar, |known| known.common(numeric.scalar)));
        }
        match (pattern.form, numeric.shape) {
            (Form::Any, shape) if passing != Passing::Out => {
                self.shape = Some(self.shape.map_or(Some(shape), |known| known.common(shape))?)
            }
            (Form::Vector(_), shape) if shape.rows() > 1 && shape.columns() > 1 => return None,
            (Form::Vector(lanes), shape) if shape.lanes() > 1 => self.limit(lanes, shape.lanes()),
            (Form::Matrix(rows, columns), shape @ Shape::Matrix { .. }) => {
                self.limit(rows, shape.rows());
                self.limit(columns, shape.columns());
            }
            (Form::Matrix(..), shape) if shape.lanes() > 1 => return None,
            _ => {}
        }
        Some(())
    }

    fn count(&self, dimension: Dimension) -> u32 {
        let of_letter = |letter| {
            self.counts.iter().find(|(known, _)| *known == letter).map_or(1, |&(_, count)| count)
        };
        dimension.count(self.object, of_letter)
    }

    fn numeric(&self, scalar: Scalar, form: Form) -> Type {
        let shape = match form {
            Form::Scalar => Shape::Scalar,
            Form::Any => self.shape.unwrap_or(Shape::Scalar),
            Form::Vector(lanes) => Shape::Vector(self.count(lanes)),
            Form::Matrix(rows, columns) => {
                Shape::Matrix { rows: self.count(rows), columns: self.count(columns) }
            }
        };
        Numeric::new(scalar, shape).into()
    }
}

impl<'s> Checker<'s, '_> {
    /// `argument` is what a parameter is given, and `None` for the result.
    fn pattern_type(
        &mut self,
        pattern: Pattern,
        letters: &Letters,
        argument: Option<&Expr>,
    ) -> Option<Type> {
        let element = || letters.object?.element.clone();
        let given = |fits: &dyn Fn(&Type) -> bool| argument.map(|it| it.ty.clone()).filter(fits);
        match pattern.base {
            Base::Generic => Some(letters.numeric(letters.scalar?, pattern.form)),
            Base::Scalar(scalar) => Some(letters.numeric(scalar, pattern.form)),
            Base::Lane => Some(letters.numeric(element()?.scalar()?, pattern.form)),
            Base::Element => element(),
            Base::Stored => Some(letters.stored.clone().unwrap_or(Scalar::Uint.into()))
                .filter(|ty| !ty.contents().has_objects && ty.is_complete()),
            Base::Struct => given(&|ty| ty.record().is_some())
                .or_else(|| argument?.ty.object()?.constants().cloned()),
            Base::Object(fits) => given(&|ty| ty.object().is_some_and(|object| fits(object))),
            Base::Named(text) => {
                self.built_in_type(Name { text, location: Default::default() }, &[]).ok()
            }
        }
    }

    fn fit(&mut self, callee: Callee, call: &Call) -> Option<Fit> {
        let object = call.object.as_ref().and_then(|it| it.ty.object()).map(|object| &**object);
        let mut letters = Letters { object, ..Letters::default() };
        match call.given.as_deref() {
            None => {}
            Some([Given::Type(stored)]) if callee.prototype.is_template() => {
                letters.stored = Some(stored.clone())
            }
            Some(_) => return None,
        }
        let parameters: Vec<_> =
            callee.prototype.parameters.iter().filter(|it| it.exists_for(object)).collect();
        if parameters.get(call.arguments.len()..)?.iter().any(|missing| !missing.is_optional) {
            return None;
        }
        for (parameter, argument) in parameters.iter().zip(&call.arguments) {
            letters.learn(parameter.pattern, parameter.passing, &argument.ty)?;
        }
        // Numbers have a row of their own, which finds their common type.
        if call.object.is_none() && letters.stored.as_ref().is_some_and(|ty| ty.numeric().is_some())
        {
            return None;
        }
        if parameters.first().is_some_and(|first| first.passing == Passing::Destination) {
            letters.scalar = Some(
                call.arguments[0]
                    .ty
                    .scalar()
                    .filter(|&it| callee.row.elements.choose(it) == Some(it))?,
            );
        } else if let Some(scalar) =
            letters.scalar.filter(|it| !(it.is_literal() && is_foldable(callee, call)))
        {
            let scalar =
                if scalar == Scalar::LiteralInt { literal_type(callee, call) } else { scalar };
            letters.scalar = Some(callee.row.elements.choose(scalar)?);
        }
        let (mut cost, mut types) = (Cost::default(), Vec::new());
        for (parameter, argument) in parameters.iter().zip(&call.arguments) {
            let ty = self.pattern_type(parameter.pattern, &letters, Some(argument))?;
            self.add_cost(&mut cost, &argument.ty, &ty, modifiers(parameter.passing))?;
            types.push((parameter.name, parameter.passing, ty));
        }
        Some(Fit {
            callee,
            cost,
            parameters: types,
            result: self.pattern_type(callee.prototype.result, &letters, None)?,
        })
    }

    /// Of rows that fit equally well, the first.
    fn best_fit(&mut self, call: &Call) -> Option<Fit> {
        let candidates =
            library::callees(call.name.text, call.object.as_ref().map(|object| &object.ty));
        candidates
            .into_iter()
            .filter_map(|callee| self.fit(callee, call))
            .min_by_key(|fit| fit.cost)
    }

    pub(super) fn built_in_cost(&mut self, call: &Call) -> Option<Cost> {
        self.best_fit(call).map(|fit| fit.cost)
    }

    pub(super) fn call_built_in(&mut self, call: Call<'s>) -> Result<Expr> {
        let Name { text, location } = call.name;
        let Some(Fit { callee, parameters, result, .. }) = self.best_fit(&call) else {
            let candidates = library::callees(text, call.object.as_ref().map(|object| &object.ty));
            let prototypes: Vec<String> =
                candidates.iter().map(|callee| callee.prototype.spelled_as(text)).collect();
            match &call.object {
                Some(object) if candidates.is_empty() => {
                    fail!(location, "'{}' has no method '{text}'", object.ty)
                }
                _ => fail!(
                    location,
                    "no '{text}' takes ({}). There is {}",
                    call.argument_types(),
                    prototypes.join(", and ")
                ),
            }
        };
        let mut passed: Vec<_> = call
            .object
            .into_iter()
            .map(|object| (library::OBJECT, Argument::Value(object)))
            .collect();
        for (argument, (name, passing, ty)) in call.arguments.into_iter().zip(parameters) {
            passed.push((
                name,
                match passing {
                    Passing::Destination => {
                        require_writable(&argument).map(|()| Argument::Place(argument))?
                    }
                    _ => self.pass(argument, &ty, modifiers(passing), true)?,
                },
            ));
        }
        Ok(fold(callee, &passed, &result)
            .unwrap_or_else(|| Expr::new(result, location, ExprKind::BuiltIn(callee, passed))))
    }
}

fn modifiers(passing: Passing) -> Modifiers {
    match passing {
        Passing::In | Passing::Destination => Modifiers::IN,
        Passing::Out => Modifiers::OUT,
        Passing::InOut => Modifiers::IN | Modifiers::OUT,
    }
}

/// What integer literals are computed in: a type that holds them all. An atomic prefers an unsigned one.
fn literal_type(callee: Callee, call: &Call) -> Scalar {
    let literals = call.arguments.iter().filter(|it| it.ty.scalar() == Some(Scalar::LiteralInt));
    let values: Vec<i64> = literals
        .filter_map(Expr::constant)
        .flat_map(|it| it.iter().map(|it| it.as_int()))
        .collect();
    let preferred =
        if callee.row.elements == Elements::Atomic { Scalar::Uint } else { Scalar::Int };
    let holds_all =
        |&scalar: &Scalar| values.iter().all(|&it| Number::int(it, scalar).as_int() == it);
    [preferred, Scalar::Int, Scalar::Uint].into_iter().find(holds_all).unwrap_or(Scalar::Int64)
}

/// A function of literals gives a literal, if its row can compute it.
fn is_foldable(callee: Callee, call: &Call) -> bool {
    callee.row.fold.is_some() && call.arguments.iter().all(|argument| argument.constant().is_some())
}

fn fold(callee: Callee, arguments: &[(&str, Argument)], result: &Type) -> Option<Expr> {
    let (compute, first) = (callee.row.fold?, arguments.first()?.1.expr());
    let given = first.ty.scalar().filter(|scalar| scalar.is_literal() || scalar.is_float())?;
    let constants: Vec<_> =
        arguments.iter().map(|(_, argument)| argument.expr().constant()).collect::<Option<_>>()?;
    let lane = |lane: usize| {
        Number::Float(compute(
            &constants.iter().map(|numbers| numbers[lane].as_float()).collect::<Vec<_>>(),
        ))
    };
    let ty = result.numeric()?.with_scalar(Scalar::LiteralFloat);
    let value = Expr::new(
        ty.into(),
        first.location,
        ExprKind::Constant((0..result.leaf_count()).map(lane).collect()),
    );
    if !given.is_literal() {
        let has_nan = constants.iter().flat_map(|it| it.iter()).any(|it| it.as_float().is_nan());
        return (!has_nan).then(|| with_scalar(value, given));
    }
    let stays_integer =
        given == Scalar::LiteralInt && callee.row.elements.choose(given) == Some(Scalar::Int);
    Some(if stays_integer { with_scalar(value, Scalar::LiteralInt) } else { value })
}
