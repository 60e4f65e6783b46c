//! The prototypes of the library's rows, such as `T<S> lerp(T<S> a, T<S> b, T<S> s)`.
//!
//! `docs/hlsl-functions.md` says what their words mean.

use crate::{
    dxil::resource::Kind,
    types::{Object, ObjectKind, Scalar, Shape, names},
};

#[derive(Clone, Copy)]
pub enum Base {
    /// `T`: the scalar that the arguments have in common.
    Generic,
    Scalar(Scalar),
    /// The resource's element, and that element's scalar.
    Element,
    Lane,
    /// Any type without resources, given as `Load<Stored>` or by an argument.
    Stored,
    Struct,
    /// Any object that passes a test.
    Object(fn(&Object) -> bool),
    Named(&'static str),
}

#[derive(Clone, Copy)]
pub enum Dimension {
    Fixed(u32),
    /// The least that the arguments give it.
    Letter(char),
    /// These four depend on the resource.
    Coordinates,
    CoordinatesAndLevel,
    Axes,
    Offsets,
}

#[derive(Clone, Copy)]
pub enum Form {
    Scalar,
    /// `<S>`: the shape that the arguments have in common.
    Any,
    Vector(Dimension),
    Matrix(Dimension, Dimension),
}

#[derive(Clone, Copy)]
pub struct Pattern {
    pub base: Base,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    In,
    Out,
    InOut,
    /// `ref`: the place that an atomic works on.
    Destination,
}

pub struct Parameter {
    pub passing: Passing,
    pub pattern: Pattern,
    pub name: &'static str,
    pub is_optional: bool,
}

pub struct Prototype {
    text: &'static str,
    pub result: Pattern,
    /// With `|` between them.
    pub names: &'static str,
    pub parameters: Vec<Parameter>,
}

impl Dimension {
    fn parse(text: &str) -> Dimension {
        match text {
            "coordinates" => Dimension::Coordinates,
            "coordinates+1" => Dimension::CoordinatesAndLevel,
            "axes" => Dimension::Axes,
            "offsets" => Dimension::Offsets,
            _ => text.parse().map_or(
                Dimension::Letter(text.chars().next().unwrap_or_default()),
                Dimension::Fixed,
            ),
        }
    }

    pub fn count(self, object: Option<&Object>, of_letter: impl Fn(char) -> u32) -> u32 {
        let of_resource =
            |count: fn(Kind) -> u32| object.and_then(Object::resource_kind).map_or(0, count);
        match self {
            Dimension::Fixed(count) => count,
            Dimension::Letter(letter) => of_letter(letter),
            Dimension::Coordinates => of_resource(Kind::coordinates),
            Dimension::CoordinatesAndLevel => of_resource(Kind::coordinates) + 1,
            Dimension::Axes => of_resource(Kind::axes),
            Dimension::Offsets if object.is_some_and(Object::is_writable) => 0,
            Dimension::Offsets => of_resource(Kind::offsets),
        }
    }
}

impl Pattern {
    fn parse(text: &'static str) -> Pattern {
        let (word, dimensions) = text.trim_end_matches('>').split_once('<').unwrap_or((text, ""));
        let numeric = names::numeric(word, true);
        let base = match word {
            "T" => Base::Generic,
            "Element" => Base::Element,
            "Lane" => Base::Lane,
            "Stored" => Base::Stored,
            "Struct" => Base::Struct,
            "AnySampler" => Base::Object(|it| {
                matches!(it.kind, ObjectKind::Sampler | ObjectKind::ComparisonSampler)
            }),
            "AnyTexture" => Base::Object(|it| it.resource_kind().is_some_and(Kind::is_texture)),
            "AnyUav" => Base::Object(Object::is_writable),
            _ => numeric.map_or(Base::Named(word), |numeric| Base::Scalar(numeric.scalar)),
        };
        let form = match (dimensions.split_once(','), numeric.map(|numeric| numeric.shape)) {
            (Some((rows, columns)), _) => {
                Form::Matrix(Dimension::parse(rows), Dimension::parse(columns))
            }
            (_, Some(Shape::Vector(lanes))) => Form::Vector(Dimension::Fixed(lanes)),
            (_, Some(Shape::Matrix { rows, columns })) => {
                Form::Matrix(Dimension::Fixed(rows), Dimension::Fixed(columns))
            }
            _ if dimensions.is_empty() => Form::Scalar,
            _ if dimensions == "S" => Form::Any,
            _ => Form::Vector(Dimension::parse(dimensions)),
        };
        Pattern { base, form }
    }
}

impl Parameter {
    fn parse(text: &'static str) -> Option<Parameter> {
        let mut words = text.split(' ').rev();
        let (name, pattern) = (words.next()?, Pattern::parse(words.next()?));
        let passing = match words.next() {
            Some("out") => Passing::Out,
            Some("inout") => Passing::InOut,
            Some("ref") => Passing::Destination,
            _ => Passing::In,
        };
        Some(Parameter {
            passing,
            pattern,
            name: name.trim_end_matches('?'),
            is_optional: name.ends_with('?'),
        })
    }

    /// A cube has no offsets, and so its methods have no such parameter.
    pub fn exists_for(&self, object: Option<&Object>) -> bool {
        !matches!(self.pattern.form, Form::Vector(lanes) if lanes.count(object, |_| 1) == 0)
    }
}

impl Prototype {
    pub fn parse(text: &'static str) -> Option<Prototype> {
        let (head, list) = text.strip_suffix(')')?.split_once('(')?;
        let (result, names) = head.split_once(' ')?;
        let parameters = list
            .split(", ")
            .filter(|it| !it.is_empty())
            .map(Parameter::parse)
            .collect::<Option<_>>()?;
        Some(Prototype { text, result: Pattern::parse(result), names, parameters })
    }

    pub fn is_template(&self) -> bool {
        self.text.contains("Stored")
    }

    pub fn spelled_as(&self, name: &str) -> String {
        self.text.replacen(&format!("{}(", self.names), &format!("{name}("), 1)
    }
}
