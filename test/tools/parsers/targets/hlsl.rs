//! Parses, checks and lowers any text as HLSL. The first byte picks the profile and the version.

#![no_main]

#[path = "../../../../src/hlsl/check/mod.rs"]
mod check;
#[path = "../../../../src/hlsl/compile.rs"]
mod compile;
#[path = "../../../../src/dxil/mod.rs"]
mod dxil;
#[path = "../../../../src/hlsl/error.rs"]
mod error;
#[path = "../../../../src/hlsl/input.rs"]
mod input;
#[path = "../../../../src/hlsl/ir/mod.rs"]
mod ir;
#[path = "../../../../src/hlsl/library/mod.rs"]
mod library;
#[path = "../../../../src/hlsl/limits.rs"]
mod limits;
#[path = "../../../../src/hlsl/lower/mod.rs"]
mod lower;
#[path = "../../../../src/hlsl/program/mod.rs"]
mod program;
#[path = "../../../../src/hlsl/root_signature/mod.rs"]
mod root_signature;
#[path = "../../../../src/hlsl/syntax/mod.rs"]
mod syntax;
#[path = "../../../../src/hlsl/types/mod.rs"]
mod types;

use std::{sync::LazyLock, thread};

use dxil::shader_model::{ShaderModel, Stage::*};
use input::{Location, Options, Token, TokenKind, Version};
use regex_lite::Regex;

/// Stands in for clang's lexer. Comments and directives come first, and are dropped.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r"//.*|#.*",
        r"[A-Za-z_]\w*",
        r"\.?\d(?:[eE][+-]|[\w.])*",
        r#""[^"\n]*""#,
        r"'[^'\n]+'",
        r"<<=|>>=|::|\+\+|--|&&|\|\||<<|>>|[-+*/%&|^<>=!]=|[[:punct:]]",
    ];
    Regex::new(&kinds.join("|")).unwrap()
});

fn tokens(source: &str) -> Vec<Token<'_>> {
    let texts = TOKEN.find_iter(source).map(|found| found.as_str());
    let token = |(text, number): (_, u32)| {
        let kind = match str::as_bytes(text) {
            [b'/', b'/', ..] | [b'#', ..] => return None,
            [b'0'..=b'9', ..] | [b'.', _, ..] => TokenKind::Number,
            [b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] => TokenKind::Word,
            [b'"', _, ..] => TokenKind::String,
            [b'\'', _, ..] => TokenKind::Character,
            _ => TokenKind::Punctuator,
        };
        Some(Token { kind, text, location: Location(number), follows_space: true })
    };
    texts.zip(1..).filter_map(token).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, source)) = data.split_first() else { return };
    let stages = [Compute, Pixel, Vertex, Library, Geometry, Hull, Domain, Mesh];
    let mut options =
        Options::new(ShaderModel { minor: 6, stage: stages[usize::from(choice % 8)] });
    options.version = if choice & 0x10 == 0 { Version::V2021 } else { Version::V2018 };
    options.has_16bit_types = choice & 0x08 != 0;
    let source = String::from_utf8_lossy(source);
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(limits::STACK_BYTES);
        worker.spawn_scoped(scope, || compile::compile(&tokens(&source), &options)).unwrap();
    });
});
