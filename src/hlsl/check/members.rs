//! Members, swizzles and subscripts.

use super::{
    Checker,
    conversions::{concrete, contents, field},
    fold::node,
    scopes::Symbol,
};
use crate::{
    dxil::resource::Kind,
    error::{Error, Result, fail},
    input::Location,
    program::{Expr, ExprKind},
    syntax::tree::{self, Name, Path},
    types::{Access, Number, Numeric, Object, ObjectKind, Scalar, Shape, Type},
};

const MOST_LANES: usize = 4;

fn vector_swizzle(text: &str, lanes: u32) -> Option<Vec<u32>> {
    let read = |letters: &str| {
        text.chars()
            .map(|letter| Some(letters.find(letter)? as u32).filter(|&it| it < lanes))
            .collect::<Option<Vec<u32>>>()
    };
    read("xyzw").or_else(|| read("rgba"))
}

/// `_m01_m23` counts from zero, and `_12_34` from one.
fn matrix_swizzle(text: &str, shape: Shape) -> Option<Vec<u32>> {
    let is_from_zero = text.starts_with("_m");
    let lane = |part: &str| {
        let (row, column) = match *part.as_bytes() {
            [b'm', row, column] if is_from_zero => {
                (row.checked_sub(b'0')?, column.checked_sub(b'0')?)
            }
            [row, column] if !is_from_zero => (row.checked_sub(b'1')?, column.checked_sub(b'1')?),
            _ => return None,
        };
        let (row, column) = (u32::from(row), u32::from(column));
        (row < shape.rows() && column < shape.columns()).then(|| row * shape.columns() + column)
    };
    text.strip_prefix('_')?.split('_').map(lane).collect()
}

fn swizzle(whole: Expr, numeric: Numeric, name: Name) -> Result<Expr> {
    let lanes = match numeric.shape.is_matrix() {
        true => matrix_swizzle(name.text, numeric.shape),
        false => vector_swizzle(name.text, numeric.lanes()),
    };
    let Some(lanes) = lanes.filter(|lanes| lanes.len() <= MOST_LANES) else {
        fail!(name.location, "'{}' is not a swizzle of '{}'", name.text, whole.ty);
    };
    let shape = if lanes.len() == 1 { Shape::Scalar } else { Shape::Vector(lanes.len() as u32) };
    Ok(node(
        Numeric::new(numeric.scalar, shape).into(),
        name.location,
        ExprKind::Lanes(whole, lanes),
    ))
}

impl<'s> Checker<'s, '_> {
    pub(super) fn field_named(&self, whole: Expr, name: Name) -> Result<Expr> {
        let Some(record) = whole.ty.record().cloned() else {
            fail!(name.location, "'{}' has no member '{}'", whole.ty, name.text)
        };
        let Some(path) = record.path_to_field(name.text) else {
            return match self.scopes.find_in(record.scope, name.text, true) {
                Some(Symbol::Variable(variable)) => Ok(self.variable(variable, name.location)),
                Some(Symbol::Constant(value)) => Ok(value),
                Some(Symbol::Broken) => Err(Error::Reported),
                _ => fail!(name.location, "'{}' has no field '{}'", record.name, name.text),
            };
        };
        let (last, bases) = (path[path.len() - 1], &path[..path.len() - 1]);
        let owner = field(whole, bases);
        let bit_fields =
            owner.ty.record().map(|owner| owner.members().fields[last].bit_fields.clone());
        let value = Expr { location: name.location, ..field(owner, &[last]) };
        Ok(match bit_fields.into_iter().flatten().find(|it| it.name == name.text) {
            Some(it) => Expr::new(it.ty, name.location, ExprKind::BitField(value, it.bits)),
            None => value,
        })
    }

    pub(super) fn member(&mut self, whole: Expr, path: &'s Path<'s>) -> Result<Expr> {
        let (mut whole, name) = (contents(whole), path.name());
        if let Some(scope) = self.member_qualifier(&whole, path)? {
            whole = self.base_of(whole, scope, name)?;
        }
        match &whole.ty {
            &Type::Numeric(numeric) => swizzle(whole, numeric, name),
            Type::Array(array) if name.text == "Length" && array.length > 0 => {
                let length = ExprKind::Constant([Number::Int(array.length.into())].into());
                Ok(Expr::new(Scalar::Uint.into(), name.location, length))
            }
            _ => self.field_named(whole, name),
        }
    }

    /// The base class in `object.Base::member`.
    pub(super) fn member_qualifier(
        &mut self,
        object: &Expr,
        path: &'s Path<'s>,
    ) -> Result<Option<usize>> {
        match object.ty.record().filter(|_| path.is_qualified()) {
            Some(record) => self.in_new_scope(|checker| {
                checker.scopes.include(checker.context.scope, record.scope);
                checker.qualifier(path)
            }),
            None => Ok(None),
        }
    }

    pub(super) fn index(
        &mut self,
        whole: &'s tree::Expr<'s>,
        index: &'s tree::Expr<'s>,
        location: Location,
    ) -> Result<Expr> {
        if let Some(special) = self.built_in_subscript(whole, index, location)? {
            return Ok(special);
        }
        let (whole, index) = (self.expr(whole)?, self.expr(index)?);
        self.subscript(whole, index, location)
    }

    /// `ResourceDescriptorHeap[i]`, `texture.mips[level][place]` and `texture.sample[sample][place]`.
    fn built_in_subscript(
        &mut self,
        whole: &'s tree::Expr<'s>,
        index: &'s tree::Expr<'s>,
        location: Location,
    ) -> Result<Option<Expr>> {
        match &*whole.kind {
            tree::ExprKind::Path(path) => {
                let kind = match path.name().text {
                    "ResourceDescriptorHeap" => ObjectKind::ResourceSlot,
                    "SamplerDescriptorHeap" => ObjectKind::SamplerSlot,
                    _ => return Ok(None),
                };
                if self.look_up(path)?.is_some() {
                    return Ok(None);
                }
                let slot = self.initial_value(index, &Scalar::Uint.into())?;
                Ok(Some(Expr::new(Object::new(kind).into(), location, ExprKind::HeapSlot(slot))))
            }
            tree::ExprKind::Index(inner, level) => {
                let tree::ExprKind::Member(resource, path) = &*inner.kind else { return Ok(None) };
                let is_sample = match path.name().text {
                    "mips" => false,
                    "sample" => true,
                    _ => return Ok(None),
                };
                let (resource, level, index) =
                    (self.expr(resource)?, self.expr(level)?, self.expr(index)?);
                let has_levels = |object: &Object| match object.resource_kind() {
                    Some(kind) if kind.is_multisampled() => is_sample,
                    kind => {
                        kind.is_some_and(Kind::is_texture) && !is_sample && !object.is_writable()
                    }
                };
                if !resource.ty.object().is_some_and(|object| has_levels(object)) {
                    let member = self.member(resource, path)?;
                    let row = self.subscript(member, level, location)?;
                    return self.subscript(row, index, location).map(Some);
                }
                let level = self.convert(level, &Scalar::Uint.into())?;
                self.element(resource, index, Some(level), location).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn element(
        &mut self,
        resource: Expr,
        index: Expr,
        level: Option<Expr>,
        location: Location,
    ) -> Result<Expr> {
        let found = resource.ty.object().and_then(|object| match object.kind {
            ObjectKind::Resource(_, Access::Append | Access::Consume) => None,
            ObjectKind::Resource(kind, _) if !kind.is_cube() && object.constants().is_none() => {
                Some((kind, object.element.clone()?))
            }
            _ => None,
        });
        let Some((kind, element)) = found else {
            fail!(location, "'{}' has no subscript", resource.ty)
        };
        let place = if kind.coordinates() == 1 {
            Scalar::Uint.into()
        } else {
            Type::vector(Scalar::Uint, kind.coordinates())
        };
        let index = Some(self.convert(index, &place)?);
        Ok(Expr::new(element, location, ExprKind::Element { resource, index, level }))
    }

    fn subscript(&mut self, whole: Expr, index: Expr, location: Location) -> Result<Expr> {
        let (ty, length) = match &whole.ty {
            Type::Array(array) => (array.element.clone(), array.length),
            Type::Numeric(Numeric { scalar, shape: Shape::Vector(lanes), .. }) => {
                ((*scalar).into(), *lanes)
            }
            Type::Numeric(Numeric { scalar, shape: Shape::Matrix { rows, columns }, .. }) => {
                (Type::vector(*scalar, *columns), *rows)
            }
            Type::Object(object) if object.constants().is_some() => {
                return self.subscript(contents(whole), index, location);
            }
            Type::Object(_) => return self.element(whole, index, None, location),
            Type::Struct(_) => {
                return self.call_operator(whole, "operator[]", vec![index], location);
            }
            other => fail!(location, "'{other}' has no subscript"),
        };
        if index.ty.numeric().is_none_or(|numeric| numeric.lanes() > 1) {
            fail!(index.location, "an index is a scalar, not '{}'", index.ty);
        }
        let index = concrete(index);
        let is_signed = index.ty.scalar().is_some_and(Scalar::is_signed);
        let index = self.cast(index, &if is_signed { Scalar::Int } else { Scalar::Uint }.into())?;
        if let Some(known) = index.constant().map(|numbers| numbers[0].as_int())
            && length > 0
            && !(0..length.into()).contains(&known)
        {
            fail!(index.location, "the index {known} is outside '{}'", whole.ty);
        }
        Ok(node(ty, location, ExprKind::Index(whole, index)))
    }
}
