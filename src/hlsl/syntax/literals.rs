//! Numbers, characters and strings.

use super::Parser;
use crate::{
    error::{Result, fail},
    input::{TokenKind, Version},
    types::{Number, Scalar},
};

/// Removes the quotes, and reads the escapes.
fn unquote(text: &str) -> String {
    let mut rest = text.get(1..text.len() - 1).unwrap_or_default().chars();
    let mut read = String::new();
    while let Some(next) = rest.next() {
        read.push(match (next, next == '\\') {
            (plain, false) => plain,
            _ => match rest.next().unwrap_or('\\') {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'a' => '\x07',
                'b' => '\x08',
                'v' => '\x0b',
                'f' => '\x0c',
                '0' => '\0',
                other => other,
            },
        });
    }
    read
}

impl Parser<'_, '_> {
    /// Strings that follow one another are one.
    pub(super) fn string(&mut self) -> Result<String> {
        if self.peek(0).kind != TokenKind::String {
            return self.expected("a string");
        }
        let mut text = String::new();
        while self.peek(0).kind == TokenKind::String {
            text += &unquote(self.advance().text);
        }
        Ok(text)
    }

    pub(super) fn character(&mut self) -> Result<(Number, Scalar)> {
        let token = self.advance();
        let escape = token.text.trim_matches('\'').strip_prefix('\\').unwrap_or_default();
        let (digits, radix) = escape.strip_prefix('x').map_or((escape, 8), |hex| (hex, 16));
        match (u8::from_str_radix(digits, radix), unquote(token.text).as_bytes()) {
            (Ok(byte), _) | (_, &[byte]) => {
                Ok((Number::Int(byte.cast_signed().into()), Scalar::Int))
            }
            _ => fail!(token.location, "{} is not one character", token.text),
        }
    }

    pub(super) fn number(&mut self) -> Result<(Number, Scalar)> {
        let token = self.advance();
        let text = token.text.to_ascii_lowercase();
        let is_hex = text.starts_with("0x");
        let parsed =
            if token.text == "1." && self.is_at("#") && self.peek(1).text.starts_with("INF") {
                self.advance();
                let word = self.advance().text.to_ascii_lowercase();
                self.float(f64::INFINITY, &word["inf".len()..])
            } else if let Some(exponent) = text.find('p').filter(|_| is_hex) {
                let suffix = text[exponent..].find(['f', 'h', 'l']);
                let (digits, suffix) = text.split_at(suffix.map_or(text.len(), |at| exponent + at));
                hexf_parse::parse_hexf64(digits, false).ok().and_then(|it| self.float(it, suffix))
            } else if text.contains('.') || !is_hex && text.contains(['e', 'f', 'h']) {
                let digits = &text[..text.find(['f', 'h', 'l']).unwrap_or(text.len())];
                digits.parse().ok().and_then(|value| self.float(value, &text[digits.len()..]))
            } else {
                self.integer(&text)
            };
        match parsed {
            Some(parsed) => Ok(parsed),
            None => fail!(token.location, "'{}' is not a number that fits any type", token.text),
        }
    }

    fn float(&self, value: f64, suffix: &str) -> Option<(Number, Scalar)> {
        let scalar = match suffix {
            "" if self.options.version < Version::V202x => Scalar::LiteralFloat,
            "" | "f" | "f32" => Scalar::Float,
            "h" | "f16" if self.options.has_16bit_types => Scalar::Float16,
            "h" if self.options.version < Version::V202x => Scalar::Float,
            "h" => Scalar::WideHalf,
            "l" | "lf" | "f64" => Scalar::Double,
            _ => return None,
        };
        Some((Number::float(value, scalar), scalar))
    }

    fn integer(&self, text: &str) -> Option<(Number, Scalar)> {
        let digits = text.trim_end_matches(['u', 'l']);
        let (radix, bare) = match (digits.strip_prefix("0x"), digits.strip_prefix("0b")) {
            (Some(hex), _) => (16, hex),
            (_, Some(binary)) => (2, binary),
            _ if digits.len() > 1 && digits.starts_with('0') => (8, digits),
            _ => (10, digits),
        };
        let value = u64::from_str_radix(bare, radix).ok()?;
        let has_literal_types = self.options.version < Version::V202x;
        let candidates: &[Scalar] = match &text[digits.len()..] {
            "" if has_literal_types => &[Scalar::LiteralInt],
            // Until then, `long` is `int`.
            "l" if has_literal_types && radix == 10 => &[Scalar::Int, Scalar::Int64],
            "l" | "ul" | "lu" if has_literal_types => &[Scalar::Uint, Scalar::Uint64],
            "ll" if has_literal_types => &[Scalar::Int64],
            "" if radix == 10 => &[Scalar::Int, Scalar::Int64, Scalar::Uint64],
            "" => &[Scalar::Int, Scalar::Uint, Scalar::Int64, Scalar::Uint64],
            "u" => &[Scalar::Uint, Scalar::Uint64],
            "l" | "ll" => &[Scalar::Int64, Scalar::Uint64],
            "ul" | "lu" | "ull" | "llu" => &[Scalar::Uint64],
            _ => return None,
        };
        let fits = |scalar: &&Scalar| {
            u128::from(value) >> (scalar.bits() - u32::from(scalar.is_signed())) == 0
        };
        let scalar = *candidates.iter().find(fits).or(candidates.last())?;
        Some((Number::int(value as i64, scalar), scalar))
    }
}
