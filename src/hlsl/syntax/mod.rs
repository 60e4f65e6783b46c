//! Turns tokens into a tree. It knows of names only which are types and which are templates.

mod declarations;
mod declarators;
mod expressions;
mod literals;
mod names;
mod statements;
pub mod tree;
mod type_names;

use self::{
    names::Names,
    tree::{Declaration, Name},
};
use crate::{
    error::{Error, Messages, Result, fail},
    input::{Location, Options, Token, TokenKind},
    limits,
    types::Modifiers,
};

const KEYWORDS: &[&str] = &[
    "break",
    "case",
    "cbuffer",
    "class",
    "continue",
    "default",
    "discard",
    "do",
    "else",
    "enum",
    "false",
    "for",
    "goto",
    "if",
    "namespace",
    "operator",
    "return",
    "sizeof",
    "struct",
    "switch",
    "tbuffer",
    "template",
    "this",
    "true",
    "typename",
    "union",
    "using",
    "while",
];

/// More errors than these are most likely caused by the first.
const MOST_ERRORS: usize = 20;

struct Parser<'s, 'm> {
    /// `>>` is two of them, as it may end two lists of arguments. The last one is empty.
    tokens: Vec<Token<'s>>,
    position: usize,
    /// The positions from which `#pragma pack_matrix` gives an order.
    packings: Vec<(usize, Modifiers)>,
    names: Names<'s>,
    depth: u32,
    /// Whether `>` ends a list of template arguments here.
    is_in_angles: bool,
    options: &'m Options,
    messages: &'m mut Messages,
}

pub fn parse<'s>(
    source: &[Token<'s>],
    options: &Options,
    messages: &mut Messages,
) -> Vec<Declaration<'s>> {
    let (mut tokens, mut packings) = (Vec::with_capacity(source.len() + 1), Vec::new());
    for &token in source {
        match (token.kind, token.text) {
            (TokenKind::PackMatrix, order) => {
                packings.push((tokens.len(), Modifiers::spelled(order).unwrap_or_default()));
            }
            (TokenKind::Punctuator, ">>") => {
                let half = Token { text: ">", ..token };
                tokens.extend([half, Token { follows_space: false, ..half }]);
            }
            _ => tokens.push(token),
        }
    }
    let location = source.last().map(|last| last.location).unwrap_or_default();
    tokens.push(Token { kind: TokenKind::Punctuator, text: "", location, follows_space: true });
    let names = Names::default();
    let mut parser = Parser {
        tokens,
        position: 0,
        packings,
        names,
        depth: 0,
        is_in_angles: false,
        options,
        messages,
    };
    let mut declarations = Vec::new();
    while !parser.is_at_end() {
        declarations.extend(parser.items(Parser::outer_declarations).into_iter().flatten());
        if parser.is_at("}") {
            let stray = parser.expected::<()>("a declaration");
            parser.messages.recover(stray);
            parser.advance();
        }
    }
    declarations
}

impl<'s> Parser<'s, '_> {
    fn token_at(&self, position: usize) -> Token<'s> {
        self.tokens[position.min(self.tokens.len() - 1)]
    }

    fn peek(&self, ahead: usize) -> Token<'s> {
        self.token_at(self.position + ahead)
    }

    fn location(&self) -> Location {
        self.peek(0).location
    }

    fn is_at(&self, text: &str) -> bool {
        self.peek(0).text == text
    }

    fn is_at_end(&self) -> bool {
        self.position + 1 >= self.tokens.len()
    }

    fn advance(&mut self) -> Token<'s> {
        let token = self.peek(0);
        self.position += usize::from(!self.is_at_end());
        token
    }

    fn accept(&mut self, text: &str) -> bool {
        let is_there = self.is_at(text);
        self.position += usize::from(is_there);
        is_there
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        match self.peek(0).text {
            "" => fail!(self.location(), "expected {what}, but the file ends"),
            found => fail!(self.location(), "expected {what}, found '{found}'"),
        }
    }

    fn expect(&mut self, text: &str) -> Result {
        if self.accept(text) { Ok(()) } else { self.expected(&format!("'{text}'")) }
    }

    fn is_name_at(&self, position: usize) -> bool {
        let token = self.token_at(position);
        let is_reserved = |modifier| !Modifiers::CONTEXTUAL.contains(modifier);
        token.kind == TokenKind::Word
            && !KEYWORDS.contains(&token.text)
            && !Modifiers::spelled(token.text).is_some_and(is_reserved)
    }

    fn word(&mut self) -> Result<Name<'s>> {
        if self.peek(0).kind != TokenKind::Word {
            return self.expected("a name");
        }
        let token = self.advance();
        Ok(Name { text: token.text, location: token.location })
    }

    fn name(&mut self) -> Result<Name<'s>> {
        if self.is_name_at(self.position) { self.word() } else { self.expected("a name") }
    }

    fn optional_name(&mut self) -> Option<Name<'s>> {
        self.is_name_at(self.position).then(|| self.word().ok())?
    }

    /// Items with commas between them, up to and with a closing token.
    fn separated<T>(
        &mut self,
        close: &str,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.nested(|parser| {
            parser.is_in_angles = close == ">";
            let mut items = Vec::new();
            let allows_last_comma = close == "}";
            while !((items.is_empty() || allows_last_comma) && parser.is_at(close)) {
                items.push(item(parser)?);
                if !parser.accept(",") {
                    break;
                }
            }
            parser.expect(close)?;
            Ok(items)
        })
    }

    fn deepen(&mut self) -> Result {
        self.depth += 1;
        if self.depth > limits::NESTING {
            fail!(self.location(), "this is nested more than {} levels deep", limits::NESTING);
        }
        Ok(())
    }

    /// Parses one level deeper. What the step changes of the parser's modes ends with it.
    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = (self.depth, self.is_in_angles, self.names.current);
        let result = self.deepen().and_then(|()| step(self));
        (self.depth, self.is_in_angles, self.names.current) = outer;
        result
    }

    /// Declarations or statements up to a `}`. After an error it goes on with the next.
    fn items<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Vec<T> {
        let mut items = Vec::new();
        while !self.is_at("}") && !self.is_at_end() {
            let start = self.position;
            let parsed = self.nested(&item);
            match self.messages.recover(parsed) {
                Some(parsed) => items.push(parsed),
                None if self.messages.errors >= MOST_ERRORS => {
                    self.position = self.tokens.len() - 1
                }
                None => self.skip_item(start),
            }
        }
        items
    }

    fn braced<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("{")?;
        let items = self.items(item);
        if self.is_at_end() && self.messages.errors > 0 {
            return Err(Error::Reported);
        }
        self.expect("}")?;
        Ok(items)
    }

    /// Moves past the item that starts at a position: to its `;`, or the end of its braces.
    fn skip_item(&mut self, start: usize) {
        let failed_at = std::mem::replace(&mut self.position, start);
        while !self.is_at_end() && !self.is_at("}") {
            let ends_item = self.is_at(";") || self.is_at("{");
            self.skip_token_or_group();
            if ends_item && self.position > failed_at {
                return;
            }
        }
    }

    fn skip_token_or_group(&mut self) {
        let open = self.advance().text;
        let close = match open {
            "{" => "}",
            "[" => "]",
            _ => return,
        };
        let mut depth = 1;
        while depth > 0 && !self.is_at_end() {
            let text = self.advance().text;
            depth += i32::from(text == open) - i32::from(text == close);
        }
    }

    fn packing(&self) -> Modifiers {
        let before = self.packings.partition_point(|&(start, _)| start <= self.position);
        self.packings[..before].last().map(|&(_, order)| order).unwrap_or_default()
    }
}
