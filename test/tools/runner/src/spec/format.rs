//! The scalar types of buffer data: reading, showing and comparing values.

use anyhow::{Context, Result, bail};
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Signed,
    Unsigned,
    Hex,
    Float,
}

#[derive(Clone, Copy)]
pub struct Format {
    pub number: Number,
    pub size: usize,
}

/// How close a value must be to the expected one. Under a tolerance, any NaN matches any NaN.
#[derive(Clone, Copy)]
pub enum Rule {
    Exact,
    Absolute(f64),
    Ulps(u64),
}

impl Format {
    /// Reads a name such as `UInt16`, `float32` or `Bool`.
    pub fn named(name: &str) -> Result<Self> {
        let name = name.to_lowercase().replace("bool", "uint32");
        let (number, bits) = name.split_at(name.len().saturating_sub(2));
        let number = match (number, bits) {
            ("int", "16" | "32" | "64") => Number::Signed,
            ("uint", "16" | "32" | "64") => Number::Unsigned,
            ("hex", "16" | "32" | "64") => Number::Hex,
            ("float", "16" | "32" | "64") => Number::Float,
            _ => bail!("unknown format {name}"),
        };
        Ok(Self { number, size: bits.parse::<usize>()? / 8 })
    }

    /// The bytes of a list of values. A 16-bit float is written as its bit pattern.
    pub fn encode<'a>(self, words: impl IntoIterator<Item = &'a str>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for word in words {
            let bits = match (self.number, self.size) {
                (Number::Float, 4) => real(word).map(|x| u64::from((x as f32).to_bits())),
                (Number::Float, 8) => real(word).map(f64::to_bits),
                _ => integer(word),
            };
            let bits = bits.with_context(|| format!("bad number {word}"))?;
            bytes.extend(&bits.to_le_bytes()[..self.size]);
        }
        Ok(bytes)
    }

    /// The bit pattern of each value.
    pub fn decode(self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        let bits = |chunk: &[u8]| chunk.iter().rev().fold(0, |all, &b| all << 8 | u64::from(b));
        bytes.chunks(self.size).map(bits)
    }

    pub fn show(self, bits: u64) -> String {
        let unused = 64 - 8 * self.size;
        match self.number {
            Number::Signed => ((bits << unused) as i64 >> unused).to_string(),
            Number::Unsigned => bits.to_string(),
            Number::Hex => format!("{bits:#x}"),
            // Six significant digits, as the offload suite's CHECK lines expect.
            Number::Float => {
                let rounded = format!("{:.5e}", self.float(bits));
                rounded.parse::<f64>().map_or(rounded, |x| x.to_string())
            }
        }
    }

    pub fn agrees(self, rule: Rule, got: u64, expected: u64) -> bool {
        let (x, y) = (self.float(got), self.float(expected));
        match rule {
            Rule::Exact => got == expected,
            _ if x.is_nan() || y.is_nan() => x.is_nan() && y.is_nan(),
            Rule::Absolute(limit) => x == y || (x - y).abs() <= limit,
            Rule::Ulps(limit) => x == y || got.abs_diff(expected) <= limit,
        }
    }

    pub fn float(self, bits: u64) -> f64 {
        match self.size {
            2 => half::f16::from_bits(bits as u16).into(),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = match self.number {
            Number::Signed => "Int",
            Number::Unsigned => "UInt",
            Number::Hex => "Hex",
            Number::Float => "Float",
        };
        write!(out, "{name}{}", self.size * 8)
    }
}

fn integer(word: &str) -> Option<u64> {
    parse_int::parse::<i128>(word).ok().map(|n| n as u64)
}

fn real(word: &str) -> Option<f64> {
    let hex = || hexf_parse::parse_hexf64(word, false).ok();
    word.parse().ok().or_else(hex).or_else(|| integer(word).map(|n| n as f64))
}

#[test]
fn values_are_read_and_compared_by_their_rule() {
    let float = Format::named("Float32").unwrap();
    let bytes = float.encode(["-0x1.8p+1", "-0", "nan"]).unwrap();
    assert_eq!(float.decode(&bytes).collect::<Vec<_>>(), [0xc040_0000, 0x8000_0000, 0x7fc0_0000]);
    assert_eq!(Format::named("int16").unwrap().encode(["-2"]).unwrap(), [0xfe, 0xff]);
    assert!(!float.agrees(Rule::Exact, 0, 0x8000_0000));
    assert!(float.agrees(Rule::Ulps(1), 0x3f80_0001, 0x3f80_0000));
    assert!(!float.agrees(Rule::Ulps(1), 0x3f80_0002, 0x3f80_0000));
    assert!(!float.agrees(Rule::Absolute(9.0), 0x7fc0_0000, 0));
}
