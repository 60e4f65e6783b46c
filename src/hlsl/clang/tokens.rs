//! Turns what clang's preprocessor gives into the front end's tokens, and reads the pragmas.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    host::{Host, Kind, SourceLocation},
    warnings::Warnings,
};
use crate::input::{Location, Place, Places, Severity, Token, TokenKind};

struct Lexed {
    kind: Kind,
    text: Range<usize>,
    place: SourceLocation,
    follows_space: bool,
}

/// Tokens as clang gave them. The one at index `i` has `Location(i + 1)`.
#[derive(Default)]
pub struct Stream {
    spellings: String,
    lexed: Vec<Lexed>,
}

impl Stream {
    pub fn push(&mut self, kind: Kind, spelling: &str, place: SourceLocation, follows_space: bool) {
        let start = self.spellings.len();
        self.spellings += spelling;
        self.lexed.push(Lexed { kind, text: start..self.spellings.len(), place, follows_space });
    }

    fn text(&self, lexed: &Lexed) -> &str {
        &self.spellings[lexed.text.clone()]
    }

    pub fn source_location(&self, location: Location) -> SourceLocation {
        let index = location.0.checked_sub(1);
        let lexed = index.and_then(|index| self.lexed.get(index as usize));
        lexed.map(|lexed| lexed.place).unwrap_or_default()
    }

    /// The tokens of the language. Pragmas about warnings go to `warnings`, and any other that the
    /// language lacks is left out, as in DXC.
    pub fn tokens(&self, host: Host, warnings: &mut Warnings) -> Vec<Token<'_>> {
        let mut tokens = Vec::with_capacity(self.lexed.len());
        let mut rest = self.lexed.iter().zip((1..).map(Location));
        while let Some((lexed, location)) = rest.next() {
            let mut text = self.text(lexed);
            let kind = match lexed.kind {
                Kind::Word => TokenKind::Word,
                Kind::Number => TokenKind::Number,
                Kind::Character => TokenKind::Character,
                Kind::String => TokenKind::String,
                Kind::Other | Kind::PragmaEnd => TokenKind::Punctuator,
                Kind::PragmaStart => {
                    let line = rest.by_ref().take_while(|(next, _)| next.kind != Kind::PragmaEnd);
                    let words: Vec<&str> = line.map(|(next, _)| self.text(next)).collect();
                    match (text, &words[..]) {
                        ("pack_matrix", &["(", order @ ("row_major" | "column_major"), ")"]) => {
                            text = order;
                            TokenKind::PackMatrix
                        }
                        ("pack_matrix", _) => {
                            let problem =
                                "expected (row_major) or (column_major) after pack_matrix";
                            host.report(Severity::Error, lexed.place, problem);
                            continue;
                        }
                        ("dxc", ["diagnostic", words @ ..]) => {
                            if let Err(problem) = warnings.read_pragma(location, words) {
                                host.report(Severity::Warning, lexed.place, problem);
                            }
                            continue;
                        }
                        _ => continue,
                    }
                }
            };
            tokens.push(Token { kind, text, location, follows_space: lexed.follows_space });
        }
        tokens
    }

    /// The tokens joined, strings without their quotes, with the place of the first.
    pub fn as_string(&self) -> Option<(String, SourceLocation)> {
        let mut joined = String::new();
        for lexed in &self.lexed {
            let text = self.text(lexed);
            match text.strip_prefix('"') {
                Some(string) => joined += string.strip_suffix('"')?,
                None => joined.extend([if lexed.follows_space { " " } else { "" }, text]),
            }
        }
        let joined = joined.replace("\\n", "\n").replace("\\t", "\t");
        Some((joined, self.lexed.first().map(|first| first.place).unwrap_or_default()))
    }

    pub fn places(&self, host: Host, shader: &str) -> Places {
        let mut places = Places { files: vec![shader.into()], of_tokens: vec![Place::default()] };
        let mut numbers = FxHashMap::from_iter([(shader.as_bytes(), 0)]);
        for lexed in &self.lexed {
            let (name, line, column) = host.locate(lexed.place);
            let file = *numbers.entry(name).or_insert_with(|| {
                places.files.push(String::from_utf8_lossy(name).into_owned());
                places.files.len() as u32 - 1
            });
            places.of_tokens.push(Place { file, line, column });
        }
        places
    }
}
