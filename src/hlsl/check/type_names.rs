//! Turns the name of a type into the type.

use std::rc::Rc;

use super::{
    Checker,
    conversions::concrete_type,
    scopes::{GLOBAL, Symbol},
    templates::Given,
};
use crate::{
    dxil::resource::Kind,
    error::{Result, fail},
    input::Location,
    limits,
    syntax::tree::{self, BaseType, Name, Segment, TypeName},
    types::{
        Annotations, Array, Contents, Field, Members, Modifiers, Numeric, Object, ObjectKind,
        Scalar, Shape, Struct, Type,
        names::{self, BuiltIn},
    },
};

const MOST_LANES: i64 = 4;
const MOST_TEXEL_BYTES: u32 = 16;
const MOST_CONTROL_POINTS: i64 = 32;

pub fn check_size(contents: Contents, location: Location) -> Result {
    if contents.depth > limits::TYPE_NESTING {
        fail!(location, "this type is nested more than {} levels deep", limits::TYPE_NESTING);
    }
    if contents.leaves.max(contents.parts) > limits::TYPE_SCALARS {
        fail!(location, "this type has more than {} scalars", limits::TYPE_SCALARS);
    }
    Ok(())
}

fn make_unsigned(numeric: Numeric, location: Location) -> Result<Numeric> {
    Ok(numeric.with_scalar(match numeric.scalar {
        Scalar::Min12Int | Scalar::Min16Int | Scalar::Min16Uint => Scalar::Min16Uint,
        scalar if scalar.is_integer() => Scalar::integer(scalar.bits(), true),
        scalar => fail!(location, "'{scalar}' cannot be unsigned"),
    }))
}

fn modify_numeric(mut numeric: Numeric, name: &TypeName) -> Result<Numeric> {
    let (order, norm) = (name.modifiers & Modifiers::ORDER, name.modifiers & Modifiers::NORM);
    if order == Modifiers::ORDER || norm == Modifiers::NORM {
        fail!(name.location, "these modifiers contradict each other");
    }
    if !norm.is_empty() && !numeric.scalar.is_float() {
        fail!(name.location, "only floats can be 'snorm' or 'unorm'");
    }
    let is_open = numeric.modifiers.contains(Modifiers::DEFAULT_ORDER);
    let order = if order.is_empty() && is_open { name.packing } else { order };
    if !order.is_empty() {
        numeric.modifiers = (numeric.modifiers & Modifiers::NORM) | order;
    }
    numeric.modifiers |= norm;
    if name.modifiers.contains(Modifiers::UNSIGNED) {
        make_unsigned(numeric, name.location)
    } else {
        Ok(numeric)
    }
}

/// Applies the modifiers that belong to a type, and not to what is declared with it.
fn modify(ty: Type, name: &TypeName) -> Result<Type> {
    let coherence = name.modifiers & Modifiers::COHERENCE;
    let mut misplaced =
        Modifiers::ORDER | Modifiers::NORM | Modifiers::UNSIGNED | Modifiers::COHERENCE;
    let element = match ty.innermost() {
        Type::Numeric(numeric) => {
            misplaced &= Modifiers::COHERENCE
                | if numeric.shape.is_matrix() { Modifiers::empty() } else { Modifiers::ORDER };
            modify_numeric(*numeric, name)?.into()
        }
        Type::Object(object) if object.is_writable() && !coherence.is_empty() => {
            misplaced -= Modifiers::COHERENCE;
            Object { coherence, ..(**object).clone() }.into()
        }
        other => other.clone(),
    };
    if let Some(word) = (name.modifiers & misplaced).first_word() {
        fail!(name.location, "'{word}' does not apply to '{ty}'");
    }
    Ok(ty.with_innermost(element))
}

impl<'s> Checker<'s, '_> {
    pub(super) fn type_named(&mut self, name: &'s TypeName<'s>) -> Result<Type> {
        let base = match &name.base {
            BaseType::Named(path) => {
                let found = match self.look_up(path)? {
                    // A variable of a struct's name hides the struct only from expressions.
                    Some(Symbol::Variable(variable))
                        if variable.ty.innermost().to_string() == variable.name =>
                    {
                        Some(Symbol::Type(variable.ty.innermost().clone()))
                    }
                    found => found,
                };
                self.type_of_symbol(found, &path.last)?
            }
            BaseType::Struct(declared) => self.declare_struct(declared)?,
            BaseType::Enum(declared) => self.declare_enum(declared)?,
            BaseType::Of(value) => concrete_type(&self.expr(value)?.ty),
        };
        self.with_lengths(modify(base, name)?, &name.lengths, name.location)
    }

    /// The written modifiers, and the `const` of a typedef.
    pub(super) fn modifiers_of(&self, name: &TypeName) -> Modifiers {
        let is_const = matches!(&name.base, BaseType::Named(path)
            if matches!(self.scopes.find(self.context.scope, path.name().text), Some(Symbol::ConstType(_))));
        name.modifiers | if is_const { Modifiers::CONST } else { Modifiers::empty() }
    }

    /// The built-in type that a name stands for, unless the shader has taken the name.
    pub(super) fn as_built_in(&self, name: &TypeName<'s>) -> Option<(BuiltIn, &'s str)> {
        let BaseType::Named(path) = &name.base else { return None };
        let text = path.name().text;
        let is_own = || path.is_qualified() || self.scopes.find(self.context.scope, text).is_some();
        Some((names::built_in(text, self.options).filter(|_| !is_own())?, text))
    }

    pub(super) fn with_lengths(
        &mut self,
        mut ty: Type,
        lengths: &'s [Option<tree::Expr<'s>>],
        location: Location,
    ) -> Result<Type> {
        for length in lengths.iter().rev() {
            if !ty.is_complete() || ty.lengths().first() == Some(&0) {
                fail!(location, "an array cannot hold '{ty}', whose size is not known");
            }
            ty = match length {
                None => ty.array(0),
                Some(length) => match u32::try_from(self.constant_integer(length)?) {
                    Ok(count @ 1..) => ty.array(count),
                    _ => fail!(
                        length.location,
                        "an array's length must be positive, and fit in 32 bits"
                    ),
                },
            };
            check_size(ty.contents(), location)?;
        }
        Ok(ty)
    }

    pub(super) fn type_of_symbol(
        &mut self,
        symbol: Option<Symbol>,
        segment: &'s Segment<'s>,
    ) -> Result<Type> {
        let name = segment.name;
        let given = self.template_arguments(segment)?;
        match symbol {
            Some(Symbol::Type(ty) | Symbol::ConstType(ty)) if segment.arguments.is_none() => Ok(ty),
            Some(Symbol::TypeTemplate(template)) => {
                self.instantiate_type(template, given, name.location)
            }
            // Inside a template, its name is that of the instance.
            Some(Symbol::Type(Type::Struct(record)))
                if self.origins.contains_key(&record.scope) =>
            {
                self.instantiate_type(self.origins[&record.scope].0, given, name.location)
            }
            Some(Symbol::Type(_) | Symbol::ConstType(_)) => {
                fail!(name.location, "'{}' is not a template", name.text)
            }
            Some(_) => fail!(name.location, "'{}' is not a type", name.text),
            None => {
                let ty = self.built_in_type(name, &given)?;
                check_size(ty.contents(), name.location).map(|()| ty)
            }
        }
    }

    pub(super) fn new_numeric(&self, scalar: Scalar, shape: Shape) -> Numeric {
        let order =
            if self.options.is_row_major { Modifiers::ROW_MAJOR } else { Modifiers::COLUMN_MAJOR };
        let modifiers =
            if shape.is_matrix() { order | Modifiers::DEFAULT_ORDER } else { Modifiers::empty() };
        Numeric { scalar, shape, modifiers }
    }

    pub(super) fn built_in_type(&mut self, name: Name<'s>, given: &[Given]) -> Result<Type> {
        let Name { text, location } = name;
        let Some(built_in) = names::built_in(text, self.options) else {
            match names::numeric(text, true) {
                Some(_) => fail!(location, "'{text}' needs -enable-16bit-types"),
                None => fail!(location, "there is no type '{text}'"),
            }
        };
        Ok(match (built_in, given) {
            (BuiltIn::Void, []) => Type::Void,
            (BuiltIn::String, []) => Type::String,
            (BuiltIn::Numeric(numeric), []) => {
                self.new_numeric(numeric.scalar, numeric.shape).into()
            }
            (BuiltIn::Vector, _) if given.len() <= 2 => {
                self.vector_or_matrix(given, false, location)?
            }
            (BuiltIn::Matrix, _) if given.len() <= 3 => {
                self.vector_or_matrix(given, true, location)?
            }
            (
                BuiltIn::Patch(patch),
                [Given::Type(element), Given::Value(length @ 1..=MOST_CONTROL_POINTS)],
            ) => Type::Array(Rc::new(Array {
                element: element.clone(),
                length: *length as u32,
                patch: Some(patch),
            })),
            (BuiltIn::Object(kind), _) => object_type(kind, given, name)?.into(),
            (BuiltIn::Struct(fields), []) => self.built_in_struct(text, fields),
            (BuiltIn::Auto, _) => {
                fail!(location, "only a variable with an initializer can be 'auto'")
            }
            (BuiltIn::Subobject(_), _) => fail!(location, "only a global can be a '{text}'"),
            (BuiltIn::Unsupported(feature), _) => {
                fail!(location, "'{text}' is for {feature}, which are not supported")
            }
            _ => fail!(location, "'{text}' does not take these template arguments"),
        })
    }

    fn vector_or_matrix(
        &self,
        given: &[Given],
        is_matrix: bool,
        location: Location,
    ) -> Result<Type> {
        let lane = match given.first() {
            None => Numeric::new(Scalar::Float, Shape::Scalar),
            Some(Given::Type(Type::Numeric(lane))) if lane.shape == Shape::Scalar => *lane,
            Some(other) => fail!(location, "a vector or matrix holds scalars, not '{other}'"),
        };
        let count = |position: usize| match given.get(position) {
            None => Ok(MOST_LANES as u32),
            Some(&Given::Value(count @ 1..=MOST_LANES)) => Ok(count as u32),
            Some(Given::Value(5..)) if !is_matrix && self.options.model.minor >= 9 => {
                fail!(location, "the long vectors of shader model 6.9 are not supported")
            }
            Some(other) => fail!(location, "a dimension is 1 to {MOST_LANES}, not '{other}'"),
        };
        let shape = if is_matrix {
            Shape::Matrix { rows: count(1)?, columns: count(2)? }
        } else {
            Shape::Vector(count(1)?)
        };
        let mut numeric = self.new_numeric(lane.scalar, shape);
        numeric.modifiers |= lane.modifiers;
        Ok(numeric.into())
    }

    fn built_in_struct(&mut self, name: &'s str, fields: &[(&str, &'static str)]) -> Type {
        if let Some(known) = self.built_in_structs.get(name) {
            return known.clone();
        }
        let record = Struct::new(name.into(), self.scopes.open(GLOBAL, name));
        let field = |&(ty, name): &(&str, &str)| {
            Some(Field::new(name, names::numeric(ty, false)?.into(), Annotations::default()))
        };
        record.complete(Members::new(fields.iter().filter_map(field).collect()));
        fields
            .iter()
            .for_each(|(_, name)| self.scopes.set(record.scope, name, Symbol::Field(record.scope)));
        self.built_in_structs.entry(name).or_insert(Type::Struct(Rc::new(record))).clone()
    }
}

fn object_type(kind: ObjectKind, given: &[Given], Name { text, location }: Name) -> Result<Object> {
    let mut object = Object::new(kind);
    let resource = object.resource_kind();
    let is_texel = resource.is_some_and(|it| it.is_texture() || it == Kind::TypedBuffer);
    let holds_type = is_texel
        || matches!(resource, Some(Kind::StructuredBuffer | Kind::CBuffer | Kind::TBuffer))
        || matches!(kind, ObjectKind::Stream(_));
    let takes_number = kind == ObjectKind::RayQuery || resource.is_some_and(Kind::is_feedback);
    match given {
        [] if is_texel => object.element = Some(Type::vector(Scalar::Float, 4)),
        [] if !holds_type && !takes_number => {}
        [_, _] if kind == ObjectKind::RayQuery => {
            fail!(location, "the additions of shader model 6.9 are not supported")
        }
        [Given::Type(element)] if holds_type => object.element = Some(element.clone()),
        [Given::Type(element), Given::Value(samples)]
            if resource.is_some_and(Kind::is_multisampled) =>
        {
            (object.element, object.number) = (Some(element.clone()), *samples as u32);
        }
        [Given::Value(number)] | [Given::Value(number), Given::Value(0)] if takes_number => {
            object.number = *number as u32
        }
        _ => fail!(location, "'{text}' does not take these template arguments"),
    }
    let Some(element) = &object.element else { return Ok(object) };
    let fits_texel = |it: Numeric| {
        !it.shape.is_matrix() && it.lanes() * it.scalar.stored_bytes() <= MOST_TEXEL_BYTES
    };
    if is_texel && !element.numeric().is_some_and(fits_texel) {
        fail!(
            location,
            "'{text}' holds a scalar or a vector of up to {MOST_TEXEL_BYTES} bytes, not '{element}'"
        );
    }
    if object.constants().is_some() && element.record().is_none() {
        fail!(location, "'{text}' holds a struct, not '{element}'");
    }
    if !element.is_complete() || element.contents().has_objects && object.constants().is_none() {
        fail!(location, "'{text}' cannot hold '{element}'");
    }
    Ok(object)
}
