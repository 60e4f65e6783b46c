//! Paths and types, and how to tell that one comes next.

use super::{
    Parser,
    names::{self, Entry, Meaning},
    tree::{BaseType, Enum, Expr, Name, Path, Segment, Struct, TemplateArgument, TypeName},
};
use crate::{
    error::{Result, fail},
    input::{Token, Version},
    types::{self, Modifiers},
};

const STRUCT_WORDS: [&str; 3] = ["struct", "class", "interface"];

const TYPE_OF: &str = "__decltype";

/// Where the next segment of a path is looked up.
#[derive(Clone, Copy)]
enum Within {
    Anywhere,
    Scope(usize),
    /// A type that depends on a template's parameters.
    Unknown,
}

impl From<Option<Entry>> for Within {
    fn from(entry: Option<Entry>) -> Within {
        entry.and_then(|entry| entry.scope).map_or(Within::Unknown, Within::Scope)
    }
}

fn is_template(entry: Option<Entry>) -> bool {
    entry.is_some_and(|it| matches!(it.meaning, Meaning::TypeTemplate | Meaning::FunctionTemplate))
}

impl<'s> Parser<'s, '_> {
    fn look_up(&self, within: Within, name: &str) -> Option<Entry> {
        let built_in = || {
            let is_template = types::names::built_in(name, self.options)?.is_template();
            Some(if is_template { Meaning::TypeTemplate } else { Meaning::Type }.into())
        };
        match within {
            Within::Anywhere => self.names.find(name).or_else(built_in),
            Within::Scope(names::GLOBAL) => {
                self.names.find_in(names::GLOBAL, name).or_else(built_in)
            }
            Within::Scope(scope) => self.names.find_in(scope, name),
            Within::Unknown => None,
        }
    }

    pub(super) fn path(&mut self) -> Result<(Path<'s>, Option<Entry>)> {
        let is_global = self.accept("::");
        let mut within = if is_global { Within::Scope(names::GLOBAL) } else { Within::Anywhere };
        let mut scopes = Vec::new();
        loop {
            let is_marked = self.accept("template");
            let name = self.name_or_operator()?;
            let entry = self.look_up(within, name.text);
            let last =
                Segment { name, arguments: self.arguments_if(is_marked || is_template(entry))? };
            if !self.accept("::") {
                return Ok((Path { is_global, scopes, last }, entry));
            }
            if name.text == "dx" && entry.is_none() && scopes.is_empty() {
                fail!(name.location, "the additions of shader model 6.9 are not supported");
            }
            scopes.push(last);
            within = entry.into();
        }
    }

    pub(super) fn arguments_if(
        &mut self,
        is_template: bool,
    ) -> Result<Option<Vec<TemplateArgument<'s>>>> {
        (is_template && self.accept("<"))
            .then(|| self.separated(">", Self::template_argument))
            .transpose()
    }

    pub(super) fn template_argument(&mut self) -> Result<TemplateArgument<'s>> {
        match self.type_end(self.position) {
            Some(end) if self.token_at(end).text != "(" => {
                self.abstract_type().map(TemplateArgument::Type)
            }
            _ => self.conditional().map(TemplateArgument::Value),
        }
    }

    fn is_struct_word_at(&self, position: usize) -> bool {
        let word = self.token_at(position).text;
        STRUCT_WORDS.contains(&word) && (word != "interface" || self.is_name_at(position + 1))
    }

    fn modifier_at(&self, position: usize) -> Option<Modifiers> {
        let modifier = Modifiers::spelled(self.token_at(position).text)?;
        let precedes_type = || {
            let next = self.token_at(position + 1).text;
            let is_type_itself = self.path_end(position).is_some();
            let precedes_declared_name =
                self.is_name_at(position + 1) && self.is_name_at(position + 2);
            Modifiers::spelled(next).is_some() && !is_type_itself
                || precedes_declared_name
                || self.is_struct_word_at(position + 1)
                || next != "::" && self.path_end(position + 1).is_some()
        };
        (!Modifiers::CONTEXTUAL.contains(modifier) || precedes_type()).then_some(modifier)
    }

    /// The position after the `)` that closes the `(` at this one.
    fn parentheses_end(&self, mut position: usize) -> Option<usize> {
        let mut depth = 0;
        loop {
            match self.token_at(position).text {
                "" | ";" => return None,
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            position += 1;
            if depth == 0 {
                return Some(position);
            }
        }
    }

    /// The position after the `>` that closes the `<` at this one.
    fn angles_end(&self, mut position: usize) -> Option<usize> {
        let (mut angles, mut parentheses) = (0, 0);
        loop {
            match self.token_at(position).text {
                "" | ";" | "{" => return None,
                "(" => parentheses += 1,
                ")" => parentheses -= 1,
                "<" if parentheses == 0 => angles += 1,
                ">" if parentheses == 0 => angles -= 1,
                _ => {}
            }
            position += 1;
            if angles == 0 {
                return Some(position);
            }
        }
    }

    /// If a path that names a type starts here, the position after it.
    fn path_end(&self, mut position: usize) -> Option<usize> {
        let is_marked = self.token_at(position).text == "typename";
        position += usize::from(is_marked);
        let mut within = Within::Anywhere;
        if self.token_at(position).text == "::" {
            (within, position) = (Within::Scope(names::GLOBAL), position + 1);
        }
        loop {
            position += usize::from(self.token_at(position).text == "template");
            let entry = self
                .is_name_at(position)
                .then(|| self.look_up(within, self.token_at(position).text))?;
            position += 1;
            if (is_marked || is_template(entry)) && self.token_at(position).text == "<" {
                position = self.angles_end(position)?;
            }
            if self.token_at(position).text != "::" {
                let is_type =
                    |it: Entry| matches!(it.meaning, Meaning::Type | Meaning::TypeTemplate);
                return (is_marked || entry.is_some_and(is_type)).then_some(position);
            }
            (within, position) = (entry.into(), position + 1);
        }
    }

    /// If a type starts here, the position after its name.
    pub(super) fn type_end(&self, mut position: usize) -> Option<usize> {
        let mut is_unsigned = false;
        while let Some(modifier) = self.modifier_at(position) {
            is_unsigned |= modifier == Modifiers::UNSIGNED;
            position += 1;
        }
        if self.token_at(position).text == TYPE_OF {
            return self.parentheses_end(position + 1);
        }
        position += usize::from(self.is_struct_word_at(position));
        self.path_end(position).or(is_unsigned.then_some(position))
    }

    pub(super) fn is_at_declaration(&self) -> bool {
        let starts_one =
            ["enum", "using", "static_assert", "_Static_assert"].contains(&self.peek(0).text);
        let type_end = self.type_end(self.position);
        let after_type = type_end.unwrap_or(self.position + 1);
        starts_one
            || type_end.is_some_and(|end| Modifiers::spelled(self.token_at(end).text).is_some())
            || self.modifier_at(self.position).is_some_and(|it| it != Modifiers::UNSIGNED)
            || self.is_struct_word_at(self.position)
            || self.is_name_at(after_type)
                && (after_type > self.position + 1
                    || self.is_name_at(self.position)
                    || self.is_at("unsigned"))
            || after_type > self.position + 1 && self.token_at(after_type).text == ";"
    }

    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::empty();
        while let Some(modifier) = self.modifier_at(self.position) {
            modifiers |= modifier;
            self.advance();
        }
        modifiers
    }

    /// Gives the scope of the type's members too, if that is known.
    pub(super) fn type_name(&mut self) -> Result<(TypeName<'s>, Option<usize>)> {
        let (mut modifiers, packing, location) =
            (self.modifiers(), self.packing(), self.location());
        let (base, scope) = if self.is_struct_word_at(self.position) {
            self.struct_type()?
        } else if self.accept(TYPE_OF) {
            self.expect("(")?;
            (BaseType::Of(self.enclosed(")")?), None)
        } else if self.accept("enum") {
            self.enum_type()?
        } else if modifiers.contains(Modifiers::UNSIGNED) && self.path_end(self.position).is_none()
        {
            (BaseType::Named(Path::plain(Name { text: "int", location })), None)
        } else if self.is_at("union") {
            fail!(location, "HLSL has no unions")
        } else if self.is_name_at(self.position) || self.is_at("::") || self.accept("typename") {
            self.named_type()?
        } else {
            return self.expected("a type");
        };
        while let Some(later) = Modifiers::spelled(self.peek(0).text) {
            if Modifiers::CONTEXTUAL.contains(later) && !self.is_name_at(self.position + 1) {
                break;
            }
            modifiers |= later;
            self.advance();
        }
        Ok((TypeName { modifiers, packing, base, lengths: Vec::new(), location }, scope))
    }

    fn named_type(&mut self) -> Result<(BaseType<'s>, Option<usize>)> {
        let (mut path, entry) = self.path()?;
        if path.last.arguments.is_none() {
            path.last.arguments = self.arguments_if(entry.is_none())?;
        }
        Ok((BaseType::Named(path), entry.and_then(|entry| entry.scope)))
    }

    /// A type that declares no name, with its array lengths.
    pub(super) fn abstract_type(&mut self) -> Result<TypeName<'s>> {
        let (ty, _) = self.type_name()?;
        Ok(TypeName { lengths: self.lengths()?, ..ty })
    }

    pub(super) fn lengths(&mut self) -> Result<Vec<Option<Expr<'s>>>> {
        let mut lengths = Vec::new();
        while self.is_at("[") && self.peek(1).text != "[" {
            self.advance();
            lengths.push(if self.accept("]") { None } else { Some(self.enclosed("]")?) });
        }
        Ok(lengths)
    }

    /// Declares each unknown struct that the head of the next declaration names, as in
    /// `void draw(struct Light light);`.
    pub(super) fn structs_named_ahead(&mut self) -> Vec<TypeName<'s>> {
        let mut types = Vec::new();
        let mut position = self.position;
        while !["", ";", "{", "}", "=", "template"].contains(&self.token_at(position).text) {
            let Token { text, location, .. } = self.token_at(position + 1);
            if self.token_at(position).text == "struct"
                && self.is_name_at(position + 1)
                && self.is_name_at(position + 2)
                && self.look_up(Within::Anywhere, text).is_none()
            {
                self.names.declare(text, Meaning::Type.into());
                let name = Some(Segment { name: Name { text, location }, arguments: None });
                let (attributes, bases, lengths, modifiers, packing) = Default::default();
                let declared = Struct { name, attributes, bases, members: None, location };
                let base = BaseType::Struct(Box::new(declared));
                types.push(TypeName { modifiers, packing, base, lengths, location });
            }
            position += 1;
        }
        types
    }

    fn struct_type(&mut self) -> Result<(BaseType<'s>, Option<usize>)> {
        self.advance();
        let (attributes, location) = (self.attributes()?, self.location());
        let after_name = self.path_end(self.position).unwrap_or(self.position + 1);
        if !self.is_at("{")
            && !self.is_at(":")
            && !["{", ":", ";"].contains(&self.token_at(after_name).text)
        {
            return self.named_type();
        }
        let name = self.optional_name();
        let arguments = self.arguments_if(name.is_some())?;
        let outer = self.names.current;
        let scope = self.names.open();
        if let Some(name) = name {
            self.names.current = outer;
            if arguments.is_none() && (!self.is_at(";") || self.names.find(name.text).is_none()) {
                self.names.declare(name.text, Entry { meaning: Meaning::Type, scope: Some(scope) });
            }
        }
        self.names.current = scope;
        let mut bases = Vec::new();
        while self.accept(if bases.is_empty() { ":" } else { "," }) {
            self.accept("public");
            let (base, entry) = self.path()?;
            entry.and_then(|entry| entry.scope).into_iter().for_each(|it| self.names.include(it));
            bases.push(base);
        }
        let members = match self.is_at("{") {
            true => Some(
                self.braced(|parser| parser.declaration(true))?.into_iter().flatten().collect(),
            ),
            false => None,
        };
        self.names.current = outer;
        let name = name.map(|name| Segment { name, arguments });
        Ok((
            BaseType::Struct(Box::new(Struct { name, attributes, bases, members, location })),
            Some(scope),
        ))
    }

    fn enum_type(&mut self) -> Result<(BaseType<'s>, Option<usize>)> {
        if self.options.version < Version::V2017 {
            fail!(self.location(), "enums need HLSL 2017 or later");
        }
        let is_scoped = self.accept("class") || self.accept("struct");
        if self.is_name_at(self.position) && !["{", ":"].contains(&self.peek(1).text) {
            return self.named_type();
        }
        let name = self.optional_name();
        let underlying = self.accept(":").then(|| self.abstract_type()).transpose()?;
        name.into_iter().for_each(|name| self.names.declare(name.text, Meaning::Type.into()));
        self.expect("{")?;
        let members = self.separated("}", |parser| {
            let member = parser.name()?;
            if !is_scoped {
                parser.names.declare(member.text, Meaning::Constant.into());
            }
            Ok((member, parser.accept("=").then(|| parser.conditional()).transpose()?))
        })?;
        Ok((BaseType::Enum(Box::new(Enum { name, is_scoped, underlying, members })), None))
    }
}
