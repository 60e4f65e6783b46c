//! What the front end is given, and what it gives back.

use crate::dxil::shader_model::ShaderModel;

/// A place in the source. Only the host can turn it into a file and a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    /// A preprocessing number, such as `1.5e3f` or `1.xxx`.
    Number,
    Character,
    String,
    Punctuator,
    /// `#pragma pack_matrix`. The text is `row_major` or `column_major`.
    PackMatrix,
}

/// A token after preprocessing, spelled as in the source, quotes included.
#[derive(Clone, Copy, Debug)]
pub struct Token<'source> {
    pub kind: TokenKind,
    pub text: &'source str,
    pub location: Location,
    pub follows_space: bool,
}

/// The version of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V2016,
    V2017,
    V2018,
    V2021,
    V202x,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub entry: String,
    pub model: ShaderModel,
    pub version: Version,
    /// `-enable-16bit-types`.
    pub has_16bit_types: bool,
    /// `-Zpr`.
    pub is_row_major: bool,
    /// `-Gis`: all arithmetic is precise.
    pub is_strict_ieee: bool,
    /// `-Od`.
    pub is_unoptimized: bool,
    /// The text that `-rootsig-define` names. It replaces the entry point's own.
    pub root_signature: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    /// Says more about the error or warning before it.
    Note,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub location: Location,
    pub message: String,
}

#[derive(Debug)]
pub struct Output {
    /// The module as LLVM's text, unless there was an error.
    pub ir: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
}
