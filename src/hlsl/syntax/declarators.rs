//! A declared name with all that follows it, and attributes.

use super::{
    Parser,
    names::{Entry, Meaning},
    tree::{Attribute, BaseType, Declarator, Name, Path, Register, Suffixes, TypeName},
};
use crate::{
    error::{Result, fail},
    input::TokenKind,
    types::{
        Modifiers, Shape,
        layout::{ROW, WORD},
        names,
    },
};

/// Reads a name such as `t3` or `space1`.
fn numbered(name: Name, prefix_length: usize) -> Result<u32> {
    match name.text.get(prefix_length..).and_then(|digits| digits.parse().ok()) {
        Some(number) => Ok(number),
        None => fail!(
            name.location,
            "'{}' does not end in the number of a register or space",
            name.text
        ),
    }
}

impl<'s> Parser<'s, '_> {
    /// Those in double brackets are for Vulkan, and are dropped.
    pub(super) fn attributes(&mut self) -> Result<Vec<Attribute<'s>>> {
        let mut attributes = Vec::new();
        while self.is_at("[") {
            if self.peek(1).text == "[" {
                self.skip_token_or_group();
                continue;
            }
            self.advance();
            attributes.extend(self.separated("]", |parser| {
                let name = parser.word()?;
                let arguments = parser.accept("(").then(|| parser.separated(")", Self::assignment));
                Ok(Attribute { name, arguments: arguments.transpose()?.unwrap_or_default() })
            })?);
        }
        Ok(attributes)
    }

    /// The name and its array lengths. The name may be missing.
    pub(super) fn declared_name(&mut self) -> Result<(Declarator<'s>, Vec<usize>)> {
        if self.is_at("*") || self.is_at("&") {
            fail!(self.location(), "HLSL has no pointers or references");
        }
        let mut owners = Vec::new();
        let path = if !self.is_name_at(self.position) && !self.is_at("operator") {
            Path::plain(Name { text: "", location: self.location() })
        } else if self.peek(1).text == "<" && self.peek(3).kind == TokenKind::Word {
            self.path_or_annotated_name()?
        } else {
            self.path()?.0
        };
        for segment in &path.scopes {
            let entry = match owners.last() {
                Some(&owner) => self.names.find_in(owner, segment.name.text),
                None => self.names.find(segment.name.text),
            };
            owners.extend(entry.and_then(|entry| entry.scope));
        }
        let lengths = self.lengths()?;
        Ok((Declarator { path, lengths, suffixes: Suffixes::default(), initializer: None }, owners))
    }

    /// An effect's annotation, `name <string text = "";>`, looks like a template's arguments.
    fn path_or_annotated_name(&mut self) -> Result<Path<'s>> {
        if self.peek(4).text == "=" { Ok(Path::plain(self.name()?)) } else { Ok(self.path()?.0) }
    }

    pub(super) fn variable_declarator(
        &mut self,
        ty: &TypeName,
        members: Option<usize>,
        is_field: bool,
    ) -> Result<Declarator<'s>> {
        let (declarator, _) = self.declared_name()?;
        self.finish_variable(declarator, ty, members, is_field)
    }

    /// `members` is the scope of the type's members, which a typedef takes over.
    pub(super) fn finish_variable(
        &mut self,
        mut declarator: Declarator<'s>,
        ty: &TypeName,
        members: Option<usize>,
        is_field: bool,
    ) -> Result<Declarator<'s>> {
        declarator.suffixes = self.suffixes(is_field)?;
        let entry = match ty.modifiers {
            it if it.contains(Modifiers::TYPEDEF) => {
                Entry { meaning: Meaning::Type, scope: members }
            }
            it if it.contains(Modifiers::CONST | Modifiers::STATIC) => Meaning::Constant.into(),
            _ => Meaning::Variable.into(),
        };
        if !declarator.path.is_qualified() {
            self.names.declare(declarator.path.name().text, entry);
        }
        self.skip_effect_syntax();
        if self.accept("=") {
            if self.accept("sampler_state") {
                self.skip_effect_syntax();
            } else {
                declarator.initializer = Some(self.assignment()?);
            }
        }
        Ok(declarator)
    }

    /// Whether a field of this type can be a bit-field, as far as its name shows.
    pub(super) fn may_be_integer(&self, ty: &TypeName) -> bool {
        let BaseType::Named(path) = &ty.base else { return true };
        let numeric = names::numeric(path.name().text, true);
        numeric.is_none_or(|it| it.shape == Shape::Scalar && !it.scalar.is_float())
    }

    /// Annotations in angle brackets, and state in braces.
    pub(super) fn skip_effect_syntax(&mut self) {
        let (start, location) = (self.position, self.location());
        if self.accept("<") {
            while !self.accept(">") && !self.is_at_end() {
                self.skip_token_or_group();
            }
        }
        if self.is_at("{") {
            self.skip_token_or_group();
        }
        if self.position > start {
            self.messages.warn(location, "the syntax of effects has no meaning in Direct3D 12");
        }
    }

    pub(super) fn suffixes(&mut self, is_field: bool) -> Result<Suffixes<'s>> {
        let (mut suffixes, mut registers) = (Suffixes::default(), Vec::new());
        while self.accept(":") {
            let next = self.peek(0);
            let is_constant =
                self.names.find(next.text).is_some_and(|it| it.meaning == Meaning::Constant);
            let is_call = self.peek(1).text == "(";
            match next.text {
                "register" if is_call => registers.extend(self.register()?),
                "packoffset" if is_call => suffixes.pack_offset = Some(self.pack_offset()?),
                "read" | "write" if is_call => {
                    self.position += 2;
                    let stages = self.separated(")", |parser| Ok(parser.word()?.text))?;
                    suffixes.payload_access += &format!("{}({}) ", next.text, stages.join(", "));
                }
                _ if is_field && (next.kind != TokenKind::Word || is_constant || is_call) => {
                    suffixes.bit_width = Some(self.conditional()?);
                }
                _ => suffixes.semantic = Some(self.word()?),
            }
        }
        self.attributes_for_vulkan();
        // The last that fits a resource counts.
        registers.sort_by_key(|&(_, is_for_stage)| is_for_stage);
        suffixes.registers = registers.into_iter().map(|(register, _)| register).collect();
        Ok(suffixes)
    }

    fn attributes_for_vulkan(&mut self) {
        while self.is_at("[") && self.peek(1).text == "[" {
            self.skip_token_or_group();
        }
    }

    /// Also says whether it names this stage. `None` if it names another.
    fn register(&mut self) -> Result<Option<(Register, bool)>> {
        let mut register = Register { slot: None, space: 0, location: self.location() };
        self.position += 2;
        let parts = self.separated(")", |parser| {
            let name = parser.word()?;
            if !parser.accept("[") {
                return Ok((name, 0));
            }
            let (offset, _) = parser.number()?;
            parser.expect("]")?;
            Ok((name, offset.as_int() as u32))
        })?;
        let (stage, mut is_for_stage) = (self.options.model.stage.profile(), false);
        for (position, &(name, offset)) in parts.iter().enumerate() {
            let is_profile = name.text.get(1..2) == Some("s") && position == 0 && parts.len() > 1;
            if name.text.starts_with("space") {
                register.space = numbered(name, "space".len())?;
            } else if is_profile && !name.text.starts_with(stage) {
                return Ok(None);
            } else if is_profile {
                is_for_stage = true;
            } else {
                let letter = name.text.chars().next().unwrap_or_default().to_ascii_lowercase();
                let number = if name.text.len() > 1 { numbered(name, 1)? } else { 0 };
                register.slot = Some((letter, number.saturating_add(offset)));
            }
        }
        Ok(Some((register, is_for_stage)))
    }

    fn pack_offset(&mut self) -> Result<u32> {
        self.position += 2;
        let row = self.word()?;
        if !row.text.starts_with(['c', 'C']) {
            fail!(row.location, "packoffset takes a register such as c0");
        }
        let mut offset = if row.text.len() > 1 { numbered(row, 1)?.saturating_mul(ROW) } else { 0 };
        if self.accept(".") {
            let lane = self.word()?;
            let position = ["xyzw", "rgba"].iter().find_map(|lanes| lanes.find(lane.text));
            let Some(position) = position.filter(|_| lane.text.len() == 1) else {
                fail!(lane.location, "packoffset takes one of the lanes x, y, z and w");
            };
            offset = offset.saturating_add(position as u32 * WORD);
        }
        self.expect(")")?;
        Ok(offset)
    }
}
