//! Declarations of structs and enums.

use std::rc::Rc;

use super::{Checker, Context, scopes::Symbol, type_names::check_size};
use crate::{
    error::{Result, fail},
    input::Version,
    program::{Expr, ExprKind},
    syntax::tree::{self, BaseType, Declaration, Declarator, Path, TypeName},
    types::{
        Annotations, BitField, Enum, Field, Members, Modifiers, Number, Scalar, Shape, Struct, Type,
    },
};

pub fn annotations(modifiers: Modifiers, declarator: &Declarator) -> Annotations {
    Annotations {
        modifiers,
        semantic: declarator.suffixes.semantic.map(|name| name.text.into()),
        payload_access: declarator.suffixes.payload_access.trim_end().into(),
        location: declarator.path.name().location,
    }
}

/// Bit-fields share a field while they fit, and their types have one size.
fn add_bit_field(fields: &mut Vec<Field>, mut new: BitField, annotations: Annotations) {
    let (bits, width) = (new.scalar.bits(), new.bits.end);
    let open_end = |field: &Field| {
        let last = field.bit_fields.last()?;
        let has_room =
            last.scalar.bits() == bits && !last.bits.is_empty() && last.bits.end + width <= bits;
        has_room.then_some(last.bits.end)
    };
    match fields.last_mut().and_then(|field| Some((open_end(field)?, field))) {
        Some((start, field)) => {
            new.bits = start..start + width;
            field.bit_fields.push(new);
        }
        None if width == 0 => {}
        None => {
            let unit = Field::new("", new.scalar.into(), annotations);
            fields.push(Field { bit_fields: vec![new], ..unit });
        }
    }
}

impl<'s> Checker<'s, '_> {
    pub(super) fn new_struct(&mut self, name: String) -> Rc<Struct> {
        let scope = self.scopes.open(self.context.scope, &name);
        Rc::new(Struct::new(name, scope))
    }

    pub(super) fn declare_struct(&mut self, declared: &'s tree::Struct<'s>) -> Result<Type> {
        let Some(name) = declared.name.as_ref().map(|segment| segment.name) else {
            let record = self.new_struct("anon".into());
            return self.define_struct(&record, declared).map(|()| Type::Struct(record));
        };
        let record = match self.scopes.own(self.context.scope, name.text) {
            Some(Symbol::Type(Type::Struct(known)))
                if !known.is_complete() || declared.members.is_none() =>
            {
                known.clone()
            }
            _ => self.new_struct(name.text.into()),
        };
        self.declare(name, Symbol::Type(Type::Struct(record.clone())))?;
        self.define_struct(&record, declared).map(|()| Type::Struct(record))
    }

    pub(super) fn define_struct(
        &mut self,
        record: &Rc<Struct>,
        declared: &'s tree::Struct<'s>,
    ) -> Result {
        let Some(declarations) = &declared.members else { return Ok(()) };
        if let Some(own) = &declared.name {
            self.scopes.set(
                record.scope,
                own.name.text,
                Symbol::Type(Type::Struct(record.clone())),
            );
        }
        let context =
            Context { scope: record.scope, owner: Some(record.clone()), ..self.context.clone() };
        let mut fields = Vec::new();
        self.elsewhere(context, |checker| {
            for base in &declared.bases {
                let added = checker.add_base(base, &mut fields);
                checker.messages.recover(added);
            }
            for declaration in declarations {
                let added = checker.add_member(declaration, &mut fields);
                checker.messages.recover(added);
            }
        });
        let is_ray_payload = declared.attributes.iter().any(|it| it.name.text == "raypayload");
        let members = Members::new(fields);
        check_size(members.contents, declared.location)?;
        record.complete(members);
        if is_ray_payload {
            self.program.ray_payloads.push(record.clone());
        }
        Ok(())
    }

    fn add_base(&mut self, path: &'s Path<'s>, fields: &mut Vec<Field>) -> Result {
        let symbol = self.look_up(path)?;
        let ty = self.type_of_symbol(symbol, &path.last)?;
        if !ty.record().is_some_and(|base| base.is_complete()) {
            fail!(
                path.name().location,
                "a base class is a struct that has been defined, and '{ty}' is none"
            );
        }
        self.include_members(ty, fields);
        Ok(())
    }

    /// The members of a base class, or of a struct with no name at all, count as the struct's own.
    fn include_members(&mut self, ty: Type, fields: &mut Vec<Field>) {
        if let Some(base) = ty.record().cloned() {
            self.scopes.include(self.context.scope, base.scope);
            let field = Field::new(&base.name, ty, Annotations::default());
            fields.push(Field { is_base: true, ..field });
        }
    }

    fn add_member(&mut self, declaration: &'s Declaration<'s>, fields: &mut Vec<Field>) -> Result {
        match declaration {
            Declaration::Variables(name, declarators)
                if !name.modifiers.intersects(Modifiers::STATIC | Modifiers::TYPEDEF) =>
            {
                let ty = self.type_named(name)?;
                if let (BaseType::Struct(inner), []) = (&name.base, &declarators[..])
                    && inner.name.is_none()
                {
                    self.include_members(ty.clone(), fields);
                }
                declarators.iter().try_for_each(|it| self.add_field(name, ty.clone(), it, fields))
            }
            Declaration::Buffer(buffer) => {
                fail!(buffer.name.location, "a struct cannot hold a cbuffer")
            }
            _ => self.declaration(declaration).map(drop),
        }
    }

    fn add_field(
        &mut self,
        written: &TypeName,
        ty: Type,
        declarator: &'s Declarator<'s>,
        fields: &mut Vec<Field>,
    ) -> Result {
        let name = declarator.path.name();
        let ty = self.with_lengths(ty, &declarator.lengths, name.location)?;
        let misplaced = Modifiers::GROUP_SHARED
            | Modifiers::UNIFORM
            | Modifiers::EXTERN
            | Modifiers::IN
            | Modifiers::OUT;
        if let Some(word) = (written.modifiers & misplaced).first_word() {
            fail!(written.location, "a field cannot be '{word}'");
        }
        if !ty.is_complete() || ty.lengths().contains(&0) || ty == Type::String {
            fail!(name.location, "a field cannot have the type '{ty}', whose size is not known");
        }
        if let Some(initializer) = &declarator.initializer {
            fail!(initializer.location, "a field cannot have an initializer");
        }
        self.declare(name, Symbol::Field(self.context.scope))?;
        let annotations = annotations(written.modifiers, declarator);
        let Some(width) = &declarator.suffixes.bit_width else {
            fields.push(Field::new(name.text, ty, annotations));
            return Ok(());
        };
        if self.options.version < Version::V2021 {
            fail!(width.location, "bit-fields need HLSL 2021 or later");
        }
        let Some(scalar) = ty
            .numeric()
            .filter(|it| it.shape == Shape::Scalar && !it.scalar.is_float())
            .map(|it| it.scalar.stored())
        else {
            fail!(name.location, "a bit-field is an integer or an enum, not '{ty}'");
        };
        match u32::try_from(self.constant_integer(width)?) {
            Ok(width) if width <= scalar.bits() && (width > 0 || name.text.is_empty()) => {
                add_bit_field(
                    fields,
                    BitField { name: name.text.into(), ty, scalar, bits: 0..width },
                    annotations,
                );
                Ok(())
            }
            _ => fail!(width.location, "a bit-field of '{ty}' has 1 to {} bits", scalar.bits()),
        }
    }

    pub(super) fn declare_enum(&mut self, declared: &'s tree::Enum<'s>) -> Result<Type> {
        let scalar = match &declared.underlying {
            None => Scalar::Int,
            Some(name) => match self.type_named(name)? {
                Type::Numeric(it) if it.shape == Shape::Scalar && !it.scalar.is_float() => {
                    it.scalar
                }
                other => fail!(name.location, "an enum is based on an integer, not '{other}'"),
            },
        };
        let name = declared.name.map_or("an unnamed enum", |name| name.text);
        let scope = self.scopes.open(self.context.scope, name);
        let ty = Type::Enum(Rc::new(Enum {
            name: name.into(),
            scalar,
            is_scoped: declared.is_scoped,
            scope,
        }));
        declared
            .name
            .into_iter()
            .try_for_each(|name| self.declare(name, Symbol::Type(ty.clone())))?;
        let (mut next, mut values) = (0, Vec::new());
        let constant = |ty: &Type, value, location| {
            Symbol::Constant(Expr::new(
                ty.clone(),
                location,
                ExprKind::Constant([Number::int(value, scalar)].into()),
            ))
        };
        // Until the enum ends, its members are plain integers.
        self.in_scope(scope, |checker| {
            for (member, value) in &declared.members {
                next = value.as_ref().map_or(Ok(next), |value| checker.constant_integer(value))?;
                checker.declare(*member, constant(&scalar.into(), next, member.location))?;
                values.push((*member, next));
                next = next.wrapping_add(1);
            }
            Ok(())
        })?;
        for (member, value) in values {
            self.scopes.set(scope, member.text, constant(&ty, value, member.location));
            if !declared.is_scoped {
                self.declare(member, constant(&ty, value, member.location))?;
            }
        }
        Ok(ty)
    }
}
