//! The shape of the text: calls whose arguments are words, `name = words` or calls.

use std::iter::Peekable;

use super::Error;

const PUNCTUATION: [char; 5] = ['(', ')', ',', '=', '|'];

/// A table holds ranges, and nothing nests deeper.
const DEEPEST_CALL: usize = 2;

pub struct Call<'text> {
    pub name: &'text str,
    /// The arguments with no name, such as `b0`. Each is words that `|` joins.
    pub plain: Vec<Vec<&'text str>>,
    pub named: Vec<(&'text str, Vec<&'text str>)>,
    pub calls: Vec<Call<'text>>,
}

pub fn unexpected(expected: &str, found: Option<&str>) -> Error {
    let found = found.map_or("its end".into(), |word| format!("'{word}'"));
    Error::Unexpected { expected: expected.into(), found }
}

fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let ends_word = |c: char| c.is_whitespace() || PUNCTUATION.contains(&c);
        let length = text.find(ends_word).unwrap_or(text.len()).max(1);
        let (token, rest) = text.split_at_checked(length)?;
        text = rest;
        Some(token)
    })
}

struct Parser<Tokens: Iterator>(Peekable<Tokens>);

impl<'text, Tokens: Iterator<Item = &'text str>> Parser<Tokens> {
    fn eat(&mut self, token: &str) -> bool {
        self.0.next_if(|next| *next == token).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), Error> {
        match self.eat(token) {
            true => Ok(()),
            false => Err(unexpected(&format!("'{token}'"), self.0.next())),
        }
    }

    fn word(&mut self) -> Result<&'text str, Error> {
        match self.0.next() {
            Some(word) if !word.starts_with(PUNCTUATION) => Ok(word),
            other => Err(unexpected("a name or a number", other)),
        }
    }

    fn words_from(&mut self, first: &'text str) -> Result<Vec<&'text str>, Error> {
        let mut words = vec![first];
        while self.eat("|") {
            words.push(self.word()?);
        }
        Ok(words)
    }

    /// Reads what follows `name(`.
    fn call(&mut self, name: &'text str, depth: usize) -> Result<Call<'text>, Error> {
        let mut call = Call { name, plain: Vec::new(), named: Vec::new(), calls: Vec::new() };
        loop {
            let word = self.word()?;
            if depth < DEEPEST_CALL && self.eat("(") {
                call.calls.push(self.call(word, depth + 1)?);
            } else if self.eat("=") {
                let first = self.word()?;
                call.named.push((word, self.words_from(first)?));
            } else {
                call.plain.push(self.words_from(word)?);
            }
            if !self.eat(",") {
                self.expect(")")?;
                return Ok(call);
            }
        }
    }
}

/// The elements of a root signature. A comma may follow the last.
pub fn parse(text: &str) -> Result<Vec<Call<'_>>, Error> {
    let mut parser = Parser(split(text).peekable());
    let mut elements = Vec::new();
    while parser.0.peek().is_some() {
        let name = parser.word()?;
        parser.expect("(")?;
        elements.push(parser.call(name, 1)?);
        if parser.0.peek().is_some() {
            parser.expect(",")?;
        }
    }
    Ok(elements)
}
