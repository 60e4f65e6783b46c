//! Declarations: of the file, a namespace, a struct, a buffer or a block.

use super::{
    Parser,
    names::{Entry, Meaning},
    tree::{
        Attribute, Buffer, Declaration, Declarator, Function, Name, Parameter, TemplateParameter,
        TypeName,
    },
};
use crate::{
    error::{Result, fail},
    input::Version,
};

const EFFECT_TYPES: [&str; 13] = [
    "texture",
    "Texture",
    "BlendState",
    "DepthStencilState",
    "RasterizerState",
    "DepthStencilView",
    "RenderTargetView",
    "VertexShader",
    "HullShader",
    "DomainShader",
    "GeometryShader",
    "PixelShader",
    "ComputeShader",
];

impl<'s> Parser<'s, '_> {
    /// `None` for one that declares nothing.
    pub(super) fn declaration(&mut self, is_member: bool) -> Result<Option<Declaration<'s>>> {
        let attributes = self.attributes()?;
        let location = self.location();
        Ok(Some(match self.peek(0).text {
            ";" => return self.expect(";").map(|()| None),
            "public" | "private" | "protected" if self.peek(1).text == ":" => {
                fail!(location, "HLSL has no access specifiers")
            }
            "technique" | "technique10" | "technique11" | "Technique" => {
                self.messages.warn(location, "a technique has no meaning in Direct3D 12");
                while !self.is_at("{") && !self.is_at_end() {
                    self.advance();
                }
                self.skip_token_or_group();
                return Ok(None);
            }
            word if !is_member
                && EFFECT_TYPES.contains(&word)
                && self.names.find(word).is_none() =>
            {
                self.messages.warn(location, format!("a {word} has no meaning in Direct3D 12"));
                self.advance();
                self.name()?;
                self.suffixes(false)?;
                self.skip_effect_syntax();
                return self.skip_declaration();
            }
            // An instance is made where it is used, and a library exports none.
            "template" if self.peek(1).text != "<" => return self.skip_declaration(),
            "cbuffer" | "tbuffer" => self.buffer()?,
            "namespace" => self.nested(Self::namespace)?,
            "template" => self.nested(|parser| parser.template(attributes, is_member))?,
            "using" => self.using()?,
            "static_assert" | "_Static_assert" => self.static_assert()?,
            _ => self.variables_or_function(attributes, is_member)?,
        }))
    }

    /// One that is in no struct and no function, after those of the structs that it is first to name.
    pub(super) fn outer_declarations(&mut self) -> Result<Vec<Declaration<'s>>> {
        let structs = self.structs_named_ahead().into_iter();
        let structs = structs.map(|ty| Declaration::Variables(ty, Vec::new()));
        Ok(structs.chain(self.declaration(false)?).collect())
    }

    /// Passes over a declaration that has no effect.
    fn skip_declaration(&mut self) -> Result<Option<Declaration<'s>>> {
        while !self.is_at(";") && !self.is_at("}") && !self.is_at_end() {
            self.skip_token_or_group();
        }
        self.expect(";").map(|()| None)
    }

    fn declarations(&mut self) -> Result<Vec<Declaration<'s>>> {
        Ok(self.braced(Self::outer_declarations)?.into_iter().flatten().collect())
    }

    fn buffer(&mut self) -> Result<Declaration<'s>> {
        let is_texture = self.advance().text == "tbuffer";
        let (name, registers) = (self.name()?, self.suffixes(false)?.registers);
        Ok(Declaration::Buffer(Buffer {
            is_texture,
            name,
            registers,
            members: self.declarations()?,
        }))
    }

    fn namespace(&mut self) -> Result<Declaration<'s>> {
        self.advance();
        let name = self.optional_name();
        if let Some(name) = name {
            let outer = self.names.current;
            let known = self.names.find_here(name.text).and_then(|entry| entry.scope);
            let scope = known.unwrap_or_else(|| self.names.open());
            self.names.current = outer;
            self.names
                .declare(name.text, Entry { meaning: Meaning::Namespace, scope: Some(scope) });
            self.names.current = scope;
        }
        let members = if self.is_at("::") {
            vec![self.nested(Self::namespace)?]
        } else {
            self.declarations()?
        };
        Ok(Declaration::Namespace(name, members))
    }

    fn template(
        &mut self,
        mut attributes: Vec<Attribute<'s>>,
        is_member: bool,
    ) -> Result<Declaration<'s>> {
        let location = self.advance().location;
        if self.options.version < Version::V2021 {
            fail!(location, "templates need HLSL 2021 or later");
        }
        self.expect("<")?;
        self.names.open_template();
        let parameters = self.separated(">", Self::template_parameter)?;
        attributes.extend(self.attributes()?);
        let inner = match self.peek(0).text {
            "using" => self.using()?,
            "template" => self.nested(|parser| parser.template(attributes, is_member))?,
            _ => self.variables_or_function(attributes, is_member)?,
        };
        Ok(Declaration::Template(parameters, Box::new(inner)))
    }

    fn template_parameter(&mut self) -> Result<TemplateParameter<'s>> {
        if self.is_at("template") {
            fail!(self.location(), "a template as a template's parameter is not supported");
        }
        let is_type = (self.is_at("typename") || self.is_at("class"))
            && !["::", "<"].contains(&self.peek(2).text);
        let value_type = match is_type {
            true => self.word().map(|_| None)?,
            false => Some(self.type_name()?.0),
        };
        let name = self.optional_name().unwrap_or(Name { text: "", location: self.location() });
        self.names
            .declare_parameter(name.text, if is_type { Meaning::Type } else { Meaning::Constant });
        let default = self.accept("=").then(|| self.template_argument()).transpose()?;
        Ok(TemplateParameter { name, value_type, default })
    }

    fn using(&mut self) -> Result<Declaration<'s>> {
        self.advance();
        let declaration = if self.accept("namespace") {
            let (path, entry) = self.path()?;
            entry.and_then(|entry| entry.scope).into_iter().for_each(|it| self.names.include(it));
            Declaration::UsingNamespace(path)
        } else if self.peek(1).text == "=" {
            let name = self.name()?;
            self.advance();
            let (ty, scope) = self.type_name()?;
            self.names.declare(name.text, Entry { meaning: Meaning::Type, scope });
            Declaration::Alias(name, TypeName { lengths: self.lengths()?, ..ty })
        } else {
            let (path, entry) = self.path()?;
            entry.into_iter().for_each(|entry| self.names.declare(path.name().text, entry));
            Declaration::Using(path)
        };
        self.expect(";")?;
        Ok(declaration)
    }

    fn static_assert(&mut self) -> Result<Declaration<'s>> {
        self.advance();
        self.expect("(")?;
        let condition = self.assignment()?;
        let message = if self.accept(",") { self.string()? } else { String::new() };
        self.expect(")")?;
        self.expect(";")?;
        Ok(Declaration::StaticAssert(condition, message))
    }

    fn variables_or_function(
        &mut self,
        mut attributes: Vec<Attribute<'s>>,
        is_member: bool,
    ) -> Result<Declaration<'s>> {
        let modifiers = self.modifiers();
        attributes.extend(self.attributes()?);
        let (mut ty, members) = self.type_name()?;
        ty.modifiers |= modifiers;
        let mut declarators = Vec::new();
        while !self.is_at(";") {
            let (declarator, owners) = self.declared_name()?;
            if declarator.path.name().text.is_empty() && !(is_member && self.is_at(":")) {
                return self.expected("a name");
            }
            if self.is_at("(") && declarators.is_empty() {
                return self.function(attributes, ty, declarator, &owners);
            }
            declarators.push(self.finish_variable(
                declarator,
                &ty,
                members,
                is_member && self.may_be_integer(&ty),
            )?);
            if !self.accept(",") {
                break;
            }
        }
        self.expect(";")?;
        for attribute in attributes {
            let message = format!("the attribute '{}' has no effect here", attribute.name.text);
            self.messages.warn(attribute.name.location, message);
        }
        Ok(Declaration::Variables(ty, declarators))
    }

    /// `owners` are the scopes that its name is qualified by.
    fn function(
        &mut self,
        attributes: Vec<Attribute<'s>>,
        result: TypeName<'s>,
        mut declarator: Declarator<'s>,
        owners: &[usize],
    ) -> Result<Declaration<'s>> {
        if !declarator.path.is_qualified() {
            self.names.declare(declarator.path.name().text, Meaning::Variable.into());
        }
        self.nested(|parser| {
            parser.names.open();
            owners.iter().for_each(|&owner| parser.names.include(owner));
            parser.advance();
            if parser.peek(1).text == ")" {
                parser.accept("void");
            }
            let parameters = parser.separated(")", Self::parameter)?;
            let is_const = parser.accept("const");
            declarator.lengths = parser.lengths()?;
            declarator.suffixes = parser.suffixes(false)?;
            let body = if parser.accept(";") { None } else { Some(parser.block()?) };
            let function = Function { attributes, result, declarator, parameters, is_const, body };
            Ok(Declaration::Function(Box::new(function)))
        })
    }

    /// Attributes of parameters are for work graphs, whose types are refused.
    fn parameter(&mut self) -> Result<Parameter<'s>> {
        let modifiers = self.modifiers();
        self.attributes()?;
        let (mut ty, _) = self.type_name()?;
        ty.modifiers |= modifiers;
        Ok(Parameter { declarator: self.variable_declarator(&ty, None, false)?, ty })
    }
}
