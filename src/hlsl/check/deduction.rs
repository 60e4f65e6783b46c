//! Finds a template's arguments by matching what it writes against actual types.

use super::{
    Checker,
    templates::{Given, Parameters, Pattern, TemplateId},
};
use crate::{
    error::{Result, fail},
    input::Location,
    program::FunctionId,
    syntax::tree::{self, BaseType, ExprKind, Path, TemplateArgument, TypeName},
    types::{Numeric, Shape, Type},
};

struct Deduction<'s> {
    parameters: Parameters<'s>,
    found: Vec<Option<Given>>,
    /// How many of the first arguments are written out, and so are not deduced.
    written: usize,
    has_conflict: bool,
}

impl<'s> Deduction<'s> {
    fn new(parameters: Parameters<'s>, written: &[Given]) -> Self {
        let mut found: Vec<_> = written.iter().cloned().map(Some).collect();
        found.resize(parameters.len().max(written.len()), None);
        Deduction { parameters, found, written: written.len(), has_conflict: false }
    }

    fn bind(&mut self, path: &Path, given: Given) {
        let position = self.parameters.iter().position(|it| it.name.text == path.name().text);
        if let Some(position) = position.filter(|&it| it >= self.written && !path.is_qualified()) {
            self.has_conflict |=
                *self.found[position].get_or_insert_with(|| given.clone()) != given;
        }
    }

    fn bind_value(&mut self, written: &tree::Expr, value: i64) {
        if let ExprKind::Path(path) = &*written.kind {
            self.bind(path, Given::Value(value));
        }
    }
}

/// How much of a type is spelled out, and not left to a parameter. The greater is the more special.
pub fn specificity(written: &TypeName, parameters: Parameters) -> usize {
    let BaseType::Named(path) = &written.base else { return 1 };
    let is_open = parameters.iter().any(|it| it.name.text == path.name().text);
    let arguments =
        path.last.arguments.iter().flatten().map(|it| argument_specificity(it, parameters));
    let is_whole = !is_open && path.last.arguments.is_none();
    usize::from(!is_open)
        + usize::from(is_whole) * 8
        + written.lengths.len()
        + arguments.sum::<usize>()
}

fn argument_specificity(written: &TemplateArgument, parameters: Parameters) -> usize {
    match written {
        TemplateArgument::Type(ty) => specificity(ty, parameters),
        TemplateArgument::Value(value) => {
            let is_open =
                |path: &Path| parameters.iter().any(|it| it.name.text == path.name().text);
            usize::from(!matches!(&*value.kind, ExprKind::Path(path) if is_open(path)))
        }
    }
}

impl<'s> Checker<'s, '_> {
    /// The arguments that a type would be written with.
    fn arguments_of(&self, ty: &Type) -> Vec<Given> {
        let count = |number: u32| Given::Value(number.into());
        match ty {
            Type::Numeric(numeric) => {
                let lane = Given::Type(Numeric::new(numeric.scalar, Shape::Scalar).into());
                match numeric.shape {
                    Shape::Scalar => Vec::new(),
                    Shape::Vector(lanes) => vec![lane, count(lanes)],
                    Shape::Matrix { rows, columns } => vec![lane, count(rows), count(columns)],
                }
            }
            Type::Array(array) if array.patch.is_some() => {
                vec![Given::Type(array.element.clone()), count(array.length)]
            }
            Type::Object(object) => object
                .element
                .iter()
                .cloned()
                .map(Given::Type)
                .chain([count(object.number)])
                .collect(),
            Type::Struct(record) => {
                match (self.origins.get(&record.scope), record.members().fields.first()) {
                    (Some((_, given)), _) => given.clone(),
                    (None, Some(base)) if base.is_base => self.arguments_of(&base.ty),
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        }
    }

    fn deduce(
        &self,
        deduction: &mut Deduction,
        written: &TypeName,
        lengths: &[Option<tree::Expr>],
        mut actual: &Type,
    ) {
        for length in lengths.iter().chain(&written.lengths) {
            let Type::Array(array) = actual else { return };
            length.iter().for_each(|length| deduction.bind_value(length, array.length.into()));
            actual = &array.element;
        }
        let BaseType::Named(path) = &written.base else { return };
        match &path.last.arguments {
            None => deduction.bind(path, Given::Type(actual.clone())),
            Some(arguments) => {
                let given = self.arguments_of(actual);
                let expects_vector = path.name().text == "vector";
                if !expects_vector || actual.numeric().is_some_and(|it| !it.shape.is_matrix()) {
                    self.deduce_arguments(deduction, arguments, &given);
                }
            }
        }
    }

    fn deduce_arguments(
        &self,
        deduction: &mut Deduction,
        written: &[TemplateArgument],
        given: &[Given],
    ) {
        for pair in written.iter().zip(given) {
            match pair {
                (TemplateArgument::Type(written), Given::Type(ty)) => {
                    self.deduce(deduction, written, &[], ty)
                }
                (TemplateArgument::Value(written), Given::Value(value)) => {
                    deduction.bind_value(written, *value)
                }
                _ => {}
            }
        }
    }

    /// With `has_result`, the last of the types is the function's result.
    pub(super) fn deduce_function(
        &mut self,
        id: TemplateId,
        written: &[Given],
        types: &[Type],
        has_result: bool,
        location: Location,
    ) -> Result<FunctionId> {
        let Pattern::Function(function) = self.templates[id].pattern else {
            fail!(location, "this is not a function")
        };
        let mut deduction = Deduction::new(self.templates[id].own_parameters(), written);
        let listed = &types[..types.len() - usize::from(has_result)];
        for (parameter, ty) in function.parameters.iter().zip(listed) {
            self.deduce(&mut deduction, &parameter.ty, &parameter.declarator.lengths, ty);
        }
        if let Some(result) = types.last().filter(|_| has_result) {
            self.deduce(&mut deduction, &function.result, &[], result);
        }
        if deduction.has_conflict {
            fail!(location, "the arguments give different types for one parameter of the template");
        }
        let given = self.complete_arguments(id, deduction.found, location)?;
        self.instantiate_function(id, function, given, location)
    }

    /// The most special of those that fit, with the arguments for its own parameters.
    pub(super) fn best_specialization(
        &mut self,
        id: TemplateId,
        specializations: &[(Parameters<'s>, &'s tree::Struct<'s>)],
        given: &[Given],
        location: Location,
    ) -> Option<(Parameters<'s>, &'s tree::Struct<'s>, Vec<Given>)> {
        let fitting = specializations.iter().filter_map(|&(parameters, declared)| {
            let (segment, mut deduction) =
                (declared.name.as_ref()?, Deduction::new(parameters, &[]));
            let written = segment.arguments.as_ref()?;
            self.deduce_arguments(&mut deduction, written, given);
            let bound: Vec<Given> = deduction.found.into_iter().collect::<Option<_>>()?;
            let spelled = self
                .in_instance(id, parameters, &bound, location, |checker| {
                    checker.template_arguments(segment)
                })
                .ok()?;
            let spelled = self
                .complete_arguments(id, spelled.into_iter().map(Some).collect(), location)
                .ok()?;
            let rank: usize = written.iter().map(|it| argument_specificity(it, parameters)).sum();
            (spelled == given)
                .then_some(((rank, usize::MAX - parameters.len()), (parameters, declared, bound)))
        });
        fitting.max_by_key(|&(rank, _)| rank).map(|(_, best)| best)
    }
}
